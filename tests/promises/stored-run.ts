/** Each fixture is a real run folder without its logs and worktrees, and with marks in place of a machine's paths. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { findJdks } from "../../src/jvm/jdk.ts";
import { commandIn } from "../support/command.ts";
import { filesOf, git, read, scratch, write } from "../support/repository.ts";
import { NEWEST } from "../support/upgrade.ts";

export async function restore(name, branch, runFolder) {
  const [fixture, dir, [{ home }]] = [join("tests/fixtures/stored-runs", name), scratch(), await findJdks()];
  git(dir, "init", "-qb", branch);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: dir, input: read(fixture, "repository.fast-import") });
  git(dir, "reset", "-q", "--hard");
  for (const [path, text] of Object.entries(filesOf(join(fixture, "files"), "utf8")))
    write(dir, {
      [path]: text.replaceAll("@JDK@", home).replaceAll("@NEW_JDK@", NEWEST.home).replaceAll("@PROJECT@", dir),
    });
  write(dir, { [`${runFolder}/.gitignore`]: "*\n", ".git/info/exclude": "/LOOP.md\n/.scratch/\n" });
  return dir;
}

/** Every event is still understood. Gives the status. */
export async function open({ dir, env }, runFolder, ...flags) {
  const { json, ending } = commandIn(dir, { env, isolated: true });
  const stored = read(dir, runFolder, "events.jsonl").trim().split("\n").map(JSON.parse);
  expect((await ending(0, "log", "--json", ...flags)).trim().split("\n").map(JSON.parse)).toEqual(stored);
  return json("status", ...flags);
}
