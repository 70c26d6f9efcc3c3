/**
 * Lets the agent repair a red build, turn by turn. Each edit is checked and built. The agent's own claims are ignored.
 */

import { join } from "node:path";
import * as z from "zod/mini";
import { asData } from "../../../agents/prompt.ts";
import type { Role } from "../../../engine/index.ts";
import type { Finding } from "../../../jvm/edit/change.ts";
import { loadJavaParser } from "../../../jvm/sources/java/parser.ts";
import { fileAndLine, some } from "../../../system/wording.ts";
import { guardedFoldersOf, offlineTests, prompt, userWishes } from "../agent/briefing.ts";
import { differencesText, errorsByCause } from "../agent/evidence.ts";
import { changedFiles } from "../agent/integrity/changed-files.ts";
import { checkerSettingsAmong, lostCompilerChecks } from "../agent/integrity/checkers.ts";
import { testChanges, testFilesAmong } from "../agent/integrity/test-integrity.ts";
import { propertiesOnlyForTests } from "../agent/integrity/test-settings.ts";
import { fetchForOffline } from "../agent/offline.ts";
import { takeEdits } from "../agent/take-edits.ts";
import { settingsOf } from "../settings.ts";
import { agentBuildEnvironment, lentFiles } from "../setup/phase-context.ts";
import type { CheckedBuild } from "../verify/verify.ts";
import type { ComparedBuild } from "./behaviour/changed.ts";
import type { Coding } from "./coding.ts";
import { missedTargetsIn } from "./final-checks.ts";

interface RepairJob {
  /** The prefix of its step ids. */
  id: string;
  /** What is repaired, for titles: "the upgrade" in "Repair the upgrade". */
  what: string;
  goal: string;
  /** The name of its prompt. The default is for a build that fails. */
  prompt?: string;
  red: ComparedBuild;
  /** What to show in place of the build's errors. */
  evidence?: string;
  /** What the migration saw and could not fix. */
  findings?: readonly Finding[];
  /** Returns a reason if the tree undoes the change that the agent should adapt the code to. */
  undoes?: (tree: string) => Promise<string | undefined>;
  /** A further check of an edit's build, given the build before that edit. Returns a reason to refuse the edit. */
  judge?: (built: CheckedBuild, last: ComparedBuild) => Promise<ComparedBuild | string>;
  /** The agent may change nothing, which ends the repair. */
  mayDecline?: boolean;
  /** Folders that the agent must leave alone. */
  readOnly?: readonly string[];
}

/** For the reports: what an agent changed. */
export const Repair = z.object({
  what: z.string(),
  files: z.array(z.string()),
  expectations: z.array(z.string()),
  /** The migration's findings whose lines the agent has rewritten, each as `file:line`. */
  mended: z.array(z.string()),
});
export type Repair = z.infer<typeof Repair>;

const MAX_FINDINGS = 20;

function evidenceOf(
  { work, facts }: Coding,
  job: RepairJob,
  checked: ComparedBuild,
  refusal: string | undefined,
): string {
  const findings = (job.findings ?? [])
    .slice(0, MAX_FINDINGS)
    .map(({ file, line, message, link }) => `${fileAndLine(file, line)}: ${message} ${link ?? ""}`);
  return [
    refusal &&
      `Your last turn was discarded, and the files are as they were before it:\n\n${asData("Gatewright's checks", refusal)}`,
    job.evidence ??
      (checked.differences
        ? asData("the comparison", differencesText(checked.differences.open))
        : asData("the build", errorsByCause(checked, facts.modules))),
    `The whole log is ${join(work.runFolder, checked.build.log)}`,
    findings.length > 0 &&
      `What the migration found in the old and new jars, and left alone:\n\n${asData("the migration", findings.join("\n"))}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

async function inspect(
  coding: Coding,
  job: RepairJob,
  tree: string,
): Promise<Omit<Repair, "what"> & { faults: string[] }> {
  const files = await changedFiles(coding, job.red.build.tree, tree);
  const folders = guardedFoldersOf(coding.facts.modules);
  const tests = testChanges(await loadJavaParser(), testFilesAmong(files, folders));
  const buildFiles = files.filter(({ path }) => coding.tool.isBuildFile(path, coding.facts.modules));
  const isRewritten = ({ file, line }: Finding): boolean =>
    files.some(
      ({ path, before, after = "" }) =>
        path === file && line && !after.includes(before?.split("\n")[line - 1]?.trim() ?? ""),
    );
  return {
    mended: (job.findings ?? []).filter(isRewritten).map(({ file, line }) => `${file}:${line}`),
    files: files.map(({ path }) => path),
    expectations: tests.expectations,
    faults: [
      ...tests.losses,
      ...(await propertiesOnlyForTests(coding, tree, files, folders)),
      ...buildFiles.flatMap((file) => [...coding.tool.weakenings(file), ...lostCompilerChecks(file)]),
      ...checkerSettingsAmong(files.filter((file) => !buildFiles.includes(file))),
    ],
  };
}

/** The checked build of an edit, or the reason why the edit is refused. */
async function checkEdit(
  coding: Coding,
  job: RepairJob,
  id: string,
  tree: string,
  last: ComparedBuild,
): Promise<ComparedBuild | string> {
  // This is a step so that a resume skips it. Otherwise it would reset the worktree under a later, unfinished turn.
  const faults = await coding.work.step({ id: `${id}-check`, title: "", result: z.array(z.string()) }, async () => {
    const undone = await job.undoes?.(tree);
    return [...(await inspect(coding, job, tree)).faults, ...(undone ? [undone] : [])];
  });
  if (faults.length > 0) return faults.join("\n");
  const checked = await coding.verifier.verify(tree, "quick", "Build the repair");
  if (!checked.build.failure && checked.comparison.lost.length > job.red.comparison.lost.length)
    return checked.red ?? "";
  const missed = checked.red ? [] : await missedTargetsIn(coding, checked);
  if (missed.length > 0) return missed.join("\n");
  return (await job.judge?.(checked, last)) ?? checked;
}

/** Returns the build of the last edit that was not refused. That build may still be red. */
export async function repair(
  coding: Coding,
  role: Role,
  job: RepairJob,
): Promise<{ checked: CheckedBuild; repair: Repair }> {
  const { work, worktree, facts } = coding;
  let checked = job.red;
  let refusal: string | undefined;
  for (let turn = 1; checked.red && turn <= settingsOf(work).MODERNIZATION_CODING_MAX_REPAIRS; turn++) {
    const [id, { tree }] = [`${job.id}-${turn}`, checked.build];
    await fetchForOffline(coding, checked.build, facts.modules);
    const told = { evidence: evidenceOf(coding, job, checked, refusal), wishes: userWishes(work) };
    const { faults } = await work.turn({
      id,
      title: `Repair ${job.what}, turn ${turn}`,
      role,
      prompt: prompt(job.prompt ?? "repair", {
        ...told,
        goal: job.goal,
        test_command: offlineTests(coding, facts.modules),
      }),
      followUp: turn > 1 ? prompt("repair-again", told) : undefined,
      scope: {
        worktree: { own: worktree, tree },
        writes: ["."],
        except: [...coding.tool.launchFiles, ...(job.readOnly ?? [])],
        secrets: lentFiles(work),
        builds: true,
        caches: coding.tool.offlineCaches(),
        env: agentBuildEnvironment(coding),
      },
    });
    const edited = faults.length > 0 ? undefined : await takeEdits(coding, facts.modules, id, tree);
    if (edited === tree && job.mayDecline) break;
    const judged =
      edited === undefined
        ? `It ${some(faults, 5)}`
        : edited === tree
          ? checked
          : await checkEdit(coding, job, id, edited, checked);
    refusal = typeof judged === "string" ? judged : undefined;
    if (typeof judged === "string") work.warn(`That turn is discarded: ${judged.split("\n").slice(0, 3).join("; ")}`);
    else checked = judged;
  }
  const { faults: _, ...changes } = await inspect(coding, job, checked.build.tree);
  return { checked, repair: { what: job.what, ...changes } };
}

export const Repairs = z.object({ repairs: z._default(z.record(z.string(), Repair), {}) });

export function readRepairs({ work }: Coding): Repair[] {
  return Object.values(work.outputs(Repairs).repairs);
}

/** Stores a repair for the reports, keyed by the commit that contains it. */
export function recordRepair({ work }: Coding, commit: string | null, made: Repair | undefined): void {
  if (commit && made?.files.length) work.setOutputs({ repairs: { ...work.outputs(Repairs).repairs, [commit]: made } });
}
