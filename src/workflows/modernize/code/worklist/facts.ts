import type { Assessed } from "../../../../jvm/assessed.ts";
import type { BuildFiles, Declaration } from "../../../../jvm/build/build-files.ts";
import type { BuildTool } from "../../../../jvm/build/build-tool.ts";
import type { Catalog } from "../../../../jvm/build/catalog.ts";
import type { Module, Releases } from "../../../../jvm/build/module.ts";
import type { ModernizeSettings } from "../../settings.ts";
import type { Scan } from "../../tasks/vulnerabilities.ts";
import type { WorklistRow } from "./worklist.ts";

/** A version that is not a range and contains no property. */
export const PLAIN_VERSION = /^\d[\w.+-]*$/;

/** What the worklist is planned from. */
export interface WorklistFacts {
  tool: BuildTool;
  buildFiles: BuildFiles;
  modules: readonly Module[];
  catalog: Catalog;
  releases: Assessed<Releases>;
  scan: Assessed<Scan>;
  settings: Pick<ModernizeSettings, "MODERNIZATION_IGNORE" | "MODERNIZATION_CODING_MAX_BUMPS">;
  /** The texts from `mentionsOf` that occur in a file other than a build file. */
  mentions: readonly string[];
}

/** The property that a declaration's version is written in, if any. */
export function propertyOf({ versionSource }: Declaration): string | undefined {
  return versionSource?.property;
}

/**
 * The texts by which a resource can use this version: a WebJar's path, or a filtered property. A build does not notice
 * when these break.
 */
export function mentionsOf(declaration: Declaration): { path: string; property: string[] } {
  const property = propertyOf(declaration);
  const path = `webjars/${declaration.name.split(":")[1]}/${declaration.version}/`;
  return { path, property: property ? [`\${${property}}`, `@${property}@`] : [] };
}

export function newRow(
  fields: Pick<WorklistRow, "stage" | "edit_kind" | "edit_pom" | "locator" | "current_version"> & Partial<WorklistRow>,
): WorklistRow {
  return {
    action: fields.stage === "C" ? "drop" : "bump",
    target_version: "",
    status: "pending",
    commit: "",
    note: "",
    unit: fields.locator,
    artifacts: [fields.locator],
    fallbacks: [],
    ...fields,
  };
}
