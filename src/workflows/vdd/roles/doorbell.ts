/**
 * Parses and writes Doorbells, and recognises the three ways in which a turn can end. Only a Doorbell's fields are
 * kept, never its text. Pure.
 */

import { type Counts, countsPhrase } from "../files/findings.ts";
import { CODE_REVIEW, FIXES, PLAN_REVIEW, SPEC, TICKETS, trackerOf } from "../files/paths.ts";
import { withoutMarkup } from "../files/text.ts";

export const LOOP_ROLES = ["Planner", "Plan-Reviewer", "Coder", "Code-Reviewer"] as const;
export type LoopRole = (typeof LOOP_ROLES)[number];

export interface Doorbell {
  role: LoopRole;
  /** The file that the role named. It is checked, and never passed on. */
  file: string;
  round: number;
  isSignedOff: boolean;
  counts?: Counts | undefined;
}

export type TurnEnding =
  { kind: "doorbell"; doorbell: Doorbell } | { kind: "question" | "blocked"; text: string } | { kind: "unmatched" };

const DOORBELL =
  /VDD (Planner|Plan-Reviewer|Coder|Code-Reviewer): +(\S{1,300}) +(ready|written|signed off), +round +(\d{1,4})\b(?:: +(\d{1,4}) blockers?, +(\d{1,4}) majors?, +(\d{1,4}) minors?)?/i;
const PREFIX = /^[\s>*_`#-]*(QUESTION|BLOCKED)(?:\*\*|__|`)?:(?:\*\*|__|`(?=\s))?\s*/;
const NONE = /^\(?(none|nothing|no|n\/a|-)\)?\.?$/i;

export function fileOf(role: LoopRole, slug: string): string {
  return { Planner: trackerOf(slug), "Plan-Reviewer": PLAN_REVIEW, Coder: FIXES, "Code-Reviewer": CODE_REVIEW }[role];
}

export function parseDoorbell(line: string): Doorbell | undefined {
  const [, name = "", file = "", verb = "", round, blocker, major, minor] = DOORBELL.exec(withoutMarkup(line)) ?? [];
  const role = LOOP_ROLES.find((each) => each.toLowerCase() === name.toLowerCase());
  const counts =
    blocker === undefined ? undefined : { blocker: Number(blocker), major: Number(major), minor: Number(minor) };
  return role && { role, file, round: Number(round), isSignedOff: /signed/i.test(verb), counts };
}

/** The line that the next role gets. It is built only from the role's name, the loop's slug and numbers. */
export function doorbellLine({ role, round, isSignedOff, counts }: Omit<Doorbell, "file">, slug: string): string {
  const start = `VDD ${role}: ${fileOf(role, slug)}`;
  if (role === "Planner") return `${start} ready, round ${round}. Read ${SPEC} and ${TICKETS}/.`;
  if (isSignedOff) return `${start} SIGNED OFF, round ${round}.`;
  return `${start} written, round ${round}${counts ? `: ${countsPhrase(counts)}` : ""}. Read it.`;
}

/**
 * A role that asks or is blocked has not finished, so a Doorbell in the same message is only a quotation. The exception
 * is a role that fills in every shape, as in "QUESTION: none".
 */
export function parseTurnEnding(message: string, role: LoopRole): TurnEnding {
  const lines = message.split(/\r\n|\r|\n/);
  const all = lines.flatMap((line) => parseDoorbell(line) ?? []);
  const isEmpty = (line: string): boolean => all.length > 0 && NONE.test(withoutMarkup(line.replace(PREFIX, "")));
  const asked = lines.findIndex((line) => PREFIX.test(line) && !isEmpty(line));
  const rest = asked < 0 ? "" : lines.slice(asked).join("\n");
  const text = rest.replace(PREFIX, "").trim();
  if (text) return { kind: PREFIX.exec(rest)?.[1] === "QUESTION" ? "question" : "blocked", text };
  const doorbell = all.findLast((each) => each.role === role) ?? all.at(-1);
  return doorbell ? { kind: "doorbell", doorbell } : { kind: "unmatched" };
}
