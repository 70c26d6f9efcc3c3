/** The lines that a branch adds to and removes from each file. */
import type { Git } from "../../../system/git.ts";

export interface ChangedFile {
  /** Absent for a new file. */
  before: string | undefined;
  /** Absent for a deleted file. */
  after: string | undefined;
  added: string[];
  removed: string[];
}

const MAX_PATCH_BYTES = 2 ** 26;
const MAX_LINE = 500;
/** These flags override the user's settings, so that the list of names and the patch have the same entries. */
const DIFF = [
  "diff",
  "--find-renames",
  "--diff-filter=ADMR",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--submodule=short",
];

export async function changedFiles(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  const [fields, patch] = await Promise.all([
    git.list([...DIFF, "--name-status", "-z", from, to, "--"]),
    git.raw([...DIFF, "--unified=0", from, to, "--"], { maxBytes: MAX_PATCH_BYTES }),
  ]);
  const patches = `\n${patch}`.split("\ndiff --git ").slice(1);
  const files: ChangedFile[] = [];
  for (let at = 0; at < fields.length; ) {
    const [status = "", path] = [fields[at++], fields[at++]];
    const lines = patches[files.length]?.split("\n") ?? [];
    const hunks = lines.slice(lines.findIndex((line) => line.startsWith("@@")) + 1 || lines.length);
    const marked = (sign: string): string[] =>
      hunks.filter((line) => line.startsWith(sign)).map((line) => line.slice(1).trim().slice(0, MAX_LINE));
    files.push({
      before: status === "A" ? undefined : path,
      after: status === "D" ? undefined : status.startsWith("R") ? fields[at++] : path,
      added: marked("+"),
      removed: marked("-"),
    });
  }
  return files;
}
