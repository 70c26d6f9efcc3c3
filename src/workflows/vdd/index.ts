import { basename, join } from "node:path";
import { defineWorkflow } from "../../engine/index.ts";
import { entriesOf } from "../../system/folder-entries.ts";
import { COMMAND } from "./command.ts";
import { LOOP_FILE, runFolderOf, SCRATCH, slugIn, WORKTREES } from "./files/paths.ts";
import { TABLE } from "./table.ts";

export const vdd = defineWorkflow({
  name: "vdd",
  table: TABLE,
  folder: (projectDir) => {
    const slug = slugIn(projectDir);
    return slug && runFolderOf(projectDir, slug);
  },
  nestedProjects: (projectDir) => Object.values(WORKTREES).flatMap((ending) => entriesOf(projectDir + ending)),
  earlierRunFolders: (projectDir) =>
    entriesOf(join(projectDir, SCRATCH)).map((tracker) => runFolderOf(projectDir, basename(tracker))),
  label: (runFolder) => /([^/]+)\/\.run(?:\/archive\/[^/]+)?$/.exec(runFolder)?.[1],
  phaseTitles: { pr: "Pull request" },
  statusLines: (outputs) =>
    Object.values(outputs).flatMap(({ doorbell }) =>
      typeof doorbell === "string" ? `Last Doorbell: ${doorbell}` : [],
    ),
  protectedFiles: [LOOP_FILE],
  command: COMMAND,
  load: async () => (await import("./phases.ts")).CODE,
});
