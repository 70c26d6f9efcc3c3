/** Finds the release of a company's parent or BOM that brings a wanted Spring Boot. */

import * as z from "zod/mini";
import type { BuildRunner } from "../jvm/build/build-runner.ts";
import type { Catalog } from "../jvm/build/catalog.ts";
import { BuildError } from "../jvm/build/failure.ts";
import type { RemoteRepository } from "../jvm/build/module.ts";
import { BOOT_CORE } from "../jvm/stack.ts";
import { compareVersions, lineOf } from "../jvm/version.ts";

/** One release of a parent or BOM from outside the repository, and the Boot that it brings. */
export const PlatformRelease = z.object({
  kind: z.enum(["parent", "bom"]),
  name: z.string(),
  version: z.string(),
  boot: z.string(),
});
export type PlatformRelease = z.infer<typeof PlatformRelease>;

type Platform = Omit<PlatformRelease, "boot">;

/** Gives nothing for a release that brings no Boot, or that cannot be downloaded. */
export type ReadRelease = (platform: Platform) => Promise<PlatformRelease | undefined>;

/** Each answer costs one start of the build tool, and is cached for the day. */
export function releaseReader(
  runner: BuildRunner,
  repositories: readonly RemoteRepository[],
  cacheDir: string,
): ReadRelease {
  let starts = 0;
  return async ({ kind, name, version }) => {
    const query =
      kind === "parent" ? { parent: { name, version }, boms: [] } : { parent: undefined, boms: [{ name, version }] };
    try {
      const { dependencies } = await runner.managedBy(`platform-${++starts}`, { ...query, repositories }, cacheDir);
      const boot = dependencies.find((each) => each.name === BOOT_CORE)?.version;
      return boot === undefined ? undefined : { kind, name, version, boot };
    } catch (error) {
      if (error instanceof BuildError && error.failure.kind === "download") return undefined;
      throw error;
    }
  };
}

/** The parents and BOMs that set Boot's version. Of several in one build file, the first decides. */
export async function bootPlatforms(catalog: Catalog, read: ReadRelease): Promise<PlatformRelease[]> {
  const found = new Map<string, PlatformRelease>();
  for (const { parent, boms, management } of catalog) {
    const boot = management.dependencies.find(({ name }) => name === BOOT_CORE)?.version;
    const candidates: Platform[] = [
      ...(parent ? [{ kind: "parent", ...parent } as const] : []),
      ...boms.map((bom) => ({ kind: "bom", ...bom }) as const),
    ];
    for (const candidate of boot ? candidates : []) {
      const release = boot && candidates.length === 1 ? { ...candidate, boot } : await read(candidate);
      if (release?.boot !== boot || !release) continue;
      found.set(release.name, release);
      break;
    }
  }
  return [...found.values()];
}

/** Negative when `boot` is below what is wanted, which is a line or an exact version. */
export function againstWanted(boot: string, wanted: string): number {
  return compareVersions(lineOf(wanted) === wanted ? lineOf(boot) : boot, wanted);
}

/**
 * The newest of `versions` whose Boot is not above `most`, or `current` if there is none. They are in falling order,
 * and a later release never brings an older Boot, so the search halves them. It tries the newest first.
 */
export async function newestUpTo(
  current: PlatformRelease,
  versions: readonly string[],
  most: string | undefined,
  read: ReadRelease,
): Promise<PlatformRelease> {
  let best = current;
  let left = [...versions];
  for (let at = 0; left.length > 0; at = Math.floor(left.length / 2)) {
    const release = await read({ ...current, version: left[at] ?? "" });
    if (!release) left.splice(at, 1);
    else if (most !== undefined && againstWanted(release.boot, most) > 0) left = left.slice(at + 1);
    else [best, left] = [release, left.slice(0, at)];
  }
  return best;
}
