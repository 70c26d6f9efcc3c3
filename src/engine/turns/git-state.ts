/** A repository's refs and settings. git is asked again only when the files that hold them have changed. */
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "../../system/git.ts";

/** `skipped` folders are left out. */
export function filesBelow(path: string, skipped: (path: string) => boolean = () => false): string[] {
  const stat = skipped(path) ? undefined : lstatSync(path, { throwIfNoEntry: false });
  if (!stat) return [];
  return stat.isDirectory() ? readdirSync(path).flatMap((name) => filesBelow(join(path, name), skipped)) : [path];
}

const answers = new Map<string, { stamp: string; answer: Promise<string> }>();

function cachedOutput(
  git: Git,
  gitDir: string,
  sourceFiles: readonly string[],
  args: readonly string[],
): Promise<string> {
  const stamp = sourceFiles
    .flatMap((name) => filesBelow(join(gitDir, name)))
    .map((path) => {
      const stat = lstatSync(path, { bigint: true, throwIfNoEntry: false });
      return `${path} ${stat?.ino} ${stat?.size} ${stat?.ctimeNs}`;
    })
    .join();
  const key = `${gitDir} ${args[0]}`;
  const last = answers.get(key);
  if (last?.stamp === stamp) return last.answer;
  const answer = git.run(args);
  answers.set(key, { stamp, answer });
  answer.catch(() => answers.delete(key));
  return answer;
}

const WATCHED_REFS = ["refs/heads", "refs/remotes", "refs/gatewright"];

export async function refsOf(git: Git, gitDir: string): Promise<Record<string, string>> {
  const args = ["for-each-ref", "--format=%(refname) %(objectname)", ...WATCHED_REFS];
  const lines = await cachedOutput(git, gitDir, [...WATCHED_REFS, "packed-refs", "reftable"], args);
  return Object.fromEntries(lines.split("\n").map((line) => line.split(" ")));
}

export async function settingsOf(git: Git, gitDir: string): Promise<{ key: string; value: string }[]> {
  const entries = await cachedOutput(git, gitDir, ["config"], ["config", "--local", "--list", "-z"]);
  return entries
    .split("\0")
    .filter(Boolean)
    .map((entry) => {
      const [key = "", ...lines] = entry.split("\n");
      return { key, value: lines.join("\n") };
    });
}
