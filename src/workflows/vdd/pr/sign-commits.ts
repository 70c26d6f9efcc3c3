/** A role has no signing key, so Gatewright signs the branch's commits after sign-off. No tree changes. */
import * as z from "zod/mini";
import { NeedsPerson } from "../../../engine/index.ts";
import { type Git, GitError } from "../../../system/git.ts";
import type { Context } from "../context.ts";

/** `replaced` maps each earlier commit to its signed copy. A commit that is signed stays, unless a parent changed. */
async function signedCopy(git: Git, commit: string, replaced: ReadonlyMap<string, string>): Promise<string> {
  const raw = await git.raw(["cat-file", "commit", commit]);
  const end = raw.indexOf("\n\n");
  const header = raw.slice(0, end);
  const parents = [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent = ""]) => parent);
  if (/^gpgsig/m.test(header) && parents.every((parent) => (replaced.get(parent) ?? parent) === parent)) return commit;
  const [, name = "", email = "", date = ""] = /^author (.*) <(.*)> (.*)$/m.exec(header) ?? [];
  const env = {
    ...(await git.identity()),
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_AUTHOR_DATE: `@${date}`,
  };
  // A fixup that could not be squashed must still name its commit.
  const input = raw
    .slice(end + 2)
    .replace(/(?<=^fixup! )[0-9a-f]{7,}/, (id) => [...replaced].find(([old]) => old.startsWith(id))?.[1] ?? id);
  const flags = parents.flatMap((parent) => ["-p", replaced.get(parent) ?? parent]);
  return git.run(["commit-tree", "-S", ...flags, `${commit}^{tree}`], { env, input });
}

async function signAll({ work, loop }: Context, tip: string): Promise<string> {
  const { git, state } = work;
  const range = [tip, "--not", `refs/heads/${loop.base}`, "--remotes"];
  const commits = (await git.run(["rev-list", "--reverse", "--topo-order", ...range])).split("\n").filter(Boolean);
  const replaced = new Map<string, string>();
  try {
    for (const commit of commits) replaced.set(commit, await signedCopy(git, commit, replaced));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new NeedsPerson(
      `commit.gpgsign is set, but git could not sign. Unlock your key, and retry.\n${error.message}`,
    );
  }
  const signed = replaced.get(tip) ?? tip;
  if (signed !== tip) await git.run(["update-ref", `refs/gatewright/${state.run_id}/unsigned-${tip.slice(0, 7)}`, tip]);
  return signed;
}

/** Returns `tip`, or its signed copy if the user's configuration asks for that. Pushed commits stay as they are. */
export async function signCommits(context: Context, tip: string): Promise<string> {
  const { work } = context;
  if ((await work.git.ask(["config", "--bool", "commit.gpgsign"])) !== "true") return tip;
  return work.step({ id: "sign", title: "Sign commits", result: z.string(), inputs: tip }, () => signAll(context, tip));
}
