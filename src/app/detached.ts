/** A driver in a process of its own, which outlives the terminal, conversation or server that started it. */
import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import { openProject, type Run, stateOf } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { EXIT } from "./exit-codes.ts";

/** The built command, whether this file runs from `src/app` or from `dist`. */
const PROGRAM = fileURLToPath(new URL("./gatewright.js", import.meta.url)).replace(/src\/app(?=\/[^/]+$)/, "dist");
const VARIABLE = "GATEWRIGHT_DETACHED";

const StartResult = z.union([
  z.object({ project: z.string(), workflow: z.string() }),
  z.object({ error: z.string(), code: z.int() }),
]);
type StartResult = z.infer<typeof StartResult>;

export const isDetached = process.env[VARIABLE] !== undefined && process.send !== undefined;

/** In the detached process: tells its starter that the run is under way, or why it is not. */
export function reportToStarter(result: StartResult): void {
  if (isDetached && process.connected) process.send?.(result, undefined, undefined, () => undefined);
}

/**
 * Runs `gatewright ARGS` as a detached process. Once that process drives a run, returns the run's project and workflow.
 * Returns `undefined` when there was nothing to drive, or when another process drives the run. Throws `InputError` when
 * the command refuses to start.
 */
export async function detach(
  dir: string,
  args: readonly string[],
  cwd = dir,
): Promise<{ project: string; workflow: string } | undefined> {
  const path = join((await openProject(dir)).commonDir, "gatewright", "detached.log");
  mkdirSync(dirname(path), { recursive: true });
  const log = openSync(path, "a");
  const child = spawn(process.execPath, [PROGRAM, ...args], {
    cwd,
    detached: true,
    env: { ...process.env, [VARIABLE]: "1" },
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  const result = await new Promise<StartResult | undefined>((resolve, reject) => {
    child.once("message", (message) => resolve(StartResult.safeParse(message).data));
    child.once("error", reject);
    child.once("close", (code) =>
      resolve(code === EXIT.done ? undefined : { error: `The driver ended. See ${path}`, code: EXIT.failed }),
    );
  });
  if (child.connected) child.disconnect();
  child.unref();
  if (!result || "project" in result) return result;
  if (result.code === EXIT.driverAttached) return undefined;
  throw result.code === EXIT.badInput ? new InputError(result.error) : new Error(result.error);
}

/**
 * Starts a detached driver to act on a decision that was just recorded. If a driver is already attached, that one acts
 * on it.
 */
export async function resumeDetached(run: Run, flags: readonly string[] = []): Promise<void> {
  await detach(run.projectDir, ["resume", `--run=${stateOf(run).run_id}`, ...flags]).catch((error: unknown) => {
    // A driver that was about to exit may have acted on an abort first. Then resume exits with a failure, but all is
    // well.
    if (!stateOf(run).outcome) throw error;
  });
}
