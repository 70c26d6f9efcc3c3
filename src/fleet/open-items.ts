/** Groups the equal items of a fleet's open questions, so that a person decides each once. Pure. */

import type { RepositoryStatus } from "./repository-status.ts";

interface OpenItem {
  id: string;
  title: string;
  repositories: string[];
}

/** The most common first. */
export function openItems(rows: readonly RepositoryStatus[]): OpenItem[] {
  const groups = new Map<string, OpenItem>();
  for (const row of rows) {
    for (const { id, title } of row.items ?? []) {
      const group = groups.get(id) ?? { id, title, repositories: [] };
      group.repositories.push(row.id);
      groups.set(id, group);
    }
  }
  return [...groups.values()].sort((a, b) => b.repositories.length - a.repositories.length);
}
