import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Releases, RemoteRepository } from "../../jvm/build/module.ts";
import { artifactOf, groupOf } from "../../jvm/coordinates.ts";
import { parseXml, select } from "../../jvm/xml.ts";
import { readBytes } from "../../system/splice.ts";
import type { Maven } from "./maven.ts";
import { HELP_PLUGIN, VERSIONS_PLUGIN } from "./plugins.ts";
import { runProbe } from "./probe.ts";

function listedVersions(localRepository: string, name: string): string[] {
  const folder = join(localRepository, ...groupOf(name).split("."), artifactOf(name));
  const versions = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => /^maven-metadata-(?!local\.xml).+\.xml$/.test(file))
    .map((file) => parseXml(readBytes(join(folder, file)), join(folder, file)))
    .flatMap((metadata) => select(metadata, "versioning", "versions", "version").map(({ text }) => text));
  return [...new Set(versions)];
}

/**
 * The versions plugin makes Maven fetch each artifact's metadata from the user's repositories. We read that metadata
 * and not the plugin's report, which names one version only, and often a milestone.
 */
export function listReleases(
  maven: Maven,
  name: string,
  artifacts: readonly string[],
  repositories: readonly RemoteRepository[],
): Promise<Releases> {
  const names = [...new Set(artifacts)];
  return runProbe(
    maven,
    name,
    { repositories, dependencies: names.map((each) => ({ name: each, version: "0" })) },
    (output) => [
      `${VERSIONS_PLUGIN}:display-dependency-updates`,
      `${HELP_PLUGIN}:evaluate`,
      "-Dexpression=settings.localRepository",
      `-Doutput=${output}`,
    ],
    (output) => {
      const localRepository = readFileSync(output, "utf8").trim();
      const listed = names.map((each) => [each, listedVersions(localRepository, each)] as const);
      return Object.fromEntries(listed.filter(([, versions]) => versions.length > 0));
    },
  );
}
