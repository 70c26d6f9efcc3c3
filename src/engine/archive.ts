import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { Git } from "../system/git.ts";
import { Supervisor } from "../system/supervisor.ts";
import type { Emit } from "./events.ts";
import { lockRun, supervisorRecord } from "./run-lock.ts";
import { ARCHIVE, openProject, type Run } from "./runs.ts";
import { effectiveState } from "./status.ts";
import { IGNORE_FILE, STATE_FILE } from "./store.ts";
import { phasesOf } from "./table.ts";
import { removeWorktree, type WorktreeHost, worktreeDir } from "./worktree-folder.ts";

async function removeWorktrees(run: Run, host: WorktreeHost): Promise<string[]> {
  const removed: string[] = [];
  for (const dir of phasesOf(run.workflow.table).map((phase) => worktreeDir(run.folder, phase))) {
    if (await removeWorktree(host, dir)) removed.push(dir);
  }
  return removed;
}

/**
 * Moves a finished run to `archive/<run_id>`. The state file moves last, so that after a crash the run is archived
 * again.
 */
export async function archiveRun(run: Run, host: WorktreeHost): Promise<void> {
  await removeWorktrees(run, host);
  const target = join(run.folder, ARCHIVE, host.runId);
  mkdirSync(target, { recursive: true });
  const entries = readdirSync(run.folder).filter((name) => ![ARCHIVE, IGNORE_FILE, STATE_FILE].includes(name));
  for (const name of [...entries, STATE_FILE]) renameSync(join(run.folder, name), join(target, name));
}

/** Moves away the phase folders of a run whose state file was deleted, so that a new run does not reuse their steps. */
export function archiveLeftovers({ folder, workflow }: Run, name: string): void {
  const target = join(folder, ARCHIVE, `before-${name}`);
  for (const phase of phasesOf(workflow.table).filter((each) => existsSync(join(folder, each)))) {
    mkdirSync(target, { recursive: true });
    renameSync(join(folder, phase), join(target, phase));
  }
}

/** Removes a finished run's worktrees, and gives their paths. Its branches and reports stay. */
export async function cleanRun(run: Run, emit: Emit): Promise<string[]> {
  const { outcome, run_id: runId } = effectiveState(run);
  if (!outcome) return [];
  const project = await openProject(run.projectDir);
  const lock = await lockRun(run, project);
  try {
    const supervisor = await Supervisor.start(supervisorRecord(run, project), new AbortController().signal);
    const git = new Git(project.dir, supervisor.environment);
    const removed = await removeWorktrees(run, { project, git, runId, emit }).finally(() => supervisor.stop());
    return [...removed, ...((await (await run.workflow.load()).clean?.(project)) ?? [])];
  } finally {
    lock.release();
  }
}
