import { basename, join } from "node:path";
import type { Progress, Work, Worktree } from "../../../engine/index.ts";
import { valuesOf } from "../../../engine/index.ts";
import type { BuildRunner, RunnerSetup } from "../../../jvm/build/build-runner.ts";
import type { BuildTool, ToolOptions } from "../../../jvm/build/build-tool.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { jdkEnvironment } from "../../../jvm/build/run-program.ts";
import type { Jdk } from "../../../jvm/jdk.ts";
import { settingsOf } from "../settings.ts";
import { ignoredFilesOf, withIgnoredFiles } from "./ignored-files.ts";

/** Where a phase builds the project, and with what. */
export interface PhaseContext {
  work: Work;
  worktree: Worktree;
  tool: BuildTool;
  launcher: readonly string[];
  jdk: Jdk;
  original?: RunnerSetup["original"];
}

export function toolOptions(work: Work, tool: BuildTool): ToolOptions {
  return tool.readOptions(valuesOf(work.state.settings), work.project.dir);
}

/** A runner whose logs go to `<dir>/logs`. */
export function runnerFor(phase: PhaseContext, dir: string, progress: Progress): BuildRunner {
  const { work, worktree, tool, launcher, jdk, original } = phase;
  return tool.open({
    supervisor: work.supervisor,
    launcher,
    args: toolOptions(work, tool).args,
    jdk,
    original,
    projectDir: worktree.projectDir,
    folderName: basename(work.project.dir),
    logDir: join(dir, "logs"),
    timeoutSeconds: settingsOf(work).TASK_TIMEOUT_DEFAULT,
    progress,
  });
}

/** The variables with which an agent runs the build tool as the phase does. */
export function agentBuildEnvironment({ tool, jdk }: PhaseContext): Record<string, string> {
  return { ...tool.environment(), ...jdkEnvironment(jdk) };
}

/** Runs the project's tests with the ignored files that the user has named. */
export function withLentFiles<T>(
  { work, worktree }: PhaseContext,
  modules: readonly Module[],
  run: () => Promise<T>,
): Promise<T> {
  const files = ignoredFilesOf(settingsOf(work));
  return withIgnoredFiles({ from: work.project.dir, to: worktree.projectDir, files, modules }, run);
}

/** The originals of those files, which no role may read. */
export function lentFiles(work: Work): string[] {
  return ignoredFilesOf(settingsOf(work)).map((file) => join(work.project.dir, file));
}

/** Everything besides the files that can change the result of running the build tool. */
export function toolInputs({ work, tool, launcher, jdk }: PhaseContext): unknown {
  return { launcher, jdk, args: toolOptions(work, tool).args, lent: settingsOf(work).MODERNIZATION_COPY_IGNORED };
}
