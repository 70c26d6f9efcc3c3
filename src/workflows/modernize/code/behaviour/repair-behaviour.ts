/** Gives the Repairer the differences that no known edit has restored. */

import * as z from "zod/mini";
import type { Role } from "../../../../engine/index.ts";
import { some } from "../../../../system/wording.ts";
import { guardedFoldersOf } from "../../agent/briefing.ts";
import { errorsByCause } from "../../agent/evidence.ts";
import { changedFiles } from "../../agent/integrity/changed-files.ts";
import type { CheckedBuild } from "../../verify/verify.ts";
import type { Coding } from "../coding.ts";
import { commitMessage, repairLines } from "../commit-message.ts";
import { modulesAt } from "../final-checks.ts";
import { readMigrated } from "../migration-task.ts";
import { recordRepair, repair } from "../repair.ts";
import { compared } from "./changed.ts";
import { curesAny, setbacks, symptomsOf } from "./progress.ts";
import { testOnlyEdits } from "./test-only-edits.ts";

/** Commits the agent's edits if they restore something and break nothing. Returns the green build of the branch. */
export async function repairBehaviour(
  coding: Coding,
  role: Role,
  green: CheckedBuild,
  accepted: readonly string[],
): Promise<CheckedBuild> {
  const { work, worktree, facts } = coding;
  const red = await compared(coding, green, accepted);
  if (!red.red) return green;
  const parent = await work.step({ id: "behaviour-parent", title: "", result: z.string() }, () => worktree.head());
  const { checked, repair: made } = await repair(coding, role, {
    id: "behaviour-repair",
    what: "the changed behaviour",
    prompt: "repair-behaviour",
    goal: `The ${coding.tool.name} project in this folder was just upgraded, as \`git diff ${coding.start.commit.slice(0, 12)}\` shows.`,
    red,
    findings: readMigrated(coding).migration.findings,
    mayDecline: true,
    readOnly: guardedFoldersOf(facts.modules),
    async judge(built, last) {
      if (built.red) return `It turned the build red:\n${errorsByCause(built, facts.modules)}`;
      const [from, to] = [last.build.tree, built.build.tree];
      const files = await changedFiles(coding, from, to);
      const forTests = testOnlyEdits(files, await modulesAt(coding, from), await modulesAt(coding, to));
      if (forTests.length > 0) return `The service itself has to change, and only the tests get ${some(forTests, 5)}`;
      const now = await compared(coding, built, accepted);
      const [before, after] = [last.differences?.comparison, now.differences?.comparison];
      if (!before || !after) return "The behaviour could not be recorded";
      const worse = setbacks(before, after);
      if (worse.length > 0) return `It changed more of the behaviour:\n${worse.slice(0, 10).join("\n")}`;
      return curesAny(symptomsOf(before, accepted), after) ? now : "It restored none of the differences";
    },
  });
  const built = { ...checked, red: undefined };
  const message = commitMessage("fix: keep the behaviour from before the upgrade", repairLines(made), built);
  const isEdited = built.build.tree !== green.build.tree;
  if (isEdited)
    recordRepair(
      coding,
      await work.commit(worktree, "commit-behaviour", { parent, tree: built.build.tree, message }),
      made,
    );
  return built;
}
