/** One build of a git tree, with the behaviour of its tests recorded. */

import { join, relative } from "node:path";
import * as z from "zod/mini";
import { Behaviour, readRecording, startRecording } from "../../../behaviour/recorder.ts";
import type { Progress } from "../../../engine/index.ts";
import { type Assessed, assessed } from "../../../jvm/assessed.ts";
import { BuildResult, buildAndMeasure, type MeasuredBuild } from "../../../jvm/build/build-result.ts";
import { type PhaseContext, runnerFor } from "../setup/phase-context.ts";

/** Its `log` is relative to the run folder. */
export const Build = z.extend(BuildResult, { tree: z.string(), jdk: z.int(), behaviour: assessed(Behaviour) });
export type Build = z.infer<typeof Build>;

export interface BuildRequest extends Omit<MeasuredBuild, "files" | "pastFailedTests" | "testExtras"> {
  tree: string;
  /** Some tests failed before the upgrade, so even a `plain` build has to go on past failed tests. */
  redAtStart?: boolean;
  /** The folder of the compiled behaviour recorder, relative to the run folder, or why there is none. */
  recorder: Assessed<string>;
}

export async function runBuild(phase: PhaseContext, request: BuildRequest, progress: Progress): Promise<Build> {
  const { tree, modules, dir, recorder } = request;
  const { worktree, work } = phase;
  const recordings = join(dir, "contexts");
  await worktree.checkout(tree);
  const result = await buildAndMeasure(runnerFor(phase, dir, progress), {
    ...request,
    files: await worktree.projectFiles(),
    pastFailedTests: !request.plain || request.redAtStart === true,
    testExtras: recorder.value ? startRecording(join(work.runFolder, recorder.value), recordings) : undefined,
  });
  return {
    ...result,
    tree,
    jdk: phase.jdk.version,
    log: relative(work.runFolder, result.log),
    behaviour: recorder.reason === undefined ? readRecording(recordings, worktree.projectDir, modules) : recorder,
  };
}
