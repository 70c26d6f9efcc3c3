/** Checks that a green build really uses the target versions of Java and Boot. */

import type { Module } from "../../../jvm/build/module.ts";
import { runnerFor, toolInputs } from "../setup/phase-context.ts";
import { describeModules, Modules, readModules } from "../tasks/inventory.ts";
import { runTask } from "../tasks/task.ts";
import type { CheckedBuild } from "../verify/verify.ts";
import { type Coding, RedBuild } from "./coding.ts";
import { missedTargets } from "./final-checks.ts";

function modulesAt(coding: Coding, tree: string): Promise<Module[]> {
  const describe = (modules: Module[]): { note: string } => ({ note: describeModules(modules) });
  const task = {
    id: `models/${tree.slice(0, 12)}`,
    title: "Read the new dependencies",
    data: Modules,
    inputs: [tree, coding.tool.id, toolInputs(coding)],
    describe,
  };
  return runTask(coding.work, task, async (dir, progress) => {
    await coding.worktree.checkout(tree);
    return readModules(coding, runnerFor(coding, dir, progress), dir);
  });
}

/** Lists each target that the build files or class files of a green tree do not reach. */
export async function missedTargetsIn(coding: Coding, { build }: CheckedBuild): Promise<string[]> {
  return missedTargets(coding.target, await modulesAt(coding, build.tree), build.releases);
}

export async function confirmedModules(coding: Coding, checked: CheckedBuild): Promise<Module[]> {
  const missed = await missedTargetsIn(coding, checked);
  if (missed.length > 0)
    throw new RedBuild(checked, `The build is green, but not on the targets. ${missed.join("; ")}`);
  return modulesAt(coding, checked.build.tree);
}
