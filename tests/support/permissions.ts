import { join } from "node:path";

/** What a role may do in the worktree `root`, of a run whose folder is `.run`. It is nothing but what `granted` says. */
export const permissionsIn = (checkout, root, granted) => ({
  root,
  checkout,
  gitDir: join(checkout, ".git"),
  runFolder: join(checkout, ".run"),
  protectedFiles: ["LOOP.md"],
  answerCommands: ["ring"],
  except: [],
  mayCommit: false,
  ...granted,
});
