import { join, relative } from "node:path";
import type { ChangedFile } from "../../../../jvm/build/build-tool.ts";
import type { PhaseContext } from "../../setup/phase-context.ts";

export async function changedFiles({ work, worktree }: PhaseContext, from: string, to: string): Promise<ChangedFile[]> {
  const { git } = worktree;
  const fields = await git.list(["diff-tree", "-r", "-z", "--no-renames", from, to]);
  const content = async (blob = "0"): Promise<string | undefined> =>
    /^0+$/.test(blob) ? undefined : git.raw(["cat-file", "blob", blob], { encoding: "latin1" });
  const files: ChangedFile[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [, , before, after] = fields[index]?.split(" ") ?? [];
    const path = relative(join("/", work.project.subfolder), join("/", fields[index + 1] ?? ""));
    files.push({ path, before: await content(before), after: await content(after) });
  }
  return files;
}

export function isBelow(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => path.startsWith(`${folder}/`));
}
