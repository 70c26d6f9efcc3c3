import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, realpathSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import { requireSpace } from "./disk.ts";
import { messageOf } from "./errors.ts";
import { parseAs, readJson, writeJson } from "./json-file.ts";
import { endFamily, MARKER_VARIABLE } from "./process-family.ts";
import { listProcesses } from "./process-table.ts";

interface Command {
  program: string;
  args: readonly string[];
  cwd: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** Output goes from the child straight to this file, and never through our memory. */
  log: string;
  timeoutSeconds: number;
  /** What it leaves running goes on until the supervisor stops, unless the command times out. */
  startsDaemon?: boolean | undefined;
  /** Ends this command alone, as the supervisor's own signal ends all of them. */
  signal?: AbortSignal | undefined;
}

export type Ending = { kind: "exited"; code: number } | { kind: "timed-out" } | { kind: "not-started"; reason: string };

export interface OpenChild {
  stdin: Writable;
  stdout: Readable;
  exited: Promise<Ending>;
  /** Ends it and all its descendants. */
  end(): Promise<void>;
}

const SupervisorRecord = z.object({ marker: z.uuid(), since: z.number(), pid: z.int(), started: z.number() });

/** The path of the built supervisor program, whether this code runs from `src/system` or from `dist`. */
const PROGRAM = fileURLToPath(new URL("./supervisor-process.js", import.meta.url)).replace(
  /src\/system(?=\/[^/]+$)/,
  "dist",
);

/** Starts children so that neither they nor their descendants outlive this process, even after `kill -9`. */
export class Supervisor {
  readonly signal: AbortSignal;
  readonly #record: string;
  readonly #marker = randomUUID();
  readonly #since = Date.now();
  readonly #process: ChildProcess;
  readonly #exited: Promise<unknown>;
  #children = 0;

  private constructor(record: string, signal: AbortSignal) {
    this.signal = signal;
    this.#record = record;
    this.#process = spawn(process.execPath, [PROGRAM, this.#marker, String(this.#since)], {
      detached: true,
      env: { PATH: process.env.PATH },
      stdio: ["pipe", "ignore", "ignore"],
    });
    this.#exited = once(this.#process, "exit");
    // Writing fails if somebody has killed the supervisor. `stop` and the next `start` still end the children.
    this.#process.stdin?.on("error", () => undefined);
  }

  /**
   * First ends any processes left by the previous supervisor, which the file `record` names. Aborting `signal` ends the
   * running children.
   */
  static async start(record: string, signal: AbortSignal): Promise<Supervisor> {
    const stored = readJson(record);
    if (stored !== undefined) {
      const last = parseAs(SupervisorRecord, stored, record);
      await endFamily({ marker: last.marker, since: last.since, groups: [] });
      await waitUntilGone(last.pid, last.started);
      rmSync(scratchDirOf(last.marker), { recursive: true, force: true });
    }
    const supervisor = new Supervisor(record, signal);
    try {
      const own = (await listProcesses()).find(({ pid }) => pid === supervisor.#process.pid);
      if (!own) throw new Error(`The supervisor did not start (${PROGRAM})`);
      writeJson(record, { marker: supervisor.#marker, since: supervisor.#since, pid: own.pid, started: own.started });
      return supervisor;
    } catch (error) {
      await supervisor.stop();
      throw error;
    }
  }

  /** Variables that put a child under this supervisor when other code starts it, as `Git` does. */
  get environment(): Record<string, string> {
    return { [MARKER_VARIABLE]: this.#marker };
  }

  /** A private folder for the children's own files. It is removed once they have all ended. */
  scratchDir(): string {
    const dir = scratchDirOf(this.#marker);
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    return dir;
  }

  /** Resolves once the command and all its descendants have ended. Rejects when `signal` was aborted. */
  async run(command: Command): Promise<Ending> {
    const signal = command.signal ? AbortSignal.any([this.signal, command.signal]) : this.signal;
    signal.throwIfAborted();
    const { exited, end, forget } = this.#spawn(command, "ignore");
    const ending = await waitForExit(exited, command.timeoutSeconds, signal);
    if (!command.startsDaemon || ending.kind !== "exited") await end();
    else forget();
    signal.throwIfAborted();
    if (ending.kind === "exited" && ending.code !== 0) requireSpace(command.cwd);
    return ending;
  }

  /**
   * Starts a child with pipes for stdin and stdout. Its stderr goes to the log. The caller must end it, even after an
   * abort.
   */
  open(command: Omit<Command, "timeoutSeconds">): OpenChild {
    const { child, exited, end } = this.#spawn(command, "pipe");
    const { stdin, stdout } = child;
    if (!stdin || !stdout) throw new Error(`${command.program} was started without pipes for its input and output`);
    // Writing fails if the child ends without reading its input. `exited` reports why it ended.
    stdin.on("error", () => undefined);
    return { stdin, stdout, exited, end };
  }

  #spawn(
    command: Omit<Command, "timeoutSeconds">,
    stdio: "ignore" | "pipe",
  ): Pick<OpenChild, "exited" | "end"> & { child: ChildProcess; forget(): void } {
    this.signal.throwIfAborted();
    const family = { marker: `${this.#marker}/${++this.#children}/`, since: Date.now() };
    mkdirSync(dirname(command.log), { recursive: true });
    const log = openSync(command.log, "w");
    writeSync(log, `$ ${[command.program, ...command.args].join(" ")}\n`);
    const child = spawn(command.program, command.args, {
      cwd: command.cwd,
      env: { ...process.env, ...command.env, PWD: command.cwd, [MARKER_VARIABLE]: family.marker },
      detached: true,
      stdio: [stdio, stdio === "pipe" ? stdio : log, log],
    });
    closeSync(log);
    const groups = child.pid === undefined ? [] : [child.pid];
    for (const group of groups) this.#process.stdin?.write(`+${group}\n`);
    const exited = new Promise<Ending>((resolve) => {
      child.once("exit", (code) => resolve({ kind: "exited", code: code ?? 128 }));
      child.once("error", (error) => resolve({ kind: "not-started", reason: messageOf(error) }));
    });
    // Another process may get the group's id later. A daemon is still found by its marker.
    const forget = (): void => {
      for (const group of groups) this.#process.stdin?.write(`-${group}\n`);
    };
    const end = (): Promise<void> => endFamily({ ...family, groups }).then(forget);
    return { child, exited, end, forget };
  }

  async stop(): Promise<void> {
    this.#process.stdin?.end();
    await this.#exited;
    if (this.#process.exitCode !== 0) await endFamily({ marker: this.#marker, since: this.#since, groups: [] });
    rmSync(scratchDirOf(this.#marker), { recursive: true, force: true });
    rmSync(this.#record, { force: true });
  }
}

function scratchDirOf(marker: string): string {
  return join(realpathSync(tmpdir()), `gatewright-${marker}`);
}

function waitForExit(exited: Promise<Ending>, timeoutSeconds: number, signal: AbortSignal): Promise<Ending> {
  return new Promise((resolve) => {
    const end = (ending: Ending): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
      resolve(ending);
    };
    const giveUp = (): void => end({ kind: "timed-out" });
    const timer = setTimeout(giveUp, timeoutSeconds * 1000);
    signal.addEventListener("abort", giveUp);
    void exited.then(end);
  });
}

/** Waits for the previous supervisor to finish. It knows process groups that are not in its record. */
async function waitUntilGone(pid: number, started: number): Promise<void> {
  const deadline = Date.now() + 20_000;
  while ((await listProcesses()).some((other) => other.pid === pid && Math.abs(other.started - started) <= 1000)) {
    if (Date.now() > deadline) throw new Error(`The last driver's supervisor (pid ${pid}) is still running`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
