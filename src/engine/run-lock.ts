import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { sha256 } from "../system/hash.ts";
import { type Lock, tryLock } from "../system/lock.ts";
import { DRIVEN_ELSEWHERE, type Run } from "./runs.ts";
import type { Project } from "./workflow.ts";

export class DriverAttached extends Error {
  override name = "DriverAttached";
}

/**
 * The file is in git's common folder, where `git clean` cannot reach it. Its name stays the same when the repository is
 * moved.
 */
function pathOf(run: Run, project: Project, extension: string): string {
  const key = sha256(relative(project.commonDir, project.dir)).slice(0, 16);
  return join(project.commonDir, "gatewright", `${run.workflow.name}-${key}.${extension}`);
}

export function supervisorRecord(run: Run, project: Project): string {
  return pathOf(run, project, "supervisor.json");
}

export function snapshotFile(run: Run, project: Project): string {
  return pathOf(run, project, "turn.json");
}

/** One driver at a time, per workflow and project folder. */
export async function lockRun(run: Run, project: Project): Promise<Lock> {
  const elsewhere = join(run.folder, DRIVEN_ELSEWHERE);
  if (existsSync(elsewhere)) throw new DriverAttached(readFileSync(elsewhere, "utf8").trim());
  const lock = await tryLock(pathOf(run, project, "lock"));
  if (lock) return lock;
  throw new DriverAttached(
    `Another Gatewright process is driving the ${run.workflow.name} run in ${run.projectDir}. ` +
      "Watch it with: gatewright log --follow",
  );
}
