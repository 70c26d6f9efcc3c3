/** Runs the user's `GATEWRIGHT_NOTIFY` command. Whatever the command does, the run gets a warning at most. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../system/errors.ts";
import { readTail } from "../system/file-tail.ts";
import { type Ending, Supervisor } from "../system/supervisor.ts";
import type { RunEvent } from "./events.ts";
import { type Next, nextOf } from "./next.ts";
import type { Run } from "./runs.ts";
import type { RunState } from "./state.ts";

/** What the command reads on its standard input. */
export type Notification = Extract<RunEvent, { type: "gate-opened" | "run-ended" }> & {
  workflow: string;
  run_id: string;
  project: string;
  next: Next;
};

const TIMEOUT_SECONDS = 10;

function failureOf(ending: Ending, log: string): string | undefined {
  if (ending.kind === "not-started") return `could not be started: ${ending.reason}`;
  if (ending.kind === "timed-out") return `was stopped after ${TIMEOUT_SECONDS} s`;
  // The log's first line is the command.
  const said = readTail(log, 500).split("\n").slice(1).join(" ").trim();
  return ending.code === 0 ? undefined : `ended with code ${ending.code}${said && `: ${said}`}`;
}

/** It has a supervisor of its own, because it may still run when the driver has let go of the run. */
async function runCommand(command: string, notification: Notification): Promise<string | undefined> {
  const { splitWords } = await import("../system/shell-words.ts");
  const [program = "", ...args] = splitWords(command, { backslash: "text" });
  const dir = mkdtempSync(join(tmpdir(), "gatewright-notify-"));
  const log = join(dir, "stderr.log");
  let supervisor: Supervisor | undefined;
  try {
    supervisor = await Supervisor.start(join(dir, "supervisor.json"), new AbortController().signal);
    const child = supervisor.open({ program, args, cwd: notification.project, log });
    child.stdout.resume();
    child.stdin.end(`${JSON.stringify(notification)}\n`);
    const overdue = sleep<Ending>(TIMEOUT_SECONDS * 1000, { kind: "timed-out" }, { ref: false });
    const ending = await Promise.race([child.exited, overdue]);
    await child.end();
    child.stdout.destroy();
    return failureOf(ending, log);
  } finally {
    await supervisor?.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Runs one command at a time, in the order of the events, while the run goes on. */
export class Notifier {
  readonly #run: Run;
  readonly #warn: (message: string) => void;
  #queue: Promise<void> = Promise.resolve();

  constructor(run: Run, warn: (message: string) => void) {
    this.#run = run;
    this.#warn = warn;
  }

  /** Resolves once every command so far has ended. It never rejects. */
  get done(): Promise<void> {
    return this.#queue;
  }

  notify(event: Extract<RunEvent, { type: Notification["type"] }>, state: RunState): void {
    const { value: command, source, from = "" } = state.settings.GATEWRIGHT_NOTIFY ?? {};
    if (typeof command !== "string") return;
    // Starting Gatewright in somebody else's repository must not be enough to run a command that it names.
    const isFromRepository = (source === "file" || source === "claude-settings") && !isAbsolute(from);
    // A fleet approves with nobody reading, so its clones' own commands stay off.
    if (isFromRepository && state.settings.GATEWRIGHT_PROJECT_HOOKS?.value === "no") {
      this.#warn(`${from} sets GATEWRIGHT_NOTIFY, which is not run because GATEWRIGHT_PROJECT_HOOKS is no.`);
      return;
    }
    if (isFromRepository && !state.decisions.some(({ verdict }) => verdict === "approve")) {
      this.#warn(`${from} sets GATEWRIGHT_NOTIFY to: ${command}. It runs only after your first approval.`);
      return;
    }
    const { workflow, run_id } = state;
    const { projectDir: project, folder } = this.#run;
    const notification = { ...event, workflow, run_id, project, next: nextOf(state, folder) };
    this.#queue = this.#queue
      .then(() => runCommand(command, notification))
      .catch((error: unknown) => `failed: ${messageOf(error)}`)
      .then((failure) => (failure ? this.#warn(`The command of GATEWRIGHT_NOTIFY ${failure}`) : undefined))
      // The warning cannot be logged when the run's folder is gone, which the driver reports itself.
      .catch(() => undefined);
  }
}
