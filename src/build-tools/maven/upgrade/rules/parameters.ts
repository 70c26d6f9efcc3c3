import type { Module } from "../../../../jvm/build/module.ts";
import { hasCode } from "../../../../jvm/build/module.ts";
import { inFramework } from "../../../../jvm/upgrade/links.ts";
import { had } from "../../../../jvm/upgrade/queries.ts";
import type { Rule } from "../../../../jvm/upgrade/rule.ts";
import { textOf } from "../../../../jvm/xml.ts";
import { COMPILER_PLUGIN } from "../../plugins.ts";
import { lineage } from "../../pom.ts";
import { asPoms, type PomFiles } from "../../pom-files.ts";

const PROPERTY = "maven.compiler.parameters";

function keepsNames(module: Module, poms: PomFiles): boolean {
  const compiler = module.plugins.find(({ name }) => name === COMPILER_PLUGIN);
  return (
    module.properties[PROPERTY] === "true" ||
    compiler?.configuration.parameters === "true" ||
    lineage(poms.at(module.buildFile)).some(
      ({ root, bytes }) =>
        textOf(root, "parent", "artifactId") === "spring-boot-starter-parent" || /[>\s]-parameters[<\s]/.test(bytes),
    )
  );
}

/** Without the flag, an unnamed `@PathVariable` or `@RequestParam` compiles, and fails at the first request. */
export const parameterNames: Rule = {
  id: "parameter-names",
  crossing: { boot: "3.2" },
  source: inFramework(
    "v6.1.0",
    "spring-core/src/main/java/org/springframework/core/DefaultParameterNameDiscoverer.java",
  ),
  build({ modules, build }) {
    for (const module of modules) {
      const poms = asPoms(build.files);
      if (!hasCode(module) || !had(module, "org.springframework:spring-core") || keepsNames(module, poms)) continue;
      build.apply(poms.setProperty(module.buildFile, PROPERTY, "true"), {
        kind: "build",
        summary: "Compile with -parameters, since Spring no longer reads parameter names from debug information",
      });
    }
  },
};
