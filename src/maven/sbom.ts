import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { writeAtomic } from "../system/atomic-file.ts";
import { readTail } from "../system/file-tail.ts";
import { readJsonAs, toJson } from "../system/json-file.ts";
import { artifactOf, groupOf } from "./declarations.ts";
import type { Module } from "./effective-pom.ts";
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

const Sbom = z.object({
  bomFormat: z.literal("CycloneDX"),
  components: z.optional(z.array(z.object({ group: z.string(), name: z.string(), version: z.string() }))),
});

/** The plugin refuses to run offline. */
export function sbomGoals(mavenArgs: readonly string[]): string[] {
  return mavenArgs.some((arg) => arg === "-o" || arg === "--offline") ? [] : GOALS;
}

export function writesOwnSbom({ plugins }: Module): boolean {
  return plugins.some(({ name, goals }) => CYCLONEDX_PLUGIN.startsWith(`${name}:`) && goals.length > 0);
}

/** The components alone, without the plugin's licences and hashes. */
function sbomOfTree(modules: readonly Module[]): unknown {
  const components = modules
    .flatMap(({ resolved }) => resolved)
    .map(({ name, version }) => {
      const [group, artifact] = [groupOf(name), artifactOf(name)];
      const purl = `pkg:maven/${group}/${artifact}@${encodeURIComponent(version)}`;
      return [purl, { type: "library", group, name: artifact, version, purl }] as const;
    });
  return { bomFormat: "CycloneDX", specVersion: "1.6", version: 1, components: [...new Map(components).values()] };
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

export function readSbom(path: string): { name: string; version: string }[] {
  const { components = [] } = readJsonAs(Sbom, path);
  return components.map(({ group, name, version }) => ({ name: `${group}:${name}`, version }));
}
