/** A patient user, who takes a run to its end whatever becomes of its drivers, and checks it after each. */
import { writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect } from "vitest";
import { findRuns, stateOf, statusOf } from "../../src/engine/index.ts";
import { readPhase } from "../../src/engine/store.ts";
import { phasesOf } from "../../src/engine/table.ts";
import { findMarkedProcesses, listProcesses } from "../../src/system/process-table.ts";
import { launch } from "../support/command.ts";
import { read, scratch, until } from "../support/repository.ts";

const KILL_POINTS = resolve("tests/crash/kill-points.cjs");

export const runOf = ({ workflow, dir }) => findRuns([workflow], dir)[0];

/** What the user types next, or nothing when the run is over. `replaces` is the id of a run that a new one is to follow. */
export function nextCommand(subject) {
  const run = runOf(subject);
  if (!run || stateOf(run).run_id === subject.replaces) return subject.start(subject.dir);
  const { next } = statusOf(run);
  if (next.action === "AWAIT_MITIGATION") throw new Error(`The run failed: ${next.error}`);
  if (next.action === "AWAIT_APPROVAL") return ["approve", "--gate", next.gate];
  if (next.action === "AWAIT_ANSWER") return ["answer", subject.answer ?? next.default ?? "Hello", "--gate", next.gate];
  return next.action === "DONE" ? undefined : ["resume"];
}

function finishedSteps({ folder, workflow }) {
  return phasesOf(workflow.table).flatMap((phase) =>
    Object.entries(readPhase(folder, phase).steps).map(([id, { entry, inputs_sha256, status, started_at }]) => [
      `${phase} ${id} in entry ${entry} of ${inputs_sha256}`,
      `${status} ${started_at}`,
    ]),
  );
}

/** What has to come out the same, however often the run was disturbed. */
export function outcomeOf(subject) {
  const { outcome, entry, decisions } = stateOf(runOf(subject));
  const decided = decisions.map(({ gate, verdict }) => `${gate.replace(/-\w+$/, "")} ${verdict}`);
  return { outcome, entry, decided, ...subject.made(subject.dir) };
}

/**
 * `killAt` gives, for each driver, the new point at which it dies, and `killAfter` the milliseconds after which it does.
 * Gives the outcome, the number of drivers that were killed, and the points that they reached, a line each.
 */
export async function finish(subject, { killAt = () => 0, killAfter = () => 0 } = {}) {
  // The supervisor keeps nothing but the PATH, so that is where all processes of this run are marked.
  const marker = scratch();
  const [seen, finished] = [join(marker, "seen"), new Map()];
  writeFileSync(seen, "");
  const env = {
    ...subject.env,
    PATH: subject.env.PATH + delimiter + marker,
    KILL_SEEN: seen,
    NODE_EXTRA_CA_CERTS: undefined,
  };
  const left = async () => {
    const pids = (await listProcesses()).map(({ pid }) => pid);
    // A sandbox that was given another environment still names the project on its command line.
    return [...(await findMarkedProcesses(marker, pids)), ...(await findMarkedProcesses(subject.dir, pids))];
  };
  const lately = () => `The last points were:\n${read(seen).split("\n").slice(-6).join("\n")}`;
  let kills = 0;
  try {
    for (let args = nextCommand(subject); args; args = nextCommand(subject)) {
      const [point, delay] = [killAt(), killAfter(kills)];
      const node = point ? ["--require", KILL_POINTS] : [];
      const { child, ended } = launch(subject.dir, args, { env: { ...env, KILL_AT: point }, isolated: true, node });
      const timer = delay && setTimeout(() => child.kill("SIGKILL"), delay);
      const { code, stdout, stderr } = await ended;
      clearTimeout(timer);
      if (code === null) kills++;
      else expect([0, 3], `gatewright ${args.join(" ")}\n${stdout}${stderr}`).toContain(code);
      // The others are resumed at once, while the dead driver's children may still be at work.
      if (kills % 4 === 0) await until(async () => (await left()).length === 0, "the driver's processes to end");
      const run = runOf(subject);
      for (const [step, record] of run && stateOf(run).run_id !== subject.replaces ? finishedSteps(run) : []) {
        expect(record, `${step} ran again`).toBe(finished.get(step) ?? record);
        if (record.startsWith("finished")) finished.set(step, record);
      }
    }
    await until(async () => (await left()).length === 0, "the last driver's processes to end");
  } catch (error) {
    error.message += `\nAfter ${kills} kills in ${subject.dir}. ${lately()}`;
    throw error;
  }
  return { outcome: outcomeOf(subject), kills, points: read(seen) };
}
