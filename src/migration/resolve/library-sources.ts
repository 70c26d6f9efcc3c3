import type { Management } from "../../jvm/build/module.ts";
import type { Jar } from "../../jvm/jars/jar.ts";
import type { SourcesOf } from "../compile/deprecations.ts";
import { type Artifacts, optional } from "./artifacts.ts";

/**
 * Downloads a library's sources: of the old release, and of those that the skipped Boot releases manage, since a
 * member is often deprecated only in between.
 */
export function sourcesFrom(artifacts: Artifacts, skipped: () => Promise<Management[]>): SourcesOf {
  const known = new Map<Jar, Jar[]>();
  return async (jar) => {
    const found = known.get(jar) ?? [];
    if (known.has(jar)) return found;
    known.set(jar, found);
    const between = (await skipped()).flatMap(
      ({ dependencies }) => dependencies.find(({ name }) => name === jar.name)?.version ?? [],
    );
    for (const version of new Set([...between, jar.version])) {
      const artifact = { name: jar.name, version, classifier: "sources" };
      await optional(artifacts.require([artifact]));
      const sources = artifacts.jar(artifact);
      if (sources) found.push(sources);
    }
    return found;
  };
}
