import type { Declaration } from "../build/build-files.ts";
import type { Module } from "../build/module.ts";
import type { Source } from "../edit/workspace.ts";
import { compareVersions, lineOf } from "../version.ts";
import type { BuildContext, Release } from "./context.ts";

/** Whether the release is on that Boot line, such as `3.2`, or a later one. */
export function reaches({ boot }: Release, line: string): boolean {
  return boot !== undefined && compareVersions(lineOf(boot), line) >= 0;
}

/** Whether the upgrade starts on a Boot below that line, and ends on it or a later one. */
export function crosses({ from, to }: Pick<BuildContext, "from" | "to">, line: string): boolean {
  return from.boot !== undefined && !reaches(from, line) && reaches(to, line);
}

/** Whether the version is older than `floor`. False for a property or a range. */
export function isBelow(version: string | undefined, floor: string): boolean {
  return version !== undefined && /^\d/.test(version) && compareVersions(version, floor) < 0;
}

/** Whether the module had this `group:artifact` before the upgrade, directly or not. */
export function had({ resolved, dependencies }: Module, name: string): boolean {
  return [...resolved, ...dependencies].some((each) => each.name === name);
}

/** Whether `part` is the module itself, or one that it depends on. */
export function isPartOf(module: Module, part: Module): boolean {
  return part.name === module.name || had(module, part.name);
}

/** Picks the main files of the application, and of the modules that it depends on. */
export function isMainOf(application: Module): (source: Source) => boolean {
  return ({ module, scope }) => scope === "main" && isPartOf(application, module);
}

/** Whether the modules had WebFlux and no Spring MVC. With both, Boot chooses Spring MVC. */
export function isReactive(modules: readonly Module[]): boolean {
  const has = (name: string): boolean => modules.some((module) => had(module, `org.springframework:${name}`));
  return has("spring-webflux") && !has("spring-webmvc");
}

/** The modules whose main code starts a Boot application. */
export function applicationsOf({ sources, modules }: BuildContext): Module[] {
  const starts = sources.mentioning(
    /^\s*@(SpringBootApplication|EnableAutoConfiguration)\b|\bSpringApplication\.run\b|\brunApplication</m,
  );
  return modules.filter(({ name }) => starts.some(({ module, scope }) => scope === "main" && module.name === name));
}

export function isDependency(name: string): (declaration: Declaration) => boolean {
  return (declaration) => declaration.kind === "dependency" && declaration.name === name;
}

/** The version that the new parent or BOMs give a dependency. */
export function managedVersionOf({ managedAfter }: BuildContext, name: string): string | undefined {
  return managedAfter.dependencies.find((each) => each.name === name)?.version;
}

export function isManaged(context: BuildContext, name: string): boolean {
  return managedVersionOf(context, name) !== undefined;
}
