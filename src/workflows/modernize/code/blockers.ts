/** Picks the blocking findings that still hold after a green build. Pure. */

import type { Kind } from "../../../behaviour/kinds.ts";
import { LAUNCH_PREFIX } from "../../../behaviour/observation.ts";
import type { BuildTool, ChangedFile } from "../../../jvm/build/build-tool.ts";
import type { Module } from "../../../jvm/build/module.ts";
import type { Finding } from "../../../jvm/edit/change.ts";
import { sha256 } from "../../../system/hash.ts";
import { testFoldersOf } from "../agent/briefing.ts";
import { isBelow } from "../agent/integrity/changed-files.ts";

export interface Blocker {
  /** Equal findings have the same id in every run. It has the form of a difference's, and is accepted like one. */
  id: string;
  finding: Finding;
}

interface GreenTree {
  tool: Pick<BuildTool, "isBuildFile" | "launchFiles">;
  modules: { before: readonly Module[]; after: readonly Module[] };
  /** What has changed since the migration made its findings. */
  edits: readonly ChangedFile[];
  /** What the comparison found, accepted or not. */
  differences: readonly Kind[];
}

/** A compiler or a generator reads these. Groovy finds most faults only when it runs. */
const CHECKED_BY_BUILD = /\.(java|kt|scala|xjb|xsd)$/;

/** Whether the build would have been red, had the finding still held. For an unknown kind of file, it would not. */
function isRefuted({ file, library, atRunTime }: Finding, { tool, modules }: GreenTree): boolean {
  if (isBelow(file, testFoldersOf(modules.before))) return true;
  if (atRunTime || library) return false;
  return CHECKED_BY_BUILD.test(file) || tool.isBuildFile(file, modules.before) || isBelow(file, tool.launchFiles);
}

/** A name that was never resolved, such as a BOM's, counts as used. Another version may be no better. */
function isStillUsed(library: string, { before, after }: GreenTree["modules"]): boolean {
  const usesIn = (modules: readonly Module[]): Module["resolved"] =>
    modules.flatMap(({ resolved }) => resolved.filter(({ name }) => name === library));
  const uses = usesIn(after);
  return uses.length > 0 ? uses.some(({ scope }) => scope !== "test") : usesIn(before).length === 0;
}

function isStillWritten({ file, line, subject }: Finding, edits: readonly ChangedFile[]): boolean {
  const edit = edits.find(({ path }) => path === file);
  if (!edit) return true;
  if (edit.after === undefined) return false;
  // A formatter may have indented or wrapped the line.
  const squeezed = (text: string): string => text.replace(/\s/g, "");
  const flagged = subject ?? (line ? edit.before?.split("\n")[line - 1] : undefined) ?? "";
  return squeezed(edit.after.replace(/^[ \t]*(#|\/\/).*/gm, "")).includes(squeezed(flagged));
}

/** The comparison tries the JVM options of launch files itself, and asks about those that fail. */
function isFoundByComparison({ file, subject }: Finding, kinds: readonly Kind[]): boolean {
  return kinds.some(
    ({ change, differences }) =>
      subject !== undefined &&
      change.part.endsWith(` ${subject}`) &&
      differences.some((each) => each.subject === `${LAUNCH_PREFIX}${file}`),
  );
}

export function blockersIn(findings: readonly Finding[], tree: GreenTree): Blocker[] {
  return findings
    .filter((each) => each.grade === "blocks" && !isRefuted(each, tree) && !isFoundByComparison(each, tree.differences))
    .filter((each) => (each.library ? isStillUsed(each.library, tree.modules) : isStillWritten(each, tree.edits)))
    .map((finding) => ({ id: sha256(JSON.stringify([finding.file, finding.message])).slice(0, 8), finding }));
}
