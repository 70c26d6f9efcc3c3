/**
 * Counts a review's open findings. This is the only check that reads below the `Round` line, and it returns only
 * numbers.
 */
import * as z from "zod/mini";
import type { Loop } from "./loop-file.ts";
import { withoutMarkup } from "./text.ts";

export const SEVERITIES = ["blocker", "major", "minor"] as const;

/** Open findings. */
export const Counts = z.object({ blocker: z.int(), major: z.int(), minor: z.int() });
export type Counts = z.infer<typeof Counts>;

const NUMBERED = /^(?:[-|]\s*)?(?:finding\s*)?#?[a-z]?\d+(?:\s*[.):|–—-]\s*|\s+(?=\[?(?:blocker|major|minor)))/i;
const RATED = /\b(blocker|major|minor)[\s\]|]*\(\s*(open|fixed|accepted)\b/i;
const LEADING = /^(?:[-+]\s+)?(?:severity:\s*)?\[?(blocker|major|minor)(?=\s*(?:[(\]:|,.–—-]\W|[(\]:]|$))/i;

/** Removes fenced code blocks. A fence that is never closed counts as ordinary text. */
function withoutCode(lines: readonly string[]): string[] {
  const lastAt = new Map(lines.map((line, index) => [line.trim(), index]));
  let open: string | undefined;
  return lines.filter((line, index) => {
    if (open) {
      if (line.trim() === open) open = undefined;
      return false;
    }
    const [start = "", fence] = /^[ \t]*(`{3,}|~{3,})/.exec(line) ?? [];
    if (fence && !line.includes("`", start.length) && (lastAt.get(fence) ?? 0) > index) open = fence;
    return !open;
  });
}

/**
 * Only a finding's first rating counts, since a later one is part of its text. A numbered finding with a severity and
 * no state is open.
 */
export function countOpenFindings(lines: readonly string[]): Counts {
  const counts = { blocker: 0, major: 0, minor: 0 };
  let isUnrated = false;
  for (const line of withoutCode(lines).map(withoutMarkup)) {
    const isNumbered = NUMBERED.test(line);
    const text = line.replace(NUMBERED, "");
    isUnrated ||= isNumbered;
    const leading = LEADING.exec(text)?.[1];
    const rating = isUnrated || leading ? RATED.exec(text) : null;
    const name = (rating?.[1] ?? (isNumbered ? leading : undefined))?.toLowerCase();
    const severity = SEVERITIES.find((each) => each === name);
    if (!severity) continue;
    isUnrated = false;
    const state = rating?.[2] ?? /\((fixed|accepted)\)/i.exec(text)?.[1] ?? "open";
    if (state.toLowerCase() === "open") counts[severity]++;
  }
  return counts;
}

/** How many of the open findings prevent a sign-off. */
export function blockingCount({ blocker, major, minor }: Counts, minors: Loop["minors"]): number {
  return blocker + major + (minors === "fix" ? minor : 0);
}

export function countsPhrase(counts: Counts): string {
  return SEVERITIES.map((severity) => `${counts[severity]} ${severity}`).join(", ");
}
