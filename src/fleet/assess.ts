/** Assesses each repository of a list, ranks them, and groups what blocks them. */

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ASSESSMENT_COLUMNS, type Assessment, assessmentCells, assessProject, blockingCauses } from "../app/assess.ts";
import { messageOf } from "../system/errors.ts";
import { isFolder } from "../system/folder-entries.ts";
import { inputOf } from "./advance.ts";
import { type AssessedRepository, type BlockerGroup, FLEET_VERDICTS, type FleetAssessment } from "./assessment.ts";
import { clone } from "./clone.ts";
import type { SharedSettings } from "./fleet.ts";
import { largestGroups } from "./groups.ts";
import { type ListEntry, type Member, withoutCredentials } from "./list.ts";
import { pooled } from "./pass.ts";

/** A repository's assessment, or why there is none. */
type Outcome = { member: Member } & (
  | { assessment: Assessment; problem?: undefined }
  | { assessment?: undefined; problem: string }
);

interface FleetAssessOptions {
  settings: SharedSettings;
  jobs: number;
  signal: AbortSignal;
  onAssessed(row: AssessedRepository): void;
}

/**
 * The clone is temporary. `fleet run` never fetches a clone again, so it must not find one from today,
 * and an assessment must not read one from last month.
 */
async function assessEntry({ member, address }: ListEntry, { settings, signal }: FleetAssessOptions): Promise<Outcome> {
  if (member.fault) return { member, problem: member.fault };
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-clone-")));
  const root = join(scratch, member.id);
  try {
    await clone(member, address, root);
    const dir = join(root, member.subfolder);
    if (!isFolder(dir)) return { member, problem: `It has no folder ${member.subfolder}.` };
    const input = inputOf(settings, {});
    return { member, assessment: await assessProject({ dir, settings: input, signal, progress: () => undefined }) };
  } catch (error) {
    return { member, problem: withoutCredentials(messageOf(error)).replaceAll(root, member.id) };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function rowOf({ member: { id, source }, assessment, problem }: Outcome): AssessedRepository {
  if (!assessment)
    return { id, source, verdict: "not assessed", reasons: [problem], cells: ASSESSMENT_COLUMNS.map(() => "") };
  const { verdict, reasons } = assessment;
  return { id, source, verdict, reasons, cells: assessmentCells(assessment), details: assessment };
}

/** By verdict. Within one, those with less to fix, less to check and less to change come first. */
function easiestFirst(a: Outcome, b: Outcome): number {
  const effort = ({ assessment }: Outcome): number[] => [
    FLEET_VERDICTS.indexOf(assessment?.verdict ?? "not assessed"),
    ...["blocks", "behaviour"].map((grade) => assessment?.findings.filter((each) => each.grade === grade).length ?? 0),
    assessment?.size?.changes ?? 0,
  ];
  const other = effort(b);
  const difference = effort(a)
    .map((amount, index) => amount - (other[index] ?? 0))
    .find((amount) => amount !== 0);
  return difference ?? a.member.id.localeCompare(b.member.id);
}

function groupBlockers(outcomes: readonly Outcome[]): BlockerGroup[] {
  const groups = largestGroups(outcomes, ({ assessment }) => (assessment ? blockingCauses(assessment) : []));
  const builders = new Map(
    outcomes.flatMap(({ member, assessment }) => (assessment?.artifacts ?? []).map((name) => [name, member.id])),
  );
  return groups
    .map(([cause, held]) => ({
      cause,
      built_by: builders.get(cause),
      repositories: held.map(({ member }) => member.id),
    }))
    .sort((a, b) => b.repositories.length - a.repositories.length || a.cause.localeCompare(b.cause));
}

export function fleetAssessmentOf(outcomes: readonly Outcome[], now: Date): FleetAssessment {
  const ranked = outcomes.toSorted(easiestFirst);
  return {
    format_version: 1,
    assessed_at: now.toISOString(),
    columns: ASSESSMENT_COLUMNS,
    repositories: ranked.map(rowOf),
    blockers: groupBlockers(ranked),
  };
}

/** Gives nothing when it was interrupted. */
export async function assessFleet(
  entries: readonly ListEntry[],
  options: FleetAssessOptions,
): Promise<FleetAssessment | undefined> {
  const { jobs, signal, onAssessed } = options;
  const outcomes: Outcome[] = [];
  await pooled(entries, jobs, async (entry) => {
    const outcome = signal.aborted ? undefined : await assessEntry(entry, options);
    if (!outcome || signal.aborted) return;
    outcomes.push(outcome);
    onAssessed(rowOf(outcome));
  });
  return signal.aborted ? undefined : fleetAssessmentOf(outcomes, new Date());
}
