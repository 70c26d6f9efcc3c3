import { rmdirSync } from "node:fs";
import { join } from "node:path";

const PROTECTED_NAMES = [".agents", ".aws", ".codex", ".git"];

/** On Linux, Codex's sandbox protects these names by creating empty folders for them. It may leave those behind. */
export function removePlaceholders(writable: readonly string[]): void {
  for (const path of writable.flatMap((folder) => PROTECTED_NAMES.map((name) => join(folder, name)))) {
    try {
      rmdirSync(path);
    } catch {
      // The folder does not exist, or it is not empty and so is not a placeholder.
    }
  }
}
