/** What a branch did to its own checks. A passing verify command proves less after such a change, so we point it out. */
import { asData } from "../../../agents/prompt.ts";
import { blocks, bullets, plain } from "../../../system/markdown.ts";
import type { Context } from "../context.ts";
import { changedFiles } from "./changed-files.ts";
import { lostTests } from "./lost-tests.ts";
import { verifyCommand } from "./verify.ts";
import { verifyChanges } from "./verify-changes.ts";

/** One sentence for each change between the base and `commit`. They quote the Coder's files, so they are not trusted. */
export async function testChanges(context: Context, commit: string): Promise<string[]> {
  const { git } = context.work;
  const fork = await git.ask(["merge-base", `refs/heads/${context.loop.base}`, commit]);
  if (!fork) return [];
  const [files, command] = [await changedFiles(git, fork, commit), verifyCommand(context)];
  return [...(command ? await verifyChanges(git, [fork, commit], files, command) : []), ...lostTests(files)];
}

function atMost(most: number, changes: readonly string[]): readonly string[] {
  return changes.length > most ? [...changes.slice(0, most), `and ${changes.length - most} more`] : changes;
}

export function noticeForReviewer(changes: readonly string[]): string {
  if (changes.length === 0) return "";
  return (
    "Gatewright found that this branch removes or skips tests, or changes what the verify command runs. " +
    "So a passing verify command may prove less than before. Check each change, and raise a finding unless the task calls for it.\n\n" +
    asData("changes to the tests", bullets(atMost(200, changes)))
  );
}

/** In Markdown, for a report. */
export function noticeForPerson(changes: readonly string[]): string {
  if (changes.length === 0) return "";
  return blocks(
    "**The branch removes or skips tests, or changes what the verify command runs:**",
    bullets(atMost(20, changes).map(plain)),
  );
}
