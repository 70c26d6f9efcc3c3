/** What the built command really prints and exits with, on a run of modernize whose work is made up. */
import { join } from "node:path";
import { it } from "vitest";
import { exitCodeOf } from "../../src/app/exit-codes.ts";
import { modernize } from "../../src/app/workflows.ts";
import { start } from "../../src/engine/driving.ts";
import { runOf } from "../../src/engine/index.ts";
import { runFor, saveFleet } from "../../src/fleet/fleet.ts";
import { parseList } from "../../src/fleet/list.ts";
import { commandIn, launch } from "../support/command.ts";
import { git, repository, scratch, until, write } from "../support/repository.ts";
import { NO_INPUT, options } from "../support/toy-workflow.ts";
import { expectKept } from "./promise.ts";

/** Items of one array that differ in a field's type give a line each. */
function valueLines(path, value) {
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => valueLines(`${path}[]`, item))];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  if (value === null) return [`${path}: null`];
  return Object.entries(value).flatMap(([name, field]) => valueLines(`${path}.${name}`, field));
}

async function driven(dir, work) {
  const load = async () => ({ ...(await modernize.load()), check: async () => [], work: { DISCOVER_RUNNING: work } });
  await start(runOf({ ...modernize, load }, dir), NO_INPUT, options());
}

async function reported(work) {
  write(work.dir, { "report.md": "# Discover\n" });
  return { outcome: "report written", report: join(work.dir, "report.md"), review: { tree: "tree" } };
}

async function failing() {
  throw new Error("It is broken");
}

it("keeps its exit codes", async () => {
  const lines = [];
  const exit = async (when, dir, ...args) => lines.push(`${when}: ${(await commandIn(dir).run(...args)).code}`);
  const [waiting, failed] = [repository(), repository()];
  await exit("bad usage", waiting, "status", "--no-such-flag");
  await exit("no run", waiting, "status");
  await driven(waiting, async (work) => {
    await exit("another process drives the run", waiting, "resume");
    return reported(work);
  });
  await driven(failed, failing);
  const { gate } = await commandIn(waiting).json("next");
  await exit("the run waits for an approval", waiting, "resume");
  await exit("a command that only reads", failed, "status");
  await exit("a refused decision", waiting, "retry", "--gate", gate);
  await exit("a decision that is only recorded", waiting, "approve", "--gate", gate, "--no-resume");
  await exit("the run waits for a retry", failed, "resume");
  await exit("the run is aborted", failed, "abort");
  const stops = [
    { action: "DONE", outcome: "finished" },
    { action: "DONE", outcome: "aborted" },
    ...["RUN_AGENT", "AWAIT_APPROVAL", "AWAIT_ANSWER", "AWAIT_MITIGATION"].map((action) => ({ action })),
  ];
  for (const next of stops) lines.push(`a driver stops at ${Object.values(next).join(" ")}: ${exitCodeOf(next)}`);
  await expectKept("exit-codes", lines);
});

it("keeps what each command prints with --json", async () => {
  const dir = repository();
  await driven(dir, reported);
  const { run, json } = commandIn(dir);
  const lines = [];
  for (const command of ["status", "next", "resume", "graph", "doctor vdd", "retry", "abort", "clean", "report"])
    lines.push(...valueLines(command === "retry" ? "an error" : command, await json(...command.split(" "))));
  const events = (await run("log", "--json")).stdout.trim().split("\n");
  const decided = events.map((line) => JSON.parse(line)).find(({ type }) => type === "decided");
  lines.push(...valueLines("a line of log", decided));
  const ui = launch(dir, ["ui", "--port", "0", "--json"]);
  await until(() => ui.output.stdout.includes("}")).finally(() => ui.child.kill());
  lines.push(...valueLines("ui", JSON.parse((await ui.ended).stdout)));
  await expectKept("json-output", lines);
});

it("keeps a fleet's JSON, and the columns of its CSV in their order", async () => {
  const dir = scratch();
  const members = parseList("waits\nfails", dir).map(({ member }) => member);
  const fleet = saveFleet(dir, modernize, {
    id: "f",
    members,
    settings: {},
    budget: { dollars: 1, tokens: 1 },
    jobs: 1,
  });
  for (const [index, work] of [reported, failing].entries()) {
    const { projectDir } = runFor(fleet, members[index]);
    git(dir, "clone", "-q", repository(), projectDir);
    await driven(projectDir, work);
  }
  const { run, json } = commandIn(dir);
  const [header] = (await run("fleet", "status", "--csv")).stdout.split("\n");
  await expectKept("fleet-output", [
    ...header.split(",").map((name, index) => `csv column ${String(index + 1).padStart(2, "0")}: ${name}`),
    ...valueLines("status", await json("fleet", "status")),
    ...valueLines("approve", await json("fleet", "approve")),
  ]);
});
