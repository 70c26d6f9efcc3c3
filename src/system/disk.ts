/** Detects a full disk, so that it is not mistaken for a failure of the build or the agent. */
import { statfsSync } from "node:fs";
import { errorCode, messageOf } from "./errors.ts";

const LEAST_FREE_BYTES = 2 ** 20;

/** git has no exit code for a full disk, so we look for the C library's message. */
export function isDiskFull(error: unknown): boolean {
  const isGit = error instanceof Error && error.name === "GitError";
  return (
    ["ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "") || (isGit && /No space left on device/.test(messageOf(error)))
  );
}

/**
 * Throws if the disk is full. Call it after a child has failed, because on a full disk the child cannot log the reason.
 */
export function requireSpace(dir: string): void {
  const { bavail, bsize, blocks } = statfsSync(dir);
  // Some network file systems report no size at all.
  if (blocks > 0 && bavail * bsize < LEAST_FREE_BYTES)
    throw Object.assign(new Error(`${dir} cannot be written: no space left on device`), { code: "ENOSPC" });
}
