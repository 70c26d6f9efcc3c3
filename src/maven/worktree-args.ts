/** Before version 7 this plugin cannot read a git worktree, which is our doing and no fault of the project's. */
const BLIND_TO_WORKTREES = /git-commit-id(-maven)?-plugin:[1-6]\./;

/** What a build needs in a worktree, given a text that names its plugins as `artifact:version`. */
export function worktreeArgs(plugins: string): string[] {
  return BLIND_TO_WORKTREES.test(plugins) ? ["-Dmaven.gitcommitid.skip=true"] : [];
}
