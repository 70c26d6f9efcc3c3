import { lineEnding, type Splice } from "../../system/splice.ts";
import type { Note, Workspace } from "./workspace.ts";

/** A splice with its own entry in the change log. */
export interface NotedSplice extends Splice {
  note: Note;
}

export function editEach(workspace: Workspace, path: string, edits: readonly NotedSplice[]): void {
  workspace.edit(path, edits, ...edits.map(({ start, note }) => ({ ...note, at: start })));
}

/** The text of a tracked file, or `undefined` when there is none. */
export function readIfTracked(workspace: Workspace, path: string): string | undefined {
  return workspace.files(/./).includes(path) ? workspace.read(path) : undefined;
}

/** Adds lines to the end of a file. A new file uses `newline` as its line break. Returns whether anything changed. */
export function appendLines(
  workspace: Workspace,
  path: string,
  lines: readonly string[],
  note: Note,
  newline = "\n",
): boolean {
  if (lines.length === 0) return false;
  const bytes = readIfTracked(workspace, path);
  if (bytes === undefined) return workspace.create(path, lines.join(newline) + newline, note);
  const text = [...(/(^|\n)$/.test(bytes) ? [] : [""]), ...lines, ""].join(lineEnding(bytes));
  return workspace.edit(path, [{ start: bytes.length, end: bytes.length, text }], note);
}
