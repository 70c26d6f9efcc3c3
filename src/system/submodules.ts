import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "./git.ts";

/**
 * Fills the submodules of a new worktree by cloning them from `checkout`, so that no network or login is needed. Those
 * that are empty in the checkout stay empty. Returns the paths of those that could not be filled.
 */
export async function fillSubmodules(worktree: Git, checkout: string): Promise<string[]> {
  if (!existsSync(join(worktree.dir, ".gitmodules"))) return [];
  const listed = await worktree.ask([
    "config",
    "-z",
    "--file",
    ".gitmodules",
    "--get-regexp",
    "^submodule\\..*\\.path$",
  ]);
  const failed: string[] = [];
  for (const entry of listed?.split("\0").filter(Boolean) ?? []) {
    const [key = "", path = ""] = entry.split("\n");
    const source = join(checkout, path);
    if (!existsSync(join(source, ".git"))) continue;
    const settings = [
      "protocol.file.allow=always",
      `${key.replace(/path$/, "url")}=${source}`,
      `${key.replace(/path$/, "active")}=true`,
    ];
    const args = [
      ...settings.flatMap((each) => ["-c", each]),
      "submodule",
      "--quiet",
      "update",
      "--checkout",
      "--",
      path,
    ];
    const inner =
      (await worktree.ask(args)) === undefined
        ? [""]
        : await fillSubmodules(worktree.in(join(worktree.dir, path)), source);
    failed.push(...inner.map((each) => join(path, each)));
  }
  return failed;
}
