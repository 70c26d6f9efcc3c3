import type { Artifact } from "../../jvm/coordinates.ts";
import { Classpath } from "../../jvm/jars/classpath.ts";
import { isBoot } from "../../jvm/stack.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import { type Artifacts, optional } from "./artifacts.ts";

const IMPORTED_PACKAGE = /(?<=^import\s+(?:static\s+)?)(?:[a-z_]\w*\.)+/gm;

/**
 * Managed artifacts that the project lacks, and that may hold the successors of classes that it imports: the new
 * release of a library that is no longer a transitive dependency, and the Jakarta version of a `javax` API.
 */
export function spareArtifacts({ sources, workspace, modules, before, after, managedAfter }: CodeContext): Artifact[] {
  const imported = new Map(modules.map((module) => [module, new Set<string>()]));
  for (const { path, module } of sources.all()) {
    for (const name of workspace.read(path).match(IMPORTED_PACKAGE) ?? []) imported.get(module)?.add(name.slice(0, -1));
  }
  const wanted = new Set<string>();
  for (const [module, packages] of imported) {
    for (const name of [...packages].filter((each) => before(module).hasPackage(each))) {
      const twin = name.replace(/^javax\./, "jakarta.");
      if (after(module).hasPackage(twin)) continue;
      for (const jar of before(module).jars)
        if (jar.packages.has(name) && !after(module).artifact(jar.name)) wanted.add(jar.name);
      const words = twin === name ? [] : twin.split(".");
      for (const api of [words.slice(0, 2), words.slice(0, 3)]) wanted.add(`${api.join(".")}:${api.join(".")}-api`);
    }
  }
  return managedAfter.dependencies
    .filter(({ name }) => wanted.has(name) && !isBoot(name))
    .map(({ name, version }) => ({ name, version }));
}

/** These jars are only searched, so one that cannot be downloaded is left out. */
export async function loadSpareJars(context: CodeContext, artifacts: Artifacts): Promise<Classpath> {
  const spare = spareArtifacts(context);
  await optional(artifacts.require(spare));
  return new Classpath(spare.flatMap((artifact) => artifacts.jar(artifact) ?? []));
}
