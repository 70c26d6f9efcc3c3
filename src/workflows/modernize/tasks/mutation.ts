import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { type Assessed, assess } from "../../../jvm/assessed.ts";
import { type Module, sourceDirsOf, testDirsOf } from "../../../jvm/build/module.ts";
import { Mutant, pitVersionFor } from "../../../jvm/results/mutants.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { Cache, cacheDir } from "../../../system/cache.ts";
import { settingsOf } from "../settings.ts";
import { type PhaseContext, runnerFor, toolInputs, withLentFiles } from "../setup/phase-context.ts";
import type { Build } from "../verify/build.ts";
import { passed } from "../verify/compare-tests.ts";
import { optionalTask, runTask } from "./task.ts";

export const Mutants = z.array(Mutant);

/** A result that later runs can use, with the text of PIT's reports by their file names. */
const Kept = z.object({ mutants: Mutants, reports: z.record(z.string(), z.string()) });

/** What decides PIT's result: the code and the tests with their resources, the build files and the classpaths. */
async function codeOf(phase: PhaseContext, tree: string, modules: readonly Module[]): Promise<unknown> {
  const { worktree, work } = phase;
  const paths = modules
    .flatMap((module) => [
      ...[...sourceDirsOf(module), ...testDirsOf(module)].map((dir) => dirname(dir)),
      module.buildFile,
    ])
    .map((path) => join(work.project.subfolder, path));
  const files = await worktree.git.list(["ls-tree", "-z", "-r", tree, "--", ...new Set(paths)]);
  return [files, modules.map(({ resolved }) => resolved), toolInputs(phase), pitVersionFor(phase.jdk.version)];
}

/** Runs PIT on the tree of a build, into the task folder `id`. An earlier run's result for the same code is reused. */
export function testMutants(
  phase: PhaseContext,
  id: string,
  build: Build,
  modules: readonly Module[],
): Promise<Assessed<Mutant[]>> {
  const { MODERNIZATION_PIT_WEIGHT: weight, TASK_TIMEOUT_PITEST: timeoutSeconds } = settingsOf(phase.work);
  const task = optionalTask({
    id,
    title: "Mutation testing",
    data: Mutants,
    inputs: [build.tree, toolInputs(phase), weight === 0],
    note: (mutants) =>
      `${mutants.filter(({ status }) => status === "detected").length} of ${mutants.length} mutants detected`,
  });
  return runTask(phase.work, task, async (dir, progress) => {
    if (weight === 0) return { reason: "MODERNIZATION_PIT_WEIGHT is 0" };
    if (!build.tests.some(passed)) return { reason: "no test passed" };
    mkdirSync(dir, { recursive: true });
    const cache = new Cache(cacheDir(), "mutants", Kept);
    const code = [await codeOf(phase, build.tree, modules), build.tests.filter(passed).length];
    const kept = cache.get(code);
    if (kept) {
      for (const [name, text] of Object.entries(kept.reports)) writeAtomic(join(dir, name), text);
      return { value: kept.mutants };
    }
    await phase.worktree.checkout(build.tree);
    const runner = runnerFor(phase, dir, progress).with({ timeoutSeconds });
    const request = { modules, files: await phase.worktree.projectFiles(), reportDir: dir };
    return assess(async () => {
      const { mutants } = await withLentFiles(phase, modules, () => runner.mutate(request));
      const names = readdirSync(dir).filter((name) => name.endsWith(".xml"));
      const reports = Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, name), "utf8")]));
      return cache.put(code, { mutants, reports }).mutants;
    });
  });
}
