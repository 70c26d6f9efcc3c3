/** The checkout that the roles work in. It may be the user's own, so nothing here discards a change in it. */
import { dirname } from "node:path";
import { isByProduct, NeedsPerson } from "../../engine/index.ts";
import type { Git } from "../../system/git.ts";
import { some } from "../../system/wording.ts";
import type { Context } from "./context.ts";
import { undoHalfMove } from "./half-move.ts";

export function tipOf(git: Git, branch: string): Promise<string | undefined> {
  return git.resolve(`refs/heads/${branch}`);
}

/** The commit at which the feature branch left the base. */
export function forkOf({ work, loop }: Context): Promise<string | undefined> {
  return work.git.ask(["merge-base", `refs/heads/${loop.base}`, `refs/heads/${loop.branch}`]);
}

/** Leaves out untracked by-products, such as `coverage/`, unless they are in a folder of that kind that git tracks. */
export async function uncommitted(git: Git): Promise<string[]> {
  const entries = await git.list(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"]);
  const isLeftOver = (path: string): boolean => isByProduct(path) && !isByProduct(dirname(path));
  return entries
    .filter((entry) => !(entry.startsWith("??") && isLeftOver(entry.slice(3))))
    .map((entry) => entry.slice(3));
}

export async function requireClean({ work, root }: Context, whose: string): Promise<void> {
  const paths = await uncommitted(work.git);
  if (paths.length > 0) {
    throw new NeedsPerson(
      `${root} has changes that are not committed, and they would be mistaken for ${whose}: ${some(paths, 10)}.\n` +
        "Set them aside (git stash --include-untracked), and retry.",
    );
  }
}

/**
 * Switches without asking for a new loop, or when the base is checked out. On any other branch the user may be working,
 * so it asks first.
 */
export async function enterFeatureBranch({ work, loop, root }: Context, isNewLoop = false): Promise<void> {
  const { git } = work;
  const { base, branch } = loop;
  const current = await git.currentBranch();
  if (current === branch) return;
  if (current !== base && !isNewLoop) {
    work.ask({
      id: `branch-${current}`,
      topic: "branch",
      text: `${root} is on ${current || "a detached HEAD"}, which is neither ${base} nor ${branch}. The loop goes on only on ${branch}.`,
      choices: ["switch"],
    });
  }
  const tip = await tipOf(git, branch);
  await undoHalfMove(git.in(root), tip ?? `refs/heads/${base}`, work.supervisor.scratchDir());
  const target = tip ? [branch] : ["--no-track", "--create", branch, `refs/heads/${base}`];
  await git.run(["switch", "--quiet", "--no-guess", ...target]);
}
