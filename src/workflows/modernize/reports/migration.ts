/** A migration's changes and findings, as parts of a report. Pure. */

import type { Change, Finding } from "../../../jvm/edit/change.ts";
import { link, mono, place, prose, table } from "../../../system/markdown.ts";

export function findingLine({ file, line, message, link: source }: Finding): string {
  return `${place(file, line)}: ${prose(message)}${source ? ` (${link("source", decodeURI(source))})` : ""}`;
}

export function changesByFile(changes: readonly Change[]): string {
  const byFile = new Map<string, Set<string>>();
  for (const { file, summary } of changes) byFile.set(file, (byFile.get(file) ?? new Set<string>()).add(summary));
  return table(
    ["File", "Changes"],
    [...byFile].map(([file, summaries]) => [mono(file), [...summaries].map(prose).join("; ")]),
  );
}

export function changesWithEvidence(changes: readonly Change[]): string {
  return table(
    ["Where", "Change", "Evidence"],
    changes.map(({ file, line, summary, evidence }) => [place(file, line), prose(summary), prose(evidence)]),
  );
}
