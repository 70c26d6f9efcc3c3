/** `gatewright clean` for a finished loop that has a worktree of its own. */
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Project } from "../../../engine/index.ts";
import { InputError } from "../../../system/errors.ts";
import { Git } from "../../../system/git.ts";
import { some } from "../../../system/wording.ts";
import { currentBranch, uncommitted } from "../checkout.ts";
import { moveAside } from "../files/move-aside.ts";
import { SCRATCH, WORKTREES } from "../files/paths.ts";

/** The tracker folder, with the run in it, moves to the checkout that the loop was started from. */
export async function removeLoopWorktree({ root }: Project): Promise<string[]> {
  if (!dirname(root).endsWith(`/${WORKTREES}`)) return [];
  const home = dirname(root).slice(0, -WORKTREES.length);
  const git = new Git(root);
  const trackers = readdirSync(join(root, SCRATCH));
  const kept = (reason: string): InputError => new InputError(`${root} was left alone, since ${reason}.`);
  const dirty = await uncommitted(git);
  if (dirty.length > 0) throw kept(`it has changes that are not committed: ${some(dirty, 5)}`);
  if (!(await currentBranch(git))) throw kept("its HEAD is on no branch");
  if (trackers.includes(".worktrees") && readdirSync(join(root, WORKTREES)).length > 0)
    throw kept("it holds worktrees of its own");
  for (const name of trackers.filter((each) => each !== ".worktrees"))
    moveAside(join(root, SCRATCH, name), join(home, SCRATCH, name));
  await git.in(home).run(["worktree", "remove", root]);
  return [root];
}
