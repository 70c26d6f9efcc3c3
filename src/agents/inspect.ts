/** Runs short commands to learn what is installed on this machine, and whether a sandbox works here. */
import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import type { Inspection } from "../engine/index.ts";
import { isInstalled } from "../system/installed.ts";
import type { Program } from "./endings.ts";

/** What the command prints, or `undefined` when it fails. */
export async function outputOf(program: string, args: readonly string[], cwd = tmpdir()): Promise<string | undefined> {
  const running = promisify(execFile)(program, args, { cwd, timeout: 20_000, killSignal: "SIGKILL" });
  running.child.stdin?.end();
  return running.then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

export async function inspectProgram(program: Program, gaps: () => Promise<string[]>): Promise<Inspection> {
  if (!isInstalled(program.command)) return { installed: false, advice: program.install };
  const [printed, found] = await Promise.all([outputOf(program.command, ["--version"]), gaps()]);
  const version = /\d+\.\d+[\w.+-]*/.exec(printed ?? "")?.[0];
  const { title, oldest } = program;
  const outdated =
    version && oldest && version.localeCompare(oldest.version, "en", { numeric: true }) < 0
      ? `${title} ${version} is too old: Gatewright needs ${oldest.version} or newer. Update it with: ${oldest.update}`
      : undefined;
  return { installed: true, version: version ?? "unknown", outdated, gaps: found };
}
