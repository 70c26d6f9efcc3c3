/** Compares the recordings of an old and a new version. Pure. */

import { type BehaviourComparison, type Difference, type PartChange, placeOf } from "./comparison.ts";
import { gradeOf } from "./grade.ts";
import { shapeOf } from "./normalise.ts";
import { LAUNCH_PREFIX, type Observation, type Probe, type Recording, uncalledRoutes } from "./observation.ts";

/** These probes list what a service has, so a thing that only the old side has was lost. The others need an input. */
const INVENTORIES: readonly Probe[] = ["operations", "schema", "package"];

/** Several contexts can see the same thing. Where they see it differently, each version gets a key of its own. */
function byKey(recording: Recording): Map<string, Observation> {
  const versions = new Map<string, Map<string, Observation>>();
  for (const each of recording) {
    const key = placeOf(each);
    versions.set(key, (versions.get(key) ?? new Map()).set(JSON.stringify([each.parts, each.notCompared]), each));
  }
  return new Map(
    [...versions].flatMap(([key, seen]) =>
      [...seen].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each], index) => [`${key} ${index}`, each] as const),
    ),
  );
}

type Values = readonly (string | undefined)[];

function only(values: Values): { value: string | undefined } | undefined {
  return values.every((each) => each === values[0]) ? { value: values[0] } : undefined;
}

/** The pieces of a page or a text that every run of one side has, and no run of the other. */
function piecesOnlyIn(these: Values, those: Values): string {
  const piecesOf = (value = ""): string[] => value.split(/(?=<)|\n/);
  const [own, other] = [these.map((each) => new Set(piecesOf(each))), new Set(those.flatMap(piecesOf))];
  return piecesOf(these[0])
    .filter((piece) => own.every((run) => run.has(piece)) && !other.has(piece))
    .join("");
}

/** A value that varies between runs of the same code is noise. Then only its shape, or the rest of its page, counts. */
function changeOf(part: string, before: Values, after: Values): PartChange | undefined {
  const [old, now] = [only(before), only(after)];
  if (old && now) return old.value === now.value ? undefined : { part, before: old.value, after: now.value };
  if (before.some((value) => after.includes(value))) return undefined;
  if (part === "body" && before.every((value) => /<|\n/.test(value ?? ""))) {
    const lost = piecesOnlyIn(before, after);
    return lost ? { part, before: lost, after: piecesOnlyIn(after, before), varies: true } : undefined;
  }
  const [oldShape, newShape] = [before, after].map((values) => only(values.map((value) => value && shapeOf(value))));
  return oldShape && newShape && oldShape.value !== newShape.value
    ? { part, before: before[0], after: after[0], varies: true }
    : undefined;
}

/** These parts say how an answer came about, and are no part of it. */
const CIRCUMSTANCES = ["reached", "standInMapper"];

/** The parts that can be compared. When a request was stopped before its handler, we know only that it got there. */
function comparableParts(old: readonly Observation[], now: readonly Observation[]): string[] {
  const all = [...old, ...now];
  if (all.some(({ parts }) => parts.stopped)) {
    return all.every(({ parts }) => parts.reached === "true") ? [] : ["reached", "status"];
  }
  const names = new Set(all.flatMap(({ parts }) => Object.keys(parts)));
  const hasNoBody = all.some(({ notCompared }) => notCompared);
  return [...names].filter((name) => !CIRCUMSTANCES.includes(name) && !(hasNoBody && name.startsWith("body")));
}

/** When `body.owner` is gone or has become a number, there is no need to list `body.owner.name` too. */
function outermost(changes: readonly PartChange[]): PartChange[] {
  const replaced = new Set(
    changes
      .filter(({ before, after }) => !(before?.startsWith("a list") && after?.startsWith("a list")))
      .map(({ part }) => part),
  );
  return changes.filter(
    ({ part }) => ![...part.matchAll(/[.[]/g)].some(({ index }) => replaced.has(part.slice(0, index))),
  );
}

function differenceOf(
  old: readonly [Observation, ...Observation[]],
  now: readonly Observation[],
): Difference | undefined {
  const valuesOf = (runs: readonly Observation[], part: string): Values =>
    runs.length === 0 ? [undefined] : runs.map(({ parts }) => parts[part]);
  const changed = comparableParts(old, now).flatMap(
    (part) => changeOf(part, valuesOf(old, part), valuesOf(now, part)) ?? [],
  );
  const graded = outermost(changed).map((change) => ({ ...change, grade: gradeOf(change, old[0], now[0]) }));
  const rank = ({ grade, part }: (typeof graded)[number]): number =>
    (grade === "breaking" ? 0 : 2) + (part === "status" ? 0 : 1);
  const changes = graded.sort((a, b) => rank(a) - rank(b));
  const { probe, module, subject, route, test, request } = old[0];
  return changes[0] && { grade: changes[0].grade, probe, module, subject, route, test, request, changes };
}

/** The method and path of a request, without the segments that may be ids. */
function targetOf({ request = "" }: Observation): string {
  const [method, path = ""] = request.split(/[ ?;]/);
  return `${method} ${path.replace(/[^/]*\d[^/]*/g, "")}`;
}

/** Why the observations of one subject cannot be compared. `runs` counts each side's builds. */
function mismatchOf(
  old: readonly [Observation, ...Observation[]],
  now: readonly Observation[],
  runs: readonly [old: number, now: number],
): string | undefined {
  if (old.length < runs[0] || (now.length > 0 && now.length < runs[1])) return "it is there in some runs only";
  if (now.length === 0) return INVENTORIES.includes(old[0].probe) ? undefined : "only the old version has it";
  return now.every((each) => targetOf(each) === targetOf(old[0])) ? undefined : "its test now sends another request";
}

function probeFailure({
  probe,
  module,
  notCompared,
}: Pick<Observation, "probe" | "module" | "notCompared">): Difference {
  const changes = [{ grade: "breaking", part: "recording", before: "works", after: notCompared } as const];
  return { grade: "breaking", probe, module, subject: `the ${probe} probe`, changes };
}

/** A probe that worked on the old side and fails on the new one must not pass for "the same". */
function newFailures(before: readonly Recording[], after: readonly Recording[]): Difference[] {
  const failures = (recording: Recording): Observation[] =>
    recording.filter(({ subject, notCompared }) => subject === "" && notCompared);
  const failsIn = (recording: Recording, { probe, module }: Observation): boolean =>
    failures(recording).some((each) => each.probe === probe && each.module === module);
  return [...byKey(failures(after[0] ?? [])).values()]
    .filter((each) => after.every((run) => failsIn(run, each)) && !before.some((run) => failsIn(run, each)))
    .map(probeFailure);
}

/** These probes need an input, so one thing that is missing is only "not compared". All of them missing is a failure. */
const NEED_INPUT: readonly Probe[] = ["traffic", "variations", "json-types"];

/** A probe that is among the `failures` already is not listed again. */
function blindProbes(
  before: readonly Recording[],
  after: readonly Recording[],
  failures: readonly Difference[],
): Difference[] {
  const modulesOf = (recording: Recording, probe: Probe): Set<string> =>
    new Set(recording.flatMap((each) => (each.probe === probe && hasValues(each) ? each.module : [])));
  return NEED_INPUT.flatMap((probe) => {
    const [old, now] = [before.map((run) => modulesOf(run, probe)), after.map((run) => modulesOf(run, probe))];
    const hasFailed = failures.some((each) => each.probe === probe);
    return [...(old[0] ?? [])]
      .filter((module) => !hasFailed && old.every((run) => run.has(module)) && !now.some((run) => run.has(module)))
      .map((module) => probeFailure({ probe, module, notCompared: "sees nothing" }));
  });
}

type Run = ReadonlyMap<string, Observation>;

/** Where the contexts once agreed on a thing and now see it in more ways, each further way has no old side of its own. */
function furtherVersions(oldRuns: readonly Run[], newRuns: readonly Run[]): Difference[] {
  const lastVersions = oldRuns.map((run) => new Map([...run.values()].map((each) => [placeOf(each), each])));
  return [...(newRuns[0] ?? [])].flatMap(([key, further]) => {
    const [first, ...others] = lastVersions.flatMap((run) => run.get(placeOf(further)) ?? []);
    if (!first || oldRuns.some((run) => run.has(key))) return [];
    const [old, now] = [[first, ...others] as const, newRuns.flatMap((run) => run.get(key) ?? [])];
    const isComparable = !mismatchOf(old, now, [oldRuns.length, newRuns.length]) && [...old, ...now].every(hasValues);
    return (isComparable && differenceOf(old, now)) || [];
  });
}

/** The `notCompared` reasons that mean the answer itself has changed. The others lie in the tests or their timing. */
const NO_LONGER_READ = /^(there was no answer|the request could not be sent|the body is binary)/;

/** An answer that every old run gave, and that in every new run hangs, fails or is no longer text. */
function lostAnswer(
  old: readonly [Observation, ...Observation[]],
  now: readonly Observation[],
): Difference | undefined {
  const isLost =
    old.every(({ notCompared }) => !notCompared) &&
    now.every(({ notCompared = "" }) => NO_LONGER_READ.test(notCompared));
  if (!isLost || !now[0]) return undefined;
  const { probe, module, subject, route, test, request } = old[0];
  const changes = [{ grade: "breaking", part: "answer", before: "can be read", after: now[0].notCompared } as const];
  return { grade: "breaking", probe, module, subject, route, test, request, changes };
}

/** An answer whose body was not recorded still has a status and headers. */
function hasValues({ notCompared, parts }: Observation): boolean {
  return !notCompared || parts.status !== undefined;
}

/** Each side has one recording for each time that it was run. A second run lets noise be told from change. */
export function compareRecordings(before: readonly Recording[], after: readonly Recording[]): BehaviourComparison {
  const [oldRuns, newRuns] = [before.map(byKey), after.map(byKey)];
  const failures = newFailures(before, after);
  const result: BehaviourComparison = {
    compared: {},
    differences: [...failures, ...blindProbes(before, after, failures)],
    notCompared: [],
    uncalledRoutes: uncalledRoutes(before[0] ?? []),
  };
  for (const [key, first] of oldRuns[0] ?? []) {
    const { probe, module, subject } = first;
    const old = [first, ...oldRuns.slice(1).flatMap((run) => run.get(key) ?? [])] as const;
    const now = newRuns.flatMap((run) => run.get(key) ?? []);
    const mismatch = mismatchOf(old, now, [oldRuns.length, newRuns.length]);
    const reason = [...old, ...now].find(({ notCompared }) => notCompared)?.notCompared ?? mismatch;
    if (reason) result.notCompared.push({ probe, module, subject, reason });
    else if (now.length > 0 && probe !== "contexts") result.compared[probe] = (result.compared[probe] ?? 0) + 1;
    const difference = !mismatch && [...old, ...now].every(hasValues) ? differenceOf(old, now) : undefined;
    const found = (!mismatch && difference?.grade !== "breaking" && lostAnswer(old, now)) || difference;
    if (found) result.differences.push(found);
  }
  result.differences.push(...furtherVersions(oldRuns, newRuns));
  for (const [key, each] of newRuns[0] ?? []) {
    // A new Dockerfile or script has no old side, and can still fail.
    const isNewLaunchFile = each.subject.startsWith(LAUNCH_PREFIX) && !oldRuns[0]?.has(key);
    const difference = isNewLaunchFile ? differenceOf([{ ...each, parts: {} }], [each]) : undefined;
    if (difference) result.differences.push(difference);
  }
  return result;
}
