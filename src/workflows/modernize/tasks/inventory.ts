/** The tasks that read a project's dependencies. Discover runs them on the old project, and Code on the new. */

import { join } from "node:path";
import * as z from "zod/mini";
import { type Assessed, assess } from "../../../jvm/assessed.ts";
import { type BuildFiles, filesIn } from "../../../jvm/build/build-files.ts";
import type { BuildRunner } from "../../../jvm/build/build-runner.ts";
import { Catalog, platformsOf, resolveCatalog } from "../../../jvm/build/catalog.ts";
import { type Module, Releases, repositoriesOf, StoredModule } from "../../../jvm/build/module.ts";
import { BOOT_BOM, effectiveBoot } from "../../../jvm/stack.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { cacheDir } from "../../../system/cache.ts";
import { toCsv } from "../../../system/csv.ts";
import { count } from "../../../system/wording.ts";
import { type PhaseContext, runnerFor, toolInputs } from "../setup/phase-context.ts";
import { optionalTask, runTask } from "./task.ts";

export const CATALOG_TASK = "bom-catalog";
export const RELEASES_TASK = "version-updates";

interface Inventory {
  buildFiles: BuildFiles;
  modules: readonly Module[];
}

export const Modules = z.array(StoredModule);

/** Checks out the tree, and reads its build files. */
export async function buildFilesAt(
  { worktree, tool }: Pick<PhaseContext, "worktree" | "tool">,
  tree: string,
): Promise<BuildFiles> {
  await worktree.checkout(tree);
  return tool.readFiles(filesIn(worktree.projectDir));
}

/** Reads the modules of what the worktree holds. The tool's own description of them is kept in `dir`. */
export async function readModules({ tool }: PhaseContext, runner: BuildRunner, dir: string): Promise<Module[]> {
  return (await runner.readModel(tool.id, { model: join(dir, tool.modelFile.name) })).modules;
}

export function describeModules(modules: readonly Module[]): string {
  const artifacts = new Set(modules.flatMap(({ resolved }) => resolved.map(({ name }) => name)));
  return `${count(modules.length, "module")}, ${count(artifacts.size, "dependency", "dependencies")}`;
}

export function catalogTask(phase: PhaseContext, { buildFiles, modules }: Inventory): Promise<Catalog> {
  const managed = (catalog: Catalog): Catalog[number]["management"]["dependencies"] =>
    catalog.flatMap(({ management }) => management.dependencies);
  const task = {
    id: CATALOG_TASK,
    title: "Resolve the BOMs",
    data: Catalog,
    inputs: [platformsOf(buildFiles, modules), toolInputs(phase)],
    describe: (catalog: Catalog) => ({ note: count(managed(catalog).length, "managed version") }),
  };
  return runTask(phase.work, task, async (dir, progress) => {
    const catalog = await resolveCatalog(runnerFor(phase, dir, progress), buildFiles, modules, cacheDir());
    writeAtomic(join(dir, "managed-versions.csv"), toCsv(["name", "version", "origin"], managed(catalog)));
    return catalog;
  });
}

/** Looks up what the repositories offer for every artifact that is declared, and not in `known` yet. */
export function releasesTask(
  phase: PhaseContext,
  { buildFiles, modules }: Inventory,
  known: Releases = {},
): Promise<Assessed<Releases>> {
  const own = new Set(buildFiles.ownNames());
  const declared = [
    ...buildFiles.declarations(),
    ...modules.flatMap(({ dependencies, plugins }) => [...dependencies, ...plugins]),
  ];
  const names = [...new Set([...declared.map(({ name }) => name), ...(effectiveBoot(modules) ? [BOOT_BOM] : [])])]
    .filter((name) => !own.has(name) && !(name in known) && /^[\w.-]+:[\w.-]+$/.test(name))
    .sort();
  const task = optionalTask({
    id: RELEASES_TASK,
    title: "List newer versions",
    data: Releases,
    inputs: [names, toolInputs(phase)],
    note: (releases) => `${count(Object.keys(releases).length, "artifact")} looked up`,
  });
  return runTask(phase.work, task, (dir, progress) =>
    assess(async () => {
      const found =
        names.length === 0
          ? {}
          : await runnerFor(phase, dir, progress).listReleases("versions", names, repositoriesOf(modules));
      const releases = { ...known, ...found };
      if (Object.keys(releases).length === 0) throw new Error("the repositories listed no versions");
      return releases;
    }),
  );
}
