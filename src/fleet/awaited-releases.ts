/** Says which repositories wait for a release of another's artifact. Pure. */

import type { RepositoryStatus } from "./repository-status.ts";

interface AwaitedRelease {
  artifact: string;
  /** The repository of the fleet that builds it, if one does. */
  built_by: string | undefined;
  repositories: string[];
}

export function awaitedReleases(rows: readonly RepositoryStatus[]): AwaitedRelease[] {
  const waiting = rows.filter(({ standing }) => standing === "waiting");
  return [...new Set(waiting.flatMap(({ waitsFor }) => waitsFor ?? []))].map((artifact) => ({
    artifact,
    built_by: rows.find(({ builds }) => builds?.includes(artifact))?.id,
    repositories: waiting.filter(({ waitsFor }) => waitsFor === artifact).map(({ id }) => id),
  }));
}
