/** Builds an old and a new version of a project with the recorder attached, and compares what they do. */

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Assessed } from "../jvm/assessed.ts";
import { type BuildResult, buildAndMeasure } from "../jvm/build/build-result.ts";
import type { BuildRunner } from "../jvm/build/build-runner.ts";
import { BuildError, describeFailure } from "../jvm/build/failure.ts";
import type { Module } from "../jvm/build/module.ts";
import { compareBehaviour } from "./compare-behaviour.ts";
import { buildAgent } from "./compile-recorder.ts";
import { type BehaviourComparison, compareRecordings, type Difference } from "./differences.ts";
import { likelyCause } from "./likely-cause.ts";
import type { Observation, Probe, Recording } from "./observation.ts";
import { observePackages } from "./package-probe.ts";
import { readObservations } from "./read-observations.ts";
import { type Behaviour, readRecording } from "./recorder.ts";

/** One version, checked out in its runner's folder. */
export interface Version {
  runner: BuildRunner;
  modules: readonly Module[];
  /** The project's tracked files. */
  files: readonly string[];
  /** For the recorder and its recordings. */
  scratchDir: string;
}

export interface VersionComparison extends BehaviourComparison {
  differences: (Difference & { cause?: string | undefined })[];
  /** The old version's own routes that no test calls. */
  uncalledRoutes: string[];
}

interface Recorded {
  recording: Recording;
  contexts: Assessed<Behaviour>;
  failure: BuildError | undefined;
}

/** Variations are sent while a test JVM ends, for at most four minutes. */
const EXIT_SECONDS = 300;

function testObservations({ tests }: BuildResult): Observation[] {
  return tests
    .filter(({ status }) => status !== "skipped")
    .map(({ module, className, name, status }) => ({
      probe: "tests",
      module,
      subject: `${className}#${name}`,
      parts: { result: status === "failed" ? "failed" : "passed" },
    }));
}

async function record({ runner, modules, files, scratchDir }: Version, agent: string, name: string): Promise<Recorded> {
  const { projectDir } = runner.setup;
  const dir = join(scratchDir, name);
  mkdirSync(join(dir, "contexts"), { recursive: true });
  writeFileSync(join(dir, "project.txt"), projectDir);
  const build = await buildAndMeasure(runner, {
    logName: name,
    modules,
    files,
    dir,
    pastFailedTests: true,
    exitSeconds: EXIT_SECONDS,
    jvmOptions: [`-javaagent:${agent}=${dir}`],
    coverage: { reason: "not asked for" },
  });
  const observed = await readObservations(dir, Date.now());
  const contexts = readRecording(join(dir, "contexts"), projectDir, modules);
  if (contexts.reason) {
    observed.push({ probe: "routes", module: "", subject: "the application", parts: {}, notCompared: contexts.reason });
  }
  const probed = observed.filter(({ probe, notCompared }) => probe === "contexts" && !notCompared).length;
  if (probed < (contexts.value?.contexts ?? 0)) {
    const notCompared = "a test JVM ended before its application context was closed";
    observed.push({ probe: "contexts", module: "", subject: "", parts: {}, notCompared });
  }
  return {
    recording: [...observed, ...testObservations(build), ...(await observePackages(runner.setup, modules, files))],
    contexts,
    failure: build.failure && new BuildError(build.failure, build.log),
  };
}

function lost(probe: Probe, subject: string, before: string, after?: string): Difference {
  const changes = [{ grade: "breaking", part: "value", before, after } as const];
  return { grade: "breaking", probe, module: "", subject, changes };
}

/** Routes and auto-configurations are matched by rules of their own, since frameworks rename them. */
function contextDifferences(old: Recorded, now: Recorded, modules: readonly Module[]): Difference[] {
  if (!old.contexts.value) return [];
  if (!now.contexts.value) return [lost("contexts", "the application context", "starts", now.contexts.reason)];
  const { lostRoutes, lostConfigurations, accepted } = compareBehaviour(
    old.contexts.value,
    now.contexts.value,
    modules,
    undefined,
  );
  return [
    ...lostRoutes
      .filter(({ route }) => !accepted.includes(route))
      .map(({ route }) => ({ ...lost("routes", route, "served"), route })),
    ...lostConfigurations.flatMap(({ name, library }) =>
      library ? lost("contexts", `the auto-configuration of ${library}`, name) : [],
    ),
  ];
}

/**
 * Builds each version once, and once more if anything differs, to tell noise from change. Throws `BuildError` when the
 * old version does not build, or when either cannot download what it needs.
 */
export async function compareVersionsOf(
  old: Version,
  now: Version,
  progress: (step: string) => void,
): Promise<VersionComparison> {
  const [oldAgent, newAgent] = [
    await buildAgent(old.runner.setup, join(old.scratchDir, "agent")),
    await buildAgent(now.runner.setup, join(now.scratchDir, "agent")),
  ];
  progress("Building and recording the old version");
  const before = await record(old, oldAgent, "build");
  if (before.failure) throw before.failure;
  progress("Building and recording the new version");
  const after = await record(now, newAgent, "build");
  if (after.failure) {
    const { failure } = after.failure;
    if (failure.kind === "download" || failure.kind === "timeout") throw after.failure;
    const differences = [lost("tests", "the build", "passes", describeFailure(failure))];
    return { compared: {}, differences, notCompared: [], uncalledRoutes: [] };
  }
  let comparison = compareRecordings([before.recording], [after.recording]);
  if (comparison.differences.length > 0) {
    progress("Something differs. Running both again, to tell noise from change");
    const again = [await record(old, oldAgent, "build-again"), await record(now, newAgent, "build-again")] as const;
    // A second build that fails has recorded too little, and would make every difference look like noise.
    const [oldAgain = [], newAgain = []] = again.map(({ failure, recording }) => (failure ? [] : [recording]));
    comparison = compareRecordings([before.recording, ...oldAgain], [after.recording, ...newAgain]);
  }
  const differences = [...contextDifferences(before, after, old.modules), ...comparison.differences];
  const uncalled = before.recording.filter(({ probe, route, test }) => probe === "variations" && route && !test);
  return {
    compared: { ...comparison.compared, routes: (after.contexts.value && before.contexts.value?.routes.length) ?? 0 },
    differences: differences.map((each) => ({
      ...each,
      cause: likelyCause(each, differences, old.modules, now.modules),
    })),
    notCompared: comparison.notCompared,
    uncalledRoutes: [...new Set(uncalled.flatMap(({ route }) => route ?? []))].sort(),
  };
}
