import { join } from "node:path";

/** What a role may do in the worktree `root`, of a run whose folder is `.run`. It is nothing but what `granted` says. */
export const permissionsIn = (checkout, root, { allowed = [], ...granted }) => ({
  root,
  checkout,
  gitDir: join(checkout, ".git"),
  runFolder: join(checkout, ".run"),
  protectedFiles: ["LOOP.md"],
  except: [],
  mayCommit: false,
  secrets: [],
  irreplaceable: [],
  answerCommands: ["ring"],
  allowed: { commands: allowed.map((start) => `${start} *`), tools: [], hosts: [] },
  ...granted,
});
