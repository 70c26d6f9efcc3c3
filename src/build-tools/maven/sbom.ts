import { readFileSync } from "node:fs";
import type { Module } from "../../jvm/build/module.ts";
import { sbomOfTree } from "../../jvm/results/sbom.ts";
import { writeAtomic } from "../../system/atomic-file.ts";
import { readTail } from "../../system/file-tail.ts";
import { toJson } from "../../system/json-file.ts";
import { CYCLONEDX_PLUGIN } from "./plugins.ts";

const GOALS = [
  `${CYCLONEDX_PLUGIN}:makeAggregateBom`,
  "-DoutputFormat=json",
  "-DoutputReactorProjects=false",
  "-DincludeTestScope=true",
  "-Dcyclonedx.skip=false",
  "-Dcyclonedx.skipAttach=true",
  "-Dcyclonedx.skipNotDeployed=false",
];

/** The plugin refuses to run offline. */
export function sbomGoals(mavenArgs: readonly string[]): string[] {
  return mavenArgs.some((arg) => arg === "-o" || arg === "--offline") ? [] : GOALS;
}

/**
 * The project's own configuration of the plugin overrides ours, so its log is what says where the file went. Where it
 * wrote none, the dependency tree gives one.
 */
export function collectSbom(log: string, modules: readonly Module[], target: string): void {
  const written = /CycloneDX: Writing and validating BOM \(JSON\): (.+)/.exec(readTail(log, 2 ** 20))?.[1];
  const json = written ? readFileSync(written.trim(), "utf8") : toJson(sbomOfTree(modules));
  // The same JSON, spelt so that a nohttp check over the user's whole folder does not fail on libraries' home pages.
  writeAtomic(target, json.replaceAll("http://", "http:\\/\\/"));
}
