import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { modernize } from "../../src/app/workflows.ts";
import { start } from "../../src/engine/driving.ts";
import { WorkError } from "../../src/engine/index.ts";
import { runFor, saveFleet } from "../../src/fleet/fleet.ts";
import { parseList } from "../../src/fleet/list.ts";
import { failuresByCause, fleetStatus } from "../../src/fleet/repository-status.ts";
import { git, repository, scratch } from "../support/repository.ts";
import { NO_INPUT, options } from "../support/toy-workflow.ts";

/** A fleet in which each repository has failed with its error. `edit` changes each stored gate afterwards. */
async function groupsOf(errors, edit = () => undefined) {
  const dir = scratch();
  const members = parseList(Object.keys(errors).join("\n"), dir).map(({ member }) => member);
  const fleet = saveFleet(dir, modernize, {
    id: "f",
    members,
    settings: {},
    budget: { dollars: 1, tokens: 1 },
    jobs: 1,
  });
  for (const [index, error] of Object.values(errors).entries()) {
    const work = { DISCOVER_RUNNING: () => Promise.reject(error) };
    const load = async () => ({ settings: {}, check: async () => [], work });
    const run = runFor(fleet, members[index], { ...modernize, load });
    git(dir, "clone", "-q", repository(), run.projectDir);
    await start(run, NO_INPUT, options());
    const path = join(run.folder, "state.json");
    const state = JSON.parse(readFileSync(path, "utf8"));
    edit(state.gate);
    writeFileSync(path, JSON.stringify(state));
  }
  return failuresByCause(fleetStatus(fleet)).map(({ cause, repositories }) => [
    cause,
    ...repositories.map((id) => id.split("-")[0]),
  ]);
}

it.each([
  ["as they are stored now", () => undefined],
  ["of runs that stored no cause", (gate) => delete gate.cause],
])("groups failures that differ only in their place, %s", async (_, edit) => {
  const failed = (id, reason) => new Error(`${reason}\nLog: /${id}/build.log`);
  const missing = (id) =>
    failed(id, `The code does not compile: src/${id}/A.java:${id.length}: package sun.misc does not exist`);
  expect(await groupsOf({ x: failed("x", "No JDK 25"), a: missing("a"), bb: missing("bb") }, edit)).toEqual([
    ["The code does not compile: …: package sun.misc does not exist", "a", "bb"],
    ["No JDK 25", "x"],
  ]);
});

it("groups by the stored cause, whatever else the message says", async () => {
  const failed = (advice) => new WorkError(`The disk is slow\n${advice}`, "The disk is slow");
  expect(await groupsOf({ a: failed("Try this"), b: failed("Try that") })).toEqual([["The disk is slow", "a", "b"]]);
});
