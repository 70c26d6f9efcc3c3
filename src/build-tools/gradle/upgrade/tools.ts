/** Raises plugins and tools to releases that work on the new JDK, Gradle and Boot. */

import { samePlace } from "../../../jvm/build/build-files.ts";
import { hasCode, type Module } from "../../../jvm/build/module.ts";
import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import {
  canBeOverridden,
  followBoot,
  raiseDeclaredTools,
  raiseProcessors,
} from "../../../jvm/upgrade/declared-tools.ts";
import { isBelow, reaches } from "../../../jvm/upgrade/queries.ts";
import {
  floorIn,
  floorOf,
  LIBRARY_FLOORS,
  type Raise,
  raiseForJdk,
  raiseTo,
} from "../../../jvm/upgrade/tool-floors.ts";
import { compareVersions, majorOf } from "../../../jvm/version.ts";
import { asGradle } from "../files/gradle-files.ts";
import type { Script } from "../files/script.ts";
import { quoted, quoteOf, setSite } from "../files/script-edits.ts";
import { GRADLE_FLOORS, PLUGIN_FLOORS } from "./plugin-floors.ts";
import { appendFor, appliersOf, buildOf, configurePlugin, hasPlugin } from "./scripts.ts";
import type { GradleChange } from "./wrapper.ts";

const JACOCO = "org.jacoco:org.jacoco.agent";
const HIBERNATE_PLUGIN = /^org\.hibernate\.orm:(org\.hibernate\.orm\.gradle\.plugin|hibernate-gradle-plugin)$/;
/** By JDK, the first Gradle whose own JaCoCo is known to support it. */
const HAS_JACOCO_FOR = { 17: "8.2", 21: "8.6", 25: "9.3.1" };

function neededRaise(
  context: BuildContext,
  gradle: GradleChange,
  name: string,
  version: string | undefined,
): Raise | undefined {
  const { from, to } = context;
  const plugin = PLUGIN_FLOORS.find(({ names }) => names.test(name));
  const forGradle = Object.entries(plugin?.gradle ?? {})
    .filter(([major]) => majorOf(gradle.from) < Number(major) && Number(major) <= majorOf(gradle.to))
    .map(([major, floor]) => raiseTo(name, version, floor, `Older releases do not support Gradle ${major}`));
  const forBoot = Object.entries(plugin?.boot ?? {})
    .filter(([line]) => from.boot !== to.boot && reaches(to, line))
    .map(([line, floor]) => raiseTo(name, version, floor, `This release is known to work with Boot ${line}`));
  return [raiseForJdk(GRADLE_FLOORS, context, name, version), ...forGradle, ...forBoot]
    .filter((each) => each !== undefined)
    .sort((a, b) => compareVersions(b.version, a.version))[0];
}

/** Without a `toolVersion`, JaCoCo is the release that came with Gradle. */
function pinJacoco(context: BuildContext, gradle: string): void {
  const { build, modules, to } = context;
  const version = floorOf(LIBRARY_FLOORS, JACOCO, to.java);
  if (!version || (to.java <= 25 && !isBelow(gradle, floorIn(HAS_JACOCO_FOR, to.java) ?? "0"))) return;
  for (const module of modules) {
    const [applier] = appliersOf(context, module, "jacoco");
    if (!applier || build.files.declarationsFor(module).some(({ name }) => name === JACOCO)) continue;
    configurePlugin(context, applier, "jacoco", [`toolVersion = ${quoted(version, quoteOf(applier.script))}`], {
      kind: "tool",
      summary: `Use JaCoCo ${version}`,
      evidence: `The JaCoCo of Gradle ${gradle} may not support Java ${to.java}`,
    });
  }
}

export function raisePinnedTools(context: BuildContext, gradle: GradleChange): void {
  raiseDeclaredTools(context, GRADLE_FLOORS, (name, version) => neededRaise(context, gradle, name, version));
  if (context.from.java < context.to.java) pinJacoco(context, gradle.to);
}

/** Raises the pinned tools that have to be of the same release as one of Boot's libraries. */
export function raiseBootTools(context: BuildContext): void {
  raiseProcessors(context, (each) =>
    /^(kapt|ksp)|annotationProcessor$/i.test(samePlace(buildOf(context).declarations, each)?.statement.name ?? ""),
  );
  followBoot(context, ({ name }) => (HIBERNATE_PLUGIN.test(name) ? "org.hibernate.orm:hibernate-core" : undefined));
}

/** The dependency-management plugin lets a project's property replace the BOM's. */
function overrideProperty(context: BuildContext, module: Module, property: string, { version, note }: Raise): void {
  const { properties } = asGradle(context.build.files).build;
  const found = properties.find(property, module.buildFile);
  const site = found && properties.site(found.given);
  const line = (script: Script): string[] => {
    const [key, value] = [property, version].map((each) => quoted(each, quoteOf(script)));
    return [`${script.dialect === "kotlin" ? "extra" : "ext"}[${key}] = ${value}`];
  };
  if (!found) appendFor(context, module, line, note);
  else if (site && isBelow(site.piece.text, version)) context.build.apply([setSite(site, version)], note);
}

function override(context: BuildContext, module: Module, name: string, scope: string, needed: Raise): void {
  const { build, managedAfter } = context;
  const { version, property, note } = needed;
  const declared = build.files.declarationsFor(module).filter((each) => each.name === name && !each.profile);
  if (declared.some((each) => each.version)) return;
  if (property && property in managedAfter.properties && hasPlugin(context, module, "io.spring.dependency-management"))
    overrideProperty(context, module, property, needed);
  else if (declared.length > 0)
    build.each(
      (each) => each.name === name && !each.version,
      (each) => build.setVersion(each, version, note),
    );
  else {
    const configuration = scope === "test" ? "testImplementation" : "implementation";
    const constraint = (script: Script): string =>
      `\t\t${configuration}(${quoted(`${name}:${version}`, quoteOf(script))})`;
    appendFor(context, module, (script) => ["dependencies {", "\tconstraints {", constraint(script), "\t}", "}"], note);
  }
}

/** Raises each tool whose too-old version comes from a BOM, or from another dependency. */
export function raiseResolvedTools(context: BuildContext, resolved: readonly Module[]): void {
  for (const module of resolved.filter(hasCode)) {
    for (const { name, version, scope } of module.resolved.filter((each) => canBeOverridden(each.name))) {
      const needed = raiseForJdk(LIBRARY_FLOORS, context, name, version);
      if (needed) override(context, module, name, scope, needed);
    }
  }
}
