/** Decides whether a record affects a version. It follows the OSV schema's algorithm, with Maven's version order. */

import { compareVersions } from "../jvm/version.ts";
import { type Affected, mavenName, type OsvRecord, type RangeEvent } from "./record.ts";
import type { PackageVersion } from "./scan.ts";

interface Boundary {
  version: string;
  opens: boolean;
}

function entriesFor(record: OsvRecord, name: string): Affected[] {
  return (record.affected ?? []).filter((entry) => mavenName(entry) === name);
}

/** Git ranges hold commits, which say nothing about a version. */
function versionRanges(entry: Affected): RangeEvent[][] {
  return (entry.ranges ?? [])
    .filter(({ type }) => type === "ECOSYSTEM" || type === "SEMVER")
    .map(({ events }) => events);
}

function isBeforeLimits(version: string, events: readonly RangeEvent[]): boolean {
  const limits = events.flatMap((event) => ("limit" in event ? [event.limit] : []));
  return limits.length === 0 || limits.some((limit) => limit.includes("*") || compareVersions(version, limit) < 0);
}

/** `introduced: "0"` is before every version, even `0-alpha`, which Maven puts below 0. */
function isOrigin({ version, opens }: Boundary): boolean {
  return opens && version === "0";
}

function compareBoundaries(a: Boundary, b: Boundary): number {
  return Number(isOrigin(b)) - Number(isOrigin(a)) || compareVersions(a.version, b.version);
}

function boundariesPassed(version: string, events: readonly RangeEvent[]): Boundary[] {
  return events.flatMap((event): Boundary[] => {
    if ("introduced" in event) {
      const boundary = { version: event.introduced, opens: true };
      return isOrigin(boundary) || compareVersions(version, event.introduced) >= 0 ? [boundary] : [];
    }
    if ("fixed" in event && compareVersions(version, event.fixed) >= 0) {
      return [{ version: event.fixed, opens: false }];
    }
    if ("last_affected" in event && compareVersions(version, event.last_affected) > 0) {
      return [{ version: event.last_affected, opens: false }];
    }
    return [];
  });
}

function isInRange(version: string, events: readonly RangeEvent[]): boolean {
  const passed = boundariesPassed(version, events);
  // The schema does not say what a start and an end at the same version mean. Either they join two affected spans, or
  // they form a span that lies wholly below our version. In both cases they cancel out.
  const decisive = passed.filter((a) => !passed.some((b) => a.opens !== b.opens && compareBoundaries(a, b) === 0));
  return isBeforeLimits(version, events) && decisive.sort(compareBoundaries).at(-1)?.opens === true;
}

export function affects(record: OsvRecord, { name, version }: PackageVersion): boolean {
  return entriesFor(record, name).some(
    (entry) =>
      entry.versions?.some((listed) => compareVersions(listed, version) === 0) ||
      versionRanges(entry).some((events) => isInRange(version, events)),
  );
}

/**
 * The lowest fixed version above the one in use. A fix is skipped if another range of these records still affects it.
 */
export function lowestFix(records: readonly OsvRecord[], { name, version }: PackageVersion): string | undefined {
  return records
    .flatMap((record) => entriesFor(record, name).flatMap(versionRanges).flat())
    .flatMap((event) => ("fixed" in event && compareVersions(event.fixed, version) > 0 ? [event.fixed] : []))
    .sort(compareVersions)
    .find((fix) => !records.some((record) => affects(record, { name, version: fix })));
}
