/**
 * A snapshot of the run's own files, taken before a turn. The engine writes none of them while an agent runs, so any
 * change is the agent's. The snapshot is kept in git's common folder, with the baseline of the role's folder.
 */

import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as z from "zod/mini";
import { writeAtomic } from "../../system/atomic-file.ts";
import { sha256 } from "../../system/hash.ts";
import { parseAs, readJson, writeJson } from "../../system/json-file.ts";
import { Supervisor } from "../../system/supervisor.ts";
import { snapshotFile, supervisorRecord } from "../run-lock.ts";
import type { Run } from "../runs.ts";
import { ARCHIVE } from "../runs.ts";
import { STATE_FILE } from "../store.ts";
import type { Project } from "../workflow.ts";
import { differences, FolderState } from "./folder-state.ts";
import { filesBelow } from "./git-state.ts";

const Files = z.record(z.string(), z.string());

const TurnSnapshot = z.object({
  /** The invocation's folder. */
  folder: z.string(),
  baseline: FolderState,
  /** State files and decisions are stored in full, and other files as a hash. Absent once they have been compared. */
  files: z.optional(Files),
  tampered: z.array(z.string()),
  /** What the after-turn check found, stored before it undoes any of that. */
  faults: z.optional(z.array(z.string())),
});
export type TurnSnapshot = z.infer<typeof TurnSnapshot>;

function isStoredInFull(name: string): boolean {
  return basename(name) === STATE_FILE || name.startsWith("decisions/");
}

function runFiles(runFolder: string): Record<string, string> {
  const isSkipped = (path: string): boolean =>
    new RegExp(`^(${ARCHIVE}|[^/]+/(worktree[^/]*|turns))$`).test(relative(runFolder, path));
  const names = filesBelow(runFolder, isSkipped)
    .map((path) => relative(runFolder, path))
    // A person may abort at any time.
    .filter((name) => name.endsWith(".json") && !name.startsWith("decisions/abort-"));
  return Object.fromEntries(
    names.map((name) => {
      const bytes = readFileSync(join(runFolder, name));
      return [name, isStoredInFull(name) ? bytes.toString() : sha256(bytes)];
    }),
  );
}

export function takeSnapshot(record: string, runFolder: string, folder: string, baseline: FolderState): TurnSnapshot {
  const snapshot = { folder, baseline, files: runFiles(runFolder), tampered: [] };
  writeJson(record, snapshot);
  return snapshot;
}

/** Moves each changed file to the invocation's `tampered/`, and restores those that the snapshot has in full. */
export function restoreRun(record: string, snapshot: TurnSnapshot, runFolder: string): TurnSnapshot {
  const { files } = snapshot;
  if (!files) return snapshot;
  const changed = differences(files, runFiles(runFolder));
  const tampered = [...new Set([...snapshot.tampered, ...changed])];
  // Record the names first. Once the files are restored, nothing else shows that they were changed.
  if (changed.length > 0) writeJson(record, { ...snapshot, tampered });
  for (const name of changed) {
    const [path, aside] = [join(runFolder, name), join(runFolder, snapshot.folder, "tampered", name)];
    mkdirSync(dirname(aside), { recursive: true });
    if (existsSync(path)) copyFileSync(path, aside);
    if (files[name] !== undefined && isStoredInFull(name)) writeAtomic(path, files[name]);
    else rmSync(path, { force: true });
  }
  return { ...snapshot, files: undefined, tampered };
}

/** The snapshot of a turn that a crash cut short, if this run has one. */
export function readSnapshot(record: string, runFolder: string): TurnSnapshot | undefined {
  const stored = readJson(record);
  const snapshot = stored === undefined ? undefined : parseAs(TurnSnapshot, stored, record);
  return snapshot && existsSync(join(runFolder, snapshot.folder)) ? snapshot : undefined;
}

/**
 * After a crash during a turn: ends the agent and undoes its changes to the run's state. Call it before reading that
 * state.
 */
export async function recoverFromTurn(run: Run, project: Project): Promise<void> {
  const record = snapshotFile(run, project);
  const snapshot = readSnapshot(record, run.folder);
  if (!snapshot?.files) return;
  await (await Supervisor.start(supervisorRecord(run, project), new AbortController().signal)).stop();
  writeJson(record, restoreRun(record, snapshot, run.folder));
}
