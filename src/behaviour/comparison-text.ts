/** Puts a comparison into words. Recorded text is shown as it is, so a front end has to escape it. Pure. */

import { count } from "../system/wording.ts";
import type { VersionComparison } from "./compare-versions.ts";
import type { BehaviourComparison, Difference } from "./differences.ts";
import type { PartChange } from "./grade.ts";
import type { Probe } from "./observation.ts";

const NOUNS: readonly [probe: Probe, one: string, many?: string][] = [
  ["traffic", "exchange"],
  ["variations", "variation"],
  ["routes", "route"],
  ["json-types", "JSON type"],
  ["schema", "entity", "entities"],
  ["operations", "operations item"],
  ["package", "packaging item"],
];
const EXCERPT = 120;
const MAX_CHANGES = 6;

export function breakingOf<T extends Difference>({ differences }: { differences: readonly T[] }): T[] {
  return differences.filter(({ grade }) => grade === "breaking");
}

/** What was seen on both sides, such as "12 exchanges, 3 entities". Empty when it was only test results. */
export function describeCompared({ compared }: BehaviourComparison): string {
  return NOUNS.flatMap(([probe, one, many]) => (compared[probe] ? count(compared[probe], one, many) : [])).join(", ");
}

/** It says "the same" only of what was seen. */
export function describeVerdict(comparison: VersionComparison): string {
  const { uncalledRoutes, notCompared } = comparison;
  const [breaking, seen] = [breakingOf(comparison).length, describeCompared(comparison)];
  const same = comparison.differences.length > 0 ? "No breaking difference" : "The same";
  return [
    breaking > 0 ? `${count(breaking, "breaking difference")}${seen && ` in ${seen}`}.` : `${same} in ${seen}.`,
    uncalledRoutes.length > 0 &&
      `No test calls ${count(uncalledRoutes.length, "route")}, so ${uncalledRoutes.length === 1 ? "its" : "their"} answers were not seen.`,
    notCompared.length > 0 && `${count(notCompared.length, "thing")} could not be compared.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Long values are cut around the place where they start to differ. An unusual space is spelt out. */
export function describeChange({ part, before, after }: PartChange): string {
  let same = 0;
  while (before && after && same < before.length && before[same] === after[same]) same++;
  const start = same > EXCERPT / 2 ? same - EXCERPT / 4 : 0;
  const excerpt = (value: string | undefined): string => {
    if (value === undefined || value === "") return value === undefined ? "(absent)" : "(empty)";
    const cut = `${start > 0 ? "…" : ""}${value.slice(start, start + EXCERPT)}${value.length > start + EXCERPT ? "…" : ""}`;
    return cut.replace(/[^\S ]/g, (space) => `\\u${space.charCodeAt(0).toString(16).padStart(4, "0")}`);
  };
  return `${part === "value" ? "" : `${part}: `}${excerpt(before)} → ${excerpt(after)}`;
}

function differenceLines(difference: VersionComparison["differences"][number]): string[] {
  const { route, subject, request, changes, cause } = difference;
  const [first] = changes;
  // After another status, the headers and the body differ as a matter of course.
  const breaking = first?.part === "status" ? [first] : changes.filter(({ grade }) => grade === "breaking");
  const more = breaking.length - MAX_CHANGES;
  return [
    route ?? subject,
    ...(request ? [`  request: ${request.slice(0, 2 * EXCERPT)}`, `  from: ${subject}`] : []),
    ...breaking.slice(0, MAX_CHANGES).map((change) => `  ${describeChange(change)}`),
    ...(more > 0 ? [`  and ${count(more, "more change")}`] : []),
    ...(cause ? [`  likely cause: ${cause.slice(0, 2 * EXCERPT)}`] : []),
  ];
}

/** One line for each kind, with an example and a count. */
function onceEach(entries: readonly (readonly [kind: string, line: string])[]): string[] {
  const kinds = new Map<string, { line: string; times: number }>();
  for (const [kind, line] of entries)
    kinds.set(kind, { line: kinds.get(kind)?.line ?? line, times: (kinds.get(kind)?.times ?? 0) + 1 });
  return [...kinds.values()].map(
    ({ line, times }) => `  ${line}${times > 1 ? ` (and ${times - 1} more like it)` : ""}`,
  );
}

export function comparisonLines(comparison: VersionComparison): string[] {
  const breaking = breakingOf(comparison);
  // A variation often repeats what its test's own request has already shown.
  const distinct = new Map<string, string[]>();
  for (const each of breaking.toSorted((a, b) => Number(a.probe === "variations") - Number(b.probe === "variations"))) {
    const kind = JSON.stringify([each.route ?? each.subject, each.changes[0]?.part, each.changes[0]?.after]);
    if (!distinct.has(kind)) distinct.set(kind, differenceLines(each));
  }
  const notices = onceEach(
    comparison.differences
      .filter(({ grade }) => grade === "notice")
      .flatMap(({ probe, route, subject, changes }) =>
        changes.map((change) => {
          const kind = `${probe} ${change.part.replace(/\[\d+\]|(?<=^library) .*/g, "")} ${change.after === undefined}`;
          return [kind, `${route ?? subject}: ${describeChange(change)}`] as const;
        }),
      ),
  );
  const notCompared = onceEach(
    comparison.notCompared.map(({ probe, subject, reason }) => [
      `${probe} ${reason}`,
      `${subject || probe}: ${reason}`,
    ]),
  );
  const titled = (title: string, lines: readonly string[]): string[] => (lines.length > 0 ? ["", title, ...lines] : []);
  const repeats = breaking.length - distinct.size;
  return [
    describeVerdict(comparison),
    ...[...distinct.values()].flatMap((lines) => ["", ...lines]),
    ...(repeats > 0 ? ["", `${count(repeats, "other request")} showed the same changes.`] : []),
    ...titled("Notices:", notices),
    ...titled("Not compared:", notCompared),
    ...titled(
      "Routes that no test calls:",
      comparison.uncalledRoutes.map((route) => `  ${route}`),
    ),
  ];
}
