import { compareVersions, lineOf } from "../../../jvm/version.ts";
import type { Declaration } from "../../../maven/declarations.ts";
import type { Module } from "../../../maven/effective-pom.ts";
import type { Site } from "../../../maven/pom.ts";
import { lineAt } from "../../../system/splice.ts";
import type { BuildContext, Editors, Release } from "./context.ts";

/** Whether the release is on that Boot line, such as `3.2`, or a later one. */
export function reaches({ boot }: Release, line: string): boolean {
  return boot !== undefined && compareVersions(lineOf(boot), line) >= 0;
}

/** A property or a range is never below anything. */
export function isBelow(version: string | undefined, floor: string): boolean {
  return version !== undefined && /^\d/.test(version) && compareVersions(version, floor) < 0;
}

/** Whether the module had this `group:artifact` before the upgrade, directly or not. */
export function had({ resolved, dependencies }: Module, name: string): boolean {
  return [...resolved, ...dependencies].some((each) => each.name === name);
}

/** Whether `part` is the module itself, or one that it depends on. */
export function isPartOf(module: Module, part: Module): boolean {
  return part.pom === module.pom || had(module, part.name);
}

/** The modules whose main code starts a Boot application. */
export function applicationsOf({ java, modules }: BuildContext): Module[] {
  const starts = java.mentioning(/^\s*@(SpringBootApplication|EnableAutoConfiguration)\b|\bSpringApplication\.run\(/m);
  return modules.filter(({ pom }) => starts.some(({ module, scope }) => scope === "main" && module.pom === pom));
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

export function reportInPom({ workspace }: Editors, { pom, element }: Site, message: string, link?: string): void {
  workspace.report({ file: pom.path, line: lineAt(pom.bytes, element.start), message, ...(link && { link }) });
}
