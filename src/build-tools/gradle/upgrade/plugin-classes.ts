/** Names the old versions in the classes of the build's own plugins, which are not edited. */

import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import { isBelow } from "../../../jvm/upgrade/queries.ts";
import { levelOf } from "../files/java-level.ts";
import { buildOf } from "./scripts.ts";

const SETS_LEVEL =
  /(?:JavaLanguageVersion\.of|jvmToolchain|(?:[sS]ource|[tT]arget)Compatibility|[jJ]vmTarget|(?:getRelease|options\.release))\W+(?:set\W+)?(?:JavaVersion\.(?:VERSION_|toVersion\W+)|JvmTarget\.JVM_)?(\d+(?:[._]\d+)?)/;
/** A constant such as `JAVA_VERSION = 11`. */
const HOLDS_LEVEL =
  /\b(?:java|jdk|jvm)_?(?:version|release|target)?\s*(?::\s*\w+\s*)?=\s*(?:["']|JavaVersion\.VERSION_)?(\d+(?:[._]\d+)?)\b/i;
const BOOT_ARTIFACT = /\borg\.springframework\.boot:[\w-]+:(\d[\w.-]*)/;

/** The versions that the line has to change to, such as "Java 21". */
function needsOf({ from, to }: BuildContext, line: string): string[] {
  const level = levelOf((SETS_LEVEL.exec(line) ?? HOLDS_LEVEL.exec(line))?.[1]);
  const boot = BOOT_ARTIFACT.exec(line)?.[1] ?? line.split(/["']/).find((each) => each === from.boot);
  return [
    ...(level && level < to.java ? [`Java ${to.java}`] : []),
    ...(to.boot && isBelow(boot, to.boot) ? [`Spring Boot ${to.boot}`] : []),
  ];
}

export function reportPluginClasses(context: BuildContext): void {
  const { workspace } = context;
  const { pluginDirs, texts } = buildOf(context).layout;
  if (pluginDirs.length === 0) return;
  const classes = workspace
    .files(/\.(java|kt|groovy)$/)
    .filter((path) => !texts.has(path) && pluginDirs.some((dir) => path.startsWith(`${dir}/src/main/`)));
  for (const file of classes) {
    for (const [index, line] of workspace.read(file).split("\n").entries()) {
      const needs = /^\s*(\/\/|\/?\*)/.test(line) ? [] : needsOf(context, line);
      const message = `Classes of plugins are not edited. Change line ${index + 1} to ${needs.join(" and ")}`;
      if (needs.length > 0) workspace.report({ file, line: index + 1, grade: "blocks", message });
    }
  }
}
