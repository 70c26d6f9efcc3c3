/** The user's own editor. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * As in git, the editor setting is a shell command. The path is passed as an argument, so the shell does not parse it.
 * Returns whether the editor ended without an error.
 */
export function editFile(path: string): boolean {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  return spawnSync("sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: "inherit" }).status === 0;
}

/** Returns `undefined` when the editor fails. */
export function editText(text: string): string | undefined {
  const dir = mkdtempSync(join(tmpdir(), "gatewright-"));
  const path = join(dir, "answer.md");
  try {
    writeFileSync(path, text);
    return editFile(path) ? readFileSync(path, "utf8").replace(/\r\n/g, "\n").trimEnd() : undefined;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
