/** One entry into the toy workflow's BUILD state, with no driver around it and no child under it. */
import { join } from "node:path";
import { Work } from "../../src/engine/work.ts";
import { Git } from "../../src/system/git.ts";
import { building, RUN_ID, storedRun } from "./stored-run.ts";

export function entryIn(root, subfolder = "") {
  const project = { root, subfolder, dir: join(root, subfolder), commonDir: join(root, ".git") };
  const { folder } = storedRun(building(), project.dir);
  const events = [];
  const host = {
    project,
    git: new Git(project.dir),
    runId: RUN_ID,
    emit: (event) => events.push(event),
    folder,
    phases: ["draft", "build"],
    protectedFiles: ["LOOP.md"],
    answerCommands: ["ring"],
    snapshotFile: join(project.commonDir, "gatewright/turn.json"),
  };
  /** As each start of the state's work gets it. */
  const work = (state = {}, signal = new AbortController().signal) =>
    new Work({ ...host, state: { ...building(), ...state }, supervisor: { signal }, worktrees: [] }, "build");
  const told = (type) => events.filter((event) => event.type === type);
  return { root, folder, host, events, told, work };
}

export const untilCancelled = ({ signal }) =>
  new Promise((resolve) => {
    const end = () => resolve({ kind: "cancelled" });
    signal.aborted ? end() : signal.addEventListener("abort", end);
  });

/** Each of `behaviours` is one start of the role's program. */
export function standIn(behaviours, limits = {}) {
  const turns = [];
  const run = async (turn) => (await behaviours[turns.push(turn) - 1](turn)) ?? { kind: "finished", text: "done" };
  const all = { dollars: 1, tokens: 1000, idleSeconds: 30, allowed: [], ...limits };
  return { turns, role: { name: "Tester", agent: { name: "stand-in", run }, limits: all } };
}

export const turnOf = (role, scope = {}, more = {}) => ({
  id: "turn",
  title: "Test",
  prompt: "Write tests",
  role,
  scope: { writes: ["test"], ...scope },
  ...more,
});
