/** Groups equal breaking changes, so that a person reads and decides each kind once. Pure. */

import { sha256 } from "../system/hash.ts";
import { type BehaviourComparison, breakingOf, type Difference, type PartChange } from "./comparison.ts";
import { shapeOf } from "./normalise.ts";
import { LAUNCH_PREFIX } from "./observation.ts";

export interface Kind {
  /** The same change gets the same id in every build, run and project. */
  id: string;
  /** The change as the first of `differences` has it. */
  change: PartChange;
  /** Where it was seen. A test's own request comes before its variations. */
  differences: [Difference, ...Difference[]];
}

const INDEXES = /\[\d+\]/g;

/** After another status, the headers and the body differ as a matter of course. */
export function breakingChanges({ changes }: Difference): PartChange[] {
  const breaking = changes.filter(({ grade }) => grade === "breaking");
  return breaking[0]?.part === "status" ? breaking.slice(0, 1) : breaking;
}

/** What a variation changed in its test's request, such as "with a trailing slash". */
export function variationOf({ probe, subject }: Difference): string | undefined {
  return probe === "variations" ? /, ((?:with|without|sent|up to) .*)$/s.exec(subject)?.[1] : undefined;
}

function isLostSlash(difference: Difference, { part, after }: PartChange): boolean {
  return part === "status" && after === "404" && variationOf(difference) === "with a trailing slash";
}

/**
 * A field with its two values speaks for itself, on any route. A status, or a value that varies, does not: accepting it
 * for one request must not accept it for another. A lost trailing slash is the exception, as one decision for a service.
 */
function scopeOf(difference: Difference, change: PartChange): unknown {
  const { part, varies } = change;
  const { probe, route, subject, changes } = difference;
  if (probe === "package" && !subject.startsWith(LAUNCH_PREFIX)) return probe;
  if (probe !== "traffic" && probe !== "variations") return [probe, subject];
  if (part !== "status" && !varies) return "answer";
  const exception = changes.find((each) => each.part === "thrown")?.after?.split(":")[0];
  return isLostSlash(difference, change) || [route ?? subject, variationOf(difference), exception];
}

function idOf(difference: Difference, change: PartChange): string {
  const values = change.varies ? [] : [isLostSlash(difference, change) || change.before, change.after];
  return sha256(JSON.stringify([scopeOf(difference, change), change.part.replace(INDEXES, "[]"), values])).slice(0, 8);
}

/** Elements of a list count as one change if their old values have the same shape, and their new values do too. */
function distinctChanges(difference: Difference): PartChange[] {
  const byField = new Map<string, PartChange>();
  for (const change of breakingChanges(difference)) {
    const forms = [change.before, change.after].map((value) => value && shapeOf(value));
    const field = JSON.stringify([change.part.replace(INDEXES, "[]"), forms]);
    if (!byField.has(field)) byField.set(field, change);
  }
  return [...byField.values()];
}

/** The kinds of breaking change, except those whose ids are `accepted`. */
export function kindsOf(
  comparison: Pick<BehaviourComparison, "differences">,
  accepted: readonly string[] = [],
): Kind[] {
  const isVariation = ({ probe }: Difference): number => Number(probe === "variations");
  const kinds = new Map<string, Kind>();
  for (const difference of breakingOf(comparison).sort((a, b) => isVariation(a) - isVariation(b))) {
    for (const change of distinctChanges(difference)) {
      const id = idOf(difference, change);
      const known = kinds.get(id);
      if (known) known.differences.push(difference);
      else kinds.set(id, { id, change, differences: [difference] });
    }
  }
  return [...kinds.values()].filter(({ id }) => !accepted.includes(id));
}
