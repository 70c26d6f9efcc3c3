/** One `clean verify`, and what it left behind. */

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import * as z from "zod/mini";
import type { Progress } from "../../../engine/index.ts";
import { compiledRelease, outputFiles } from "../../../maven/build-output.ts";
import type { Module } from "../../../maven/effective-pom.ts";
import { Failure } from "../../../maven/failure.ts";
import {
  agentOption,
  ClassCoverage,
  EXECUTION_DATA,
  fetchJacoco,
  JacocoJars,
  measureCoverage,
} from "../../../maven/jacoco.ts";
import { repositoriesOf } from "../../../maven/probe.ts";
import { writesOwnSbom } from "../../../maven/sbom.ts";
import { quickHashing, quickStart } from "../../../maven/shortcuts.ts";
import { readTestReports, TEST_REPORT, TestCase } from "../../../maven/test-reports.ts";
import { type Assessed, assess, assessed } from "../assessment.ts";
import { Behaviour, readRecording, startRecording } from "../behaviour/recorder.ts";
import { type Bench, mavenOn } from "../toolchain.ts";

/**
 * Two JaCoCo agents cannot share a JVM. So coverage comes from the project's `own` agent, or from ours: `attached`
 * where it has none, and `replacing` one that misses some tests.
 */
export const CoverageSetup = z.object({ jars: JacocoJars, agent: z.enum(["own", "attached", "replacing"]) });
export type CoverageSetup = z.infer<typeof CoverageSetup>;

export const Build = z.object({
  tree: z.string(),
  jdk: z.int(),
  seconds: z.number(),
  /** Relative to the run folder. */
  log: z.string(),
  failure: z.optional(Failure),
  tests: z.array(TestCase),
  /** The Java release of each module's class files. */
  releases: z.record(z.string(), z.int()),
  coverage: assessed(z.array(ClassCoverage)),
  behaviour: assessed(Behaviour),
  /** Modules whose tests ran and left no coverage data of the project's own agent. */
  unmeasured: z.array(z.string()),
});
export type Build = z.infer<typeof Build>;

export interface BuildRequest {
  tree: string;
  modules: readonly Module[];
  dir: string;
  logName: string;
  /** Run as the user would run it: with their own JVM options, their own JaCoCo, and stopping at a failed test. */
  plain?: boolean;
  /** Some tests were red before we came, so even a plain build has to go past failed tests. */
  redAtStart?: boolean;
  /** More arguments for Maven, which make the build cheaper. */
  shortcuts?: readonly string[];
  /** Runs only these test classes, and stops after the `test` phase. */
  only?: readonly string[];
  /** How to measure coverage, or why it is not measured. */
  coverage: Assessed<CoverageSetup>;
  /** The folder of the compiled behaviour recorder, relative to the run folder, or why there is none. */
  recorder: Assessed<string>;
}

export async function runBuild(bench: Bench, request: BuildRequest, progress: Progress): Promise<Build> {
  const { tree, modules, dir, plain, recorder } = request;
  const { worktree, work } = bench;
  const { projectDir } = worktree;
  const maven = mavenOn(bench, dir, progress);
  const stored = request.coverage.value;
  // The run may have come from another machine, or the local repository may have been emptied.
  const hasJars = stored && Object.values(stored.jars).every((jar) => existsSync(jar));
  const setup = stored && !hasJars ? { ...stored, jars: await fetchJacoco(maven, repositoriesOf(modules)) } : stored;
  const written = (name: RegExp, within = modules): string[] =>
    within.flatMap((module) => outputFiles(projectDir, module, name));
  const dataFile = join(dir, "jacoco.exec");

  await worktree.checkout(tree);
  const files = await worktree.projectFiles();
  // Only what this build writes may count, also where the project's `clean` is skipped or fails.
  for (const stale of [dataFile, ...written(TEST_REPORT), ...written(EXECUTION_DATA)]) rmSync(stale, { force: true });
  mkdirSync(dir, { recursive: true });

  const recordings = join(dir, "contexts");
  const args = [
    ...(recorder.value ? startRecording(join(work.runFolder, recorder.value), recordings) : []),
    ...(plain && !request.redAtStart ? [] : ["-Dmaven.test.failure.ignore=true"]),
    ...(setup?.agent === "replacing" ? ["-Djacoco.skip=true"] : []),
    ...(request.shortcuts ?? []),
  ];
  const jvmOptions = [
    ...(plain ? [] : quickStart(bench.jdk)),
    ...(setup && setup.agent !== "own" ? [agentOption(setup.jars, dataFile, modules, files)] : []),
  ];
  const mavenOptions = !plain && modules.some(writesOwnSbom) ? quickHashing(bench.jdk) : [];
  const selected = request.only?.flatMap((name) => [name, `${name}$*`]).join();
  const goals = selected
    ? ["test", `-Dtest=${selected}`, "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
    : ["verify"];
  const start = performance.now();
  const { log, failure } = await maven.run(request.logName, ["clean", ...goals, ...args], { jvmOptions, mavenOptions });
  const seconds = Math.round(performance.now() - start) / 1000;

  const tests = await readTestReports(projectDir, modules);
  const tested = modules.filter(({ name }) => tests.some((test) => test.module === name && test.status !== "skipped"));
  const dataFiles = setup?.agent === "own" ? written(EXECUTION_DATA) : [dataFile].filter((path) => existsSync(path));
  const coverage = async (): Promise<Build["coverage"]> => {
    if (!setup) return { reason: request.coverage.reason ?? "" };
    if (failure) return { reason: "the build failed" };
    if (tested.length === 0) return { reason: "no test ran" };
    if (dataFiles.length === 0) return { reason: "JaCoCo wrote no data" };
    return assess(() => measureCoverage(maven, { jars: setup.jars, dataFiles, modules, files, reportDir: dir }));
  };
  const releases = modules.map((module) => [module.name, compiledRelease(projectDir, module)] as const);
  return {
    tree,
    jdk: bench.jdk.version,
    seconds,
    log: relative(work.runFolder, log),
    failure,
    tests,
    releases: Object.fromEntries(
      releases.flatMap(([name, release]) => (release === undefined ? [] : [[name, release]])),
    ),
    coverage: await coverage(),
    behaviour: recorder.reason === undefined ? readRecording(recordings, projectDir, modules) : recorder,
    unmeasured:
      setup?.agent === "own"
        ? tested.filter((module) => written(EXECUTION_DATA, [module]).length === 0).map(({ name }) => name)
        : [],
  };
}
