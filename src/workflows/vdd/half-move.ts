/** git writes a checkout's files before it moves `HEAD`. If it is killed in between, those files look like somebody's edits. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "../../system/git.ts";

const listed = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join("");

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

  const add = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  const env = { GIT_INDEX_FILE: join(scratch, "half-move.index") };
  await git.run(["read-tree", "HEAD"], { env });
  await git.run(add, { env, input: listed(changed) });
  const unlike = await differing(await git.run(["write-tree"], { env }), target);
  rmSync(env.GIT_INDEX_FILE);
  const input = listed(changed.filter((path) => !unlike.has(path)));
  if (!input) return;
  // A new file has to be in the index before git will remove it.
  await git.run(add, { input });
  const restore = [
    "restore",
    "--source=HEAD",
    "--staged",
    "--worktree",
    "--pathspec-from-file=-",
    "--pathspec-file-nul",
  ];
  await git.run(restore, { input, env: { GIT_LITERAL_PATHSPECS: "1" } });
}
