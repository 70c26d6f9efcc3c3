/** A driver in a process of its own, which outlives the terminal, conversation or server that started it. */
import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import { openProject, type Run, stateOf } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { EXIT } from "./exit-codes.ts";

/** From `src/app` as from `dist`, this is the built command. */
const PROGRAM = fileURLToPath(new URL("./gatewright.js", import.meta.url)).replace(/src\/app(?=\/[^/]+$)/, "dist");
const VARIABLE = "GATEWRIGHT_DETACHED";

const Report = z.union([
  z.object({ project: z.string(), workflow: z.string() }),
  z.object({ error: z.string(), code: z.int() }),
]);
export type Report = z.infer<typeof Report>;

export const isDetached = process.env[VARIABLE] !== undefined && process.send !== undefined;

/** In the detached process: tells its starter that the run is under way, or why it is not. */
export function reportToStarter(report: Report): void {
  if (isDetached && process.connected) process.send?.(report, undefined, undefined, () => undefined);
}

/**
 * Runs `gatewright ARGS` detached, in `dir`. Resolves once that holds a run, with which one. Gives `undefined` when it
 * had nothing to drive, or another process drives the run. Throws `InputError` when it refuses to start.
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
  const report = await new Promise<Report | undefined>((resolve, reject) => {
    child.once("message", (message) => resolve(Report.safeParse(message).data));
    child.once("error", reject);
    child.once("close", (code) =>
      resolve(code === EXIT.done ? undefined : { error: `The driver ended. See ${path}`, code: EXIT.failed }),
    );
  });
  if (child.connected) child.disconnect();
  child.unref();
  if (!report || "project" in report) return report;
  if (report.code === EXIT.driverAttached) return undefined;
  throw report.code === EXIT.badInput ? new InputError(report.error) : new Error(report.error);
}

/** Has a detached driver act on a decision that was just recorded. A driver that is attached does so by itself. */
export async function resumeDetached(run: Run, flags: readonly string[] = []): Promise<void> {
  await detach(run.projectDir, ["resume", `--run=${stateOf(run).run_id}`, ...flags]).catch((error: unknown) => {
    // A driver that was just leaving may have acted on an abort first, and then resume exits as after a failure.
    if (!stateOf(run).outcome) throw error;
  });
}
