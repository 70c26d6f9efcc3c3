/**
 * Brings a signed-off branch up to date with a base that has moved, and verifies it again. It merges, because the branch
 * may have been pushed, and so that the signed-off commit stays in its history.
 */
import * as z from "zod/mini";
import { NeedsPerson } from "../../../engine/index.ts";
import { GitError } from "../../../system/git.ts";
import { count, some, typed } from "../../../system/wording.ts";
import { requireClean, tipOf } from "../checkout.ts";
import { checkBranch } from "../code/branch-checks.ts";
import { recordConflict } from "../code/conflict.ts";
import type { Context } from "../context.ts";
import { undoHalfMove } from "../half-move.ts";
import { historyOf, record } from "../review-history.ts";
import { inSideWorktree } from "./side-worktree.ts";

const Merge = z.object({ commit: z.string(), conflicts: z.array(z.string()) });
type Merge = z.infer<typeof Merge>;

/** Gatewright's own clean merges on top of a round's sign-off, oldest first. They need no review. */
const Merges = z.object({ merges: z.optional(z.object({ round: z.int(), commits: z.array(z.string()) })) });

export function mergesAfter({ work }: Context, round: number): string[] {
  const { merges } = work.outputs(Merges);
  return merges?.round === round ? merges.commits : [];
}

/** Returns the tip of the base. Merging a base that was rewritten would bring back the commits that it dropped. */
export async function requireBase({ work, loop: { base, branch } }: Context): Promise<string> {
  const { git } = work;
  const { fork } = historyOf(work.in("code"));
  const tip = await tipOf(git, base);
  if (!tip) throw new NeedsPerson(`The base branch ${base} was deleted. Restore it, and retry.`);
  if (!fork || (await git.contains(tip, fork)) || !(await git.contains(`refs/heads/${branch}`, fork))) return tip;
  throw new NeedsPerson(
    `${base} was rewritten, and no longer has ${fork.slice(0, 7)}, which ${branch} builds on. Nothing was changed.\n` +
      `Move the branch (git rebase --onto ${typed(base)} ${fork.slice(0, 7)} ${typed(branch)}), and retry. It then gets another round.`,
  );
}

/** A conflict is committed as git left it, so that the checkout is never in the middle of a merge. */
function merged({ work, loop }: Context, commit: string, base: string): Promise<Merge> {
  return inSideWorktree(work, commit, async (git) => {
    let conflicts: string[] = [];
    try {
      await git.run(["-c", "rerere.enabled=false", "merge", "--quiet", "--no-ff", "--no-commit", base]);
    } catch (error) {
      conflicts = await git.list(["diff", "--name-only", "-z", "--diff-filter=U"]);
      if (!(error instanceof GitError) || conflicts.length === 0) throw error;
      await git.run(["add", "--update"]);
    }
    // The Coder amends a conflicted merge, and that is signed after the next sign-off.
    const signing = conflicts.length > 0 ? ["--no-gpg-sign"] : [];
    await git.run(["commit", "--quiet", ...signing, "--message", `Merge ${loop.base} into ${loop.branch}`]);
    return { commit: await git.run(["rev-parse", "HEAD"]), conflicts };
  });
}

/** Returns the merge that the branch has moved to. There is none when the base has the branch's work already. */
async function mergeBase(context: Context, round: number, commit: string, base: string): Promise<Merge | undefined> {
  const { work, loop, root } = context;
  const { git } = work;
  if ((await git.contains(commit, base)) || (await git.contains(base, commit))) return undefined;
  const behind = count(Number(await git.run(["rev-list", "--count", `${commit}..${base}`])), "commit");
  await work.tell(`moved-${base}`, `${loop.base} has moved by ${behind}. Merging it into ${loop.branch}.`);
  const describe = ({ conflicts }: Merge): { note: string; problem: boolean } => ({
    note: conflicts.length > 0 ? `conflicts in ${some(conflicts, 3)}` : "no conflict",
    problem: conflicts.length > 0,
  });
  const step = { id: "merge", title: `Merge ${loop.base}`, result: Merge, inputs: [commit, base], describe };
  const merge = await work.step(step, () => merged(context, commit, base));
  await undoHalfMove(git.in(root), merge.commit, work.supervisor.scratchDir());
  await requireClean(context, "part of the merge");
  if (!(await git.run(["diff", "--name-only", base, merge.commit, "--"])) && merge.conflicts.length === 0)
    return undefined;
  // Recorded before the branch moves, so that after a crash it is not taken for somebody else's commit.
  if (merge.conflicts.length > 0) recordConflict(work, { round: round + 1, base, files: merge.conflicts });
  else work.setOutputs({ merges: { round, commits: [...mergesAfter(context, round), merge.commit] } });
  await git.run(["merge", "--quiet", "--ff-only", "--no-overwrite-ignore", merge.commit]);
  await git.ask(["submodule", "--quiet", "update", "--checkout", "--recursive", "--no-fetch"]);
  return merge;
}

/** Returns the verified commit to publish, or `undefined` when the Coder has to settle a conflict first. */
export async function catchUp(context: Context, round: number, commit: string): Promise<string | undefined> {
  const { work } = context;
  const merge = await mergeBase(context, round, commit, await requireBase(context));
  if (merge?.conflicts.length) return undefined;
  const tip = merge?.commit ?? commit;
  if (!mergesAfter(context, round).includes(tip) || historyOf(work.in("code")).commit === tip) return tip;
  await requireClean(context, "part of the merge");
  const base = await work.git.run(["rev-parse", `${tip}^2`]);
  const failure = (await checkBranch(context, "verify-merged"))?.text;
  recordConflict(work, failure === undefined ? undefined : { round: round + 1, base, files: [], failure });
  if (failure !== undefined) return undefined;
  record(work.in("code"), { commit: tip, fork: base });
  return tip;
}
