/** git writes a checkout's files before it moves `HEAD`. If it is killed in between, those files look like somebody's edits. */
import { join } from "node:path";
import { type Git, pathInput } from "../../system/git.ts";

/**
 * Puts back the changed files that already are as `target` has them, so that the move to it can start again. Nothing is
 * lost, since `target` has their content. Any other change stays. `git` runs at the checkout's root.
 */
export async function undoHalfMove(git: Git, target: string, scratch: string): Promise<void> {
  const differing = async (from: string, to: string): Promise<Set<string>> =>
    new Set(await git.list(["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--"]));
  const status = await git.list(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
  if (status.length === 0) return;
  const moving = await differing("HEAD", target);
  const changed = [...new Set(status.map((entry) => entry.slice(3)))].filter((path) => moving.has(path));
  if (changed.length === 0) return;

  const unlike = await differing(await git.treeWith("HEAD", changed, join(scratch, "half-move.index")), target);
  const moved = changed.filter((path) => !unlike.has(path));
  if (moved.length === 0) return;
  // A new file has to be in the index before git will remove it.
  await git.stage(moved);
  const restore = [
    "restore",
    "--source=HEAD",
    "--staged",
    "--worktree",
    "--pathspec-from-file=-",
    "--pathspec-file-nul",
  ];
  await git.run(restore, { input: pathInput(moved), env: { GIT_LITERAL_PATHSPECS: "1" } });
}
