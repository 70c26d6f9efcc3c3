/** Stage A: migrate, build, repair, commit. A later entry also includes what a person fixed by hand. */

import { relative } from "node:path";
import * as z from "zod/mini";
import { BuildError } from "../../../jvm/build/failure.ts";
import { Migration, migrate } from "../../../migration/index.ts";
import { formatEdits } from "../agent/take-edits.ts";
import { changesPhrase, stackPhrase } from "../reports/phrases.ts";
import { migrationRequest } from "../setup/migration-request.ts";
import { toolInputs } from "../setup/phase-context.ts";
import { readTask, runTask, type Task } from "../tasks/task.ts";
import { type CheckedBuild, describeBuild } from "../verify/verify.ts";
import { type Coding, RedBuild } from "./coding.ts";
import { applyRecipes, factsAt, type Position } from "./recipes.ts";
import { recordRepair, repair, repairLines } from "./repair.ts";

const MIGRATION_TASK = "migration";
const NOT_VERIFIED = " (not verified)";
const Migrated = z.object({ tree: z.string(), migration: Migration });
type Migrated = z.infer<typeof Migrated>;

/** What the worktree held when the state was entered. */
export const Found = z.object({
  head: z.string(),
  tree: z.string(),
  recipes_applied: z.boolean(),
  migrated: z.boolean(),
});
export type Found = z.infer<typeof Found>;

export function readMigration({ work }: Coding): Migration {
  return readTask(work, MIGRATION_TASK, Migrated).migration;
}

async function runMigration(coding: Coding, from: string): Promise<Migrated> {
  const { work, worktree, target } = coding;
  const facts = await factsAt(coding, from);
  const task: Task<Migrated> = {
    id: MIGRATION_TASK,
    title: `Migrate to Java ${target.java}${target.boot ? ` and Spring Boot ${target.boot}` : ""}`,
    data: Migrated,
    inputs: [from, target, toolInputs(coding)],
    describe: ({ migration: { changes, unresolved } }) => ({
      note: changesPhrase(changes),
      problem: unresolved !== undefined,
    }),
  };
  return runTask(work, task, async (dir, progress) => {
    await worktree.checkout(from);
    const migration = await migrate(await migrationRequest(coding, facts, target, dir, progress));
    const tree = await worktree.snapshot(migration.created);
    const { unresolved } = migration;
    if (unresolved?.failure.kind === "download") throw new BuildError(unresolved.failure, unresolved.log);
    return {
      tree,
      migration: {
        ...migration,
        unresolved: unresolved && { ...unresolved, log: relative(work.runFolder, unresolved.log) },
      },
    };
  });
}

function messageOf(subject: string, body: readonly string[], checked: CheckedBuild): string {
  const parts = [checked.red ? subject + NOT_VERIFIED : subject, body.join("\n"), `Build: ${describeBuild(checked)}`];
  return parts.filter(Boolean).join("\n\n");
}

function upgradeSummary({ facts, target }: Coding, { changes }: Migration): [subject: string, body: string[]] {
  const moves = [
    target.java !== facts.java && `Java ${target.java}`,
    target.boot && target.boot !== facts.spring_boot && `Spring Boot ${target.boot}`,
  ];
  const summaries = [...new Set(changes.map(({ summary }) => `- ${summary}`))];
  const body = summaries.length > 30 ? [...summaries.slice(0, 30), `- and ${summaries.length - 30} more`] : summaries;
  return [`build: upgrade to ${moves.filter(Boolean).join(" and ") || "the current targets"}`, body];
}

/** Lets the agent repair the build. It skips a failed download or a timeout, which no edit can fix. */
function repairUpgrade(coding: Coding, red: CheckedBuild): ReturnType<typeof repair> | undefined {
  const { facts, target, repairer } = coding;
  if (!repairer || !red.red || ["download", "timeout"].includes(red.build.failure?.kind ?? "")) return undefined;
  const [from, to] = [
    stackPhrase(facts.java, facts.spring_boot),
    stackPhrase(target.java, target.boot ?? facts.spring_boot),
  ];
  const goal = `The ${coding.tool.name} project in this folder was just moved from ${from} to ${to}. A tool made the mechanical edits, which \`git diff ${coding.start.commit.slice(0, 12)}\` shows, and left the build red.`;
  return repair(coding, repairer, {
    id: "repair",
    what: "the upgrade",
    goal,
    red,
    findings: readMigration(coding).findings,
  });
}

/** Returns the green build of the branch's tree. If the build is red, commits the work as not verified and throws. */
export async function migrateStage(coding: Coding, found: Found): Promise<CheckedBuild> {
  const { work, worktree, verifier, target } = coding;
  const title = `Build on JDK ${target.jdk.version}`;
  const from: Position = found.migrated || found.recipes_applied ? found : await applyRecipes(coding, found);
  let checked: CheckedBuild;
  let summary: [subject: string, body: string[]];
  if (found.migrated) {
    const isEdited = found.tree !== (await worktree.treeOf(found.head));
    const step = { id: "format", title: "Include your edits" };
    checked = await verifier.verify(
      isEdited ? await formatEdits(coding, coding.facts.modules, step, found.tree) : found.tree,
      "quick",
      title,
    );
    summary = [isEdited ? "fix: correct the upgrade by hand" : "build: verify the upgrade", []];
  } else {
    const { tree, migration } = await runMigration(coding, from.tree);
    const { unresolved } = migration;
    checked = await (unresolved
      ? verifier.recordFailure(tree, unresolved, title)
      : verifier.verify(tree, "quick", title));
    summary = upgradeSummary(coding, migration);
  }
  const repaired = await repairUpgrade(coding, checked);
  checked = repaired?.checked ?? checked;
  if (found.migrated && repaired?.repair.files.length) summary[0] = "fix: repair the upgrade";
  summary[1].push(...repairLines(repaired?.repair));
  // A build can turn green with no edit, for example after a database was started. An empty commit then records that.
  const allowEmpty =
    !checked.red && (await worktree.git.run(["log", "-1", "--format=%s", from.head])).endsWith(NOT_VERIFIED);
  const commit = await work.commit(worktree, "commit-migration", {
    allowEmpty,
    parent: from.head,
    tree: checked.build.tree,
    message: messageOf(...summary, checked),
  });
  recordRepair(coding, commit, repaired?.repair);
  work.setOutputs({ migrated: true });
  if (checked.red) throw new RedBuild(checked, checked.red);
  return checked;
}
