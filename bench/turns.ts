/** The engine's own cost for an agent turn, against @ai-hero/sandcastle's `run()` and against `git status`. */

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run as sandcastle } from "@ai-hero/sandcastle";
import { noSandbox } from "@ai-hero/sandcastle/sandboxes/no-sandbox";
import {
  type Agent,
  defineTable,
  loadDriver,
  runOf,
  statusOf,
  type Work,
  type WorkResult,
} from "../src/engine/index.ts";
import { againstTarget, median, timed } from "./measure.ts";

const TURNS = 21;
const LIMITS = { dollars: 1, tokens: 1, idleSeconds: 60, allowed: [] };

const TABLE = defineTable({
  initial: "WORK",
  states: {
    WORK: { kind: "work", phase: "work", on: { done: "DONE", failed: "HELP" } },
    HELP: { kind: "mitigation", on: { aborted: "DONE" } },
    DONE: { kind: "done" },
  },
});

/** Both sides start `true`, and wait for it. */
const TRIVIAL: Agent = {
  name: "true",
  inspect: async () => ({ installed: true, version: "", gaps: [] }),
  run: async (turn) => {
    await turn.start("true", []).exited;
    return { kind: "finished", text: "" };
  },
};

function repositoryOf(parent: string, files: number): string {
  const dir = join(parent, `files-${files}`);
  for (let index = 0; index < files; index++) {
    const folder = join(dir, "src", `package${Math.floor(index / 25)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `File${index}.java`), `class File${index} {}\n`);
  }
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  for (const args of [
    ["init", "-qb", "main"],
    ["add", "-A"],
    ["commit", "-qm", "Start"],
  ])
    execFileSync("git", [...identity, ...args], { cwd: dir });
  // git reads a file again if it is not older than the index.
  execFileSync("sleep", ["1.1"]);
  execFileSync("git", ["status"], { cwd: dir });
  return dir;
}

async function secondsOf(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** Takes turns in one run, with `other` between them. Gives the median seconds of each. */
async function alternate(dir: string, other: () => Promise<number>): Promise<[ours: number, theirs: number]> {
  const [ours, theirs]: [number[], number[]] = [[], []];
  const WORK = async (work: Work): Promise<WorkResult> => {
    const request = {
      title: "Turn",
      role: { name: "Role", agent: TRIVIAL, limits: LIMITS },
      scope: { writes: ["src"] },
      prompt: "Go",
    };
    for (let turn = 0; turn < TURNS; turn++) {
      ours.push(await secondsOf(() => work.turn({ ...request, id: `turn-${turn}` })));
      theirs.push(await other());
    }
    return { outcome: "done" };
  };
  const code = { settings: {}, check: async () => [], diagnose: async () => [], work: { WORK } };
  const run = runOf(
    {
      name: "bench",
      command: { help: "", purpose: "", followUps: { finished: [], aborted: [] } },
      table: TABLE,
      folder: (project) => join(project, ".bench"),
      load: async () => code,
    },
    dir,
  );
  const options = { signal: new AbortController().signal, onEvent: () => undefined, yes: false };
  await (await loadDriver()).start(run, { flags: {}, env: {} }, options);
  const { next } = statusOf(run);
  if (next.action !== "DONE") throw new Error(JSON.stringify(next));
  return [median(ours), median(theirs)];
}

export async function benchTurns(): Promise<void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-bench-")));
  const { HOME } = process.env;
  // sandcastle writes to the global git configuration.
  process.env.HOME = scratch;
  const ms = (seconds: number): string => `${(seconds * 1000).toFixed(0)} ms`;
  const agent = {
    name: "true",
    env: {},
    captureSessions: false,
    buildPrintCommand: () => ({ command: "true" }),
    parseStreamLine: () => [],
  };
  const small = repositoryOf(scratch, 100);
  const logging = { type: "file", path: join(scratch, "sandcastle.log") } as const;
  const [ours, theirs] = await alternate(small, () =>
    secondsOf(() => sandcastle({ agent, sandbox: noSandbox(), cwd: small, prompt: "Go", logging })),
  );
  console.log(`A turn: ${ms(ours)} against sandcastle's ${ms(theirs)}: ${againstTarget(ours / theirs, 0.33, "×")}`);

  const large = repositoryOf(scratch, 50_000);
  const [turn, status] = await alternate(large, async () => timed("git", ["status"], { cwd: large }));
  console.log(
    `A turn among 50,000 files: ${ms(turn)} against ${ms(status)} for git status: ${againstTarget(turn / status, 3, "×")}`,
  );
  process.env.HOME = HOME;
  rmSync(scratch, { recursive: true, force: true });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await benchTurns();
