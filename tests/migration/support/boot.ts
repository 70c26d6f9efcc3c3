import type { Classpath } from "../../../src/jvm/jars/classpath.ts";
import type { BootCatalog } from "../../../src/migration/resolve/boot-release.ts";

export const BOOT = "org.springframework.boot:spring-boot";

/** A catalog in which each key is a starter that brings the listed artifacts. */
export function catalogOf(
  modules: Classpath,
  starters: Record<string, string[]>,
  descriptions: Record<string, string> = {},
): BootCatalog {
  return {
    modules,
    starterOf: (module) => [module.replace(BOOT, `${BOOT}-starter`)].find((name) => name in starters) ?? module,
    fetch: async () => {},
    brings: (name) => new Set([name, ...(starters[name] ?? [])]),
    librariesOf: (name) => (starters[name] ?? []).filter((each) => !each.startsWith(BOOT)),
    jar: (name) => modules.artifact(name),
    description: (name) => descriptions[name] ?? "",
  };
}
