/** What a run of PIT is told and what it leaves behind, under any build tool. */

import { copyFileSync, existsSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Artifact, groupOf } from "../coordinates.ts";
import type { Jdk } from "../jdk.ts";
import { quickStart, withoutVerifier } from "../jvm-options.ts";
import { mutationTargets, readMainSources, sourcesIn } from "../results/build-output.ts";
import { type Block, type Mutant, PIT_JUNIT5_VERSION, readBlocks, readMutations } from "../results/mutants.ts";
import type { MutationRequest } from "./build-runner.ts";
import { type Module, testDirsOf } from "./module.ts";

/** In each module's build folder. */
export const PIT_REPORTS = "gatewright-pit";

/** By itself, PIT finds only the tests of JUnit 4. `group` is that of the framework which needs the plugin. */
const TEST_PLUGINS = [
  { group: "org.junit.platform", name: "org.pitest:pitest-junit5-plugin", version: PIT_JUNIT5_VERSION },
  { group: "org.testng", name: "org.pitest:pitest-testng-plugin", version: "1.0.0" },
];

export interface PitPlan {
  /** The module has nothing to mutate, or no tests. */
  isSkipped: boolean;
  targetClasses: string[];
  plugins: Artifact[];
  /** The options that Maven's plugin and the command line spell alike. */
  options: Record<string, string>;
}

export function planPit(
  projectDir: string,
  module: Module,
  { files, focus }: Pick<MutationRequest, "files" | "focus">,
): PitPlan {
  const classes = mutationTargets(readMainSources(projectDir, files, module), focus?.classes);
  return {
    isSkipped: classes.length === 0 || testDirsOf(module).every((dir) => sourcesIn(files, dir).length === 0),
    targetClasses: classes.flatMap((name) => [name, `${name}$*`]),
    plugins: TEST_PLUGINS.filter(({ group }) => module.resolved.some(({ name }) => groupOf(name) === group)),
    options: {
      timestampedReports: "false",
      failWhenNoMutations: "false",
      skipFailingTests: "true",
      threads: String(availableParallelism()),
      exportLineCoverage: String(focus !== undefined),
      ...(focus?.mutates === false && { dryRun: "true" }),
    },
  };
}

/** Calls `run` with the JVM options to use, and keeps each module's `mutations.xml` in the request's `reportDir`. */
export async function collectMutants(
  { projectDir, jdk }: { projectDir: string; jdk: Jdk },
  { modules, reportDir }: MutationRequest,
  run: (jvmOptions: readonly string[]) => Promise<unknown>,
): Promise<{ mutants: Mutant[]; blocks: Block[] }> {
  const reportOf = (module: Module, file = ""): string => join(projectDir, module.buildDir, PIT_REPORTS, file);
  for (const module of modules) rmSync(reportOf(module), { recursive: true, force: true });
  // PIT starts a JVM for each class, and most of its time goes to those starts.
  await run([...quickStart(jdk), ...withoutVerifier(jdk)]);
  const mutants: Mutant[] = [];
  for (const module of modules) {
    const report = reportOf(module, "mutations.xml");
    if (!existsSync(report)) continue;
    const suffix = modules.length > 1 ? `-${module.name.replace(":", "-")}` : "";
    copyFileSync(report, join(reportDir, `mutations${suffix}.xml`));
    mutants.push(...(await readMutations(report, module.name)));
  }
  const traces = modules.map((module) => reportOf(module, "linecoverage.xml")).filter((path) => existsSync(path));
  return { mutants, blocks: (await Promise.all(traces.map(readBlocks))).flat() };
}
