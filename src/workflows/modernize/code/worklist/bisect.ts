/** Finds out which units of a batch can be applied with the build staying green. `attempt` runs the builds. */

import { artifactOf } from "../../../../jvm/coordinates.ts";
import { majorOf } from "../../../../jvm/version.ts";
import { keepsVersion, type Unit, type WorklistRow } from "./worklist.ts";

interface Red {
  reason: string;
  /** Something could not be downloaded, which says nothing about the change itself. */
  download: boolean;
}

/** Verifies the project with these rows applied. `isLast` is true when a green result would end the search. */
type Attempt = (rows: readonly WorklistRow[], isLast: boolean) => Promise<Red | undefined>;

const MAX_DOWNLOAD_TRIES = 3;

function isMajor({ current_version, target_version }: WorklistRow): boolean {
  return majorOf(target_version) !== majorOf(current_version);
}

/**
 * The version to try next: after a failed download the next older one, after a red build the newest of the current
 * major.
 */
function fallbackOf(unit: Unit, red: Red, tries: number): string | undefined {
  const [row] = unit;
  if (!row) return undefined;
  if (red.download && tries < MAX_DOWNLOAD_TRIES) return row.fallbacks[0];
  const major = majorOf(row.current_version);
  return majorOf(row.target_version) === major
    ? undefined
    : row.fallbacks.find((version) => majorOf(version) === major);
}

/**
 * Splits the units in two. Those that change no version go first, since they need no build. If the error names a bumped
 * artifact, its unit is split off. Otherwise they are halved.
 */
function split(units: readonly Unit[], red: Red): [Unit[], Unit[]] {
  const isIdle = (unit: Unit): boolean => unit.every(keepsVersion);
  const isNamed = (unit: Unit): boolean =>
    unit.some(({ artifacts, target_version }) =>
      artifacts.some((name) =>
        ["", "jar:", "pom:"].some((type) => red.reason.includes(`${artifactOf(name)}:${type}${target_version}`)),
      ),
    );
  for (const goesFirst of [isIdle, isNamed]) {
    const first = units.filter(goesFirst);
    if (first.length > 0 && first.length < units.length) return [first, units.filter((unit) => !first.includes(unit))];
  }
  const half = Math.ceil(units.length / 2);
  return [units.slice(0, half), units.slice(half)];
}

/**
 * Sets the status of every row. All rows that it returns as `applied` were verified together.
 */
export async function bisect(batch: readonly Unit[], attempt: Attempt): Promise<WorklistRow[]> {
  const applied: WorklistRow[] = [];
  const refused: WorklistRow[] = [];
  const settle = async (units: readonly Unit[], isLast: boolean, tries = 1): Promise<void> => {
    const rows = units.flat();
    const red = await attempt([...applied, ...rows], isLast);
    if (!red) {
      applied.push(...rows.map((row): WorklistRow => ({ ...row, status: "applied" })));
    } else if (units.length > 1) {
      const [first, second] = split(units, red);
      await settle(first, false);
      await settle(second, isLast);
    } else {
      const noted = rows.map((row) => ({
        ...row,
        refused_major: row.refused_major ?? (!red.download && isMajor(row) ? row.target_version : undefined),
        note: [tries > 1 && row.note, `${row.target_version}: ${red.reason}`].filter(Boolean).join(" | "),
      }));
      const version = fallbackOf(rows, red, tries);
      if (version) {
        const older = noted.map((row) => ({
          ...row,
          target_version: version,
          fallbacks: row.fallbacks.slice(row.fallbacks.indexOf(version) + 1),
        }));
        await settle([older], isLast, tries + 1);
      } else
        refused.push(...noted.map((row): WorklistRow => ({ ...row, status: red.download ? "deferred" : "failed" })));
    }
  };
  await settle(batch, true);
  return [...applied, ...refused];
}
