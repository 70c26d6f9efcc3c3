/** `gatewright compare`: checks out two commits, and compares their behaviour. It needs no run and no agent. */

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compareVersionsOf, type Version } from "../behaviour/compare-versions.ts";
import { type BehaviourComparison, breakingOf } from "../behaviour/comparison.ts";
import { describeCompared } from "../behaviour/comparison-text.ts";
import type { SettingValues } from "../engine/index.ts";
import { openProject, type Project, readSettings, type SettingInput, valuesOf } from "../engine/index.ts";
import { BuildError } from "../jvm/build/failure.ts";
import { requireProgram } from "../jvm/build/launcher.ts";
import type { Jdk } from "../jvm/jdk.ts";
import { cacheDir } from "../system/cache.ts";
import { InputError } from "../system/errors.ts";
import { Git } from "../system/git.ts";
import { Supervisor } from "../system/supervisor.ts";
import { settingsWith, typedSettings } from "../workflows/modernize/settings.ts";
import { type CommittedProject, chosenTools, readCommitted } from "../workflows/modernize/setup/committed-project.ts";
import { ignoredFilesOf, withIgnoredFiles } from "../workflows/modernize/setup/ignored-files.ts";
import { currentJdk, type Jdks, locateJdks, neededJava } from "../workflows/modernize/setup/jdks.ts";
import { openInScratch } from "../workflows/modernize/setup/scratch-checkout.ts";
import { BUILD_TOOLS } from "./build-tools.ts";

interface CompareRequest {
  dir: string;
  /** Any two revisions that git knows. */
  old: string;
  new: string;
  settings: SettingInput;
  signal: AbortSignal;
  progress: (activity: string) => void;
}

interface Side {
  commit: string;
  jdk: number;
}

export interface CommitComparison extends BehaviourComparison {
  old: Side;
  new: Side;
}

async function commitOf(project: Project, revision: string): Promise<string> {
  const commit = await new Git(project.dir).resolve(`${revision}^{commit}`);
  if (!commit)
    throw new InputError(
      `${JSON.stringify(revision)} is not a commit of ${project.root}. Fetch it first, or check its name.`,
    );
  return commit;
}

/** Reads a commit and chooses its JDK, so that bad input is refused before anything is built. */
async function plan(
  project: Project,
  values: SettingValues,
  revision: string,
  jdks: Jdks,
): Promise<CommittedProject & { commit: string; jdk: Jdk; jdks: Jdks }> {
  const commit = await commitOf(project, revision);
  const committed = await readCommitted(project, chosenTools(BUILD_TOOLS, values), commit);
  return { ...committed, commit, jdks, jdk: currentJdk(jdks, neededJava(committed.buildFiles)) };
}

export async function compareCommits(request: CompareRequest): Promise<CommitComparison> {
  const project = await openProject(request.dir);
  const values = valuesOf(readSettings(settingsWith(BUILD_TOOLS), project, request.settings));
  const settings = typedSettings(values);
  const jdks = await locateJdks(settings, project.dir);
  const old = await plan(project, values, request.old, jdks);
  const now = await plan(project, values, request.new, { ...jdks, current: jdks.target });
  for (const { tool, files } of [old, now])
    requireProgram(tool.program, tool.readOptions(values, project.dir).program, files);

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-compare-")));
  const supervisor = await Supervisor.start(join(scratch, "supervisor.json"), request.signal);
  const open = async (name: string, side: typeof old): Promise<Version> => {
    const { commit, jdk, files } = side;
    request.progress(`Reading the ${name} version, ${commit.slice(0, 7)}, on JDK ${jdk.version}`);
    const { runner, modules } = await openInScratch(
      { project, values, supervisor, dir: scratch },
      name,
      side,
      request.progress,
    );
    const scratchDir = join(scratch, "work", `${name}-recordings`);
    const lent = { from: project.dir, to: runner.setup.projectDir, files: ignoredFilesOf(settings), modules };
    return {
      runner,
      around: (build) => withIgnoredFiles(lent, build),
      modules,
      files,
      scratchDir,
      cacheDir: cacheDir(),
    };
  };
  let keepsLogs = false;
  try {
    const [before, after] = [await open("old", old), await open("new", now)];
    const comparison = await compareVersionsOf(before, after, request.progress);
    if (breakingOf(comparison).length === 0 && !describeCompared(comparison)) {
      throw new InputError(
        "There is nothing to compare: no test starts a Spring Boot application or sends a request, and no module builds a Boot application.",
      );
    }
    return {
      old: { commit: old.commit, jdk: before.runner.setup.jdk.version },
      new: { commit: now.commit, jdk: after.runner.setup.jdk.version },
      ...comparison,
    };
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    keepsLogs = true;
    throw new InputError(`The two versions could not be compared. ${error.message}`);
  } finally {
    await supervisor.stop();
    // The recordings can hold secrets, so they are never kept.
    rmSync(keepsLogs ? join(scratch, "work") : scratch, { recursive: true, force: true });
  }
}
