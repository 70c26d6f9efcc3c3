/** Where a branch would be pushed, and where its pull request would be opened. */
import * as z from "zod/mini";
import type { Work } from "../engine/index.ts";
import type { Git } from "../system/git.ts";
import { isInstalled } from "../system/installed.ts";
import { GitHub, Repository, repositoryAt } from "./github.ts";

/** The commit to publish, the branch to push it to, and the branch that the pull request targets. */
export const Change = z.object({ branch: z.string(), base: z.string(), commit: z.string() });
export type Change = z.infer<typeof Change>;

export const Destination = z.object({
  remote: z.string(),
  /** `head` is `owner:branch`, where the owner may be a fork's. */
  github: z.optional(z.object({ repository: Repository, head: z.string() })),
  /** When `github` is absent: why we can only push, and cannot open a pull request. */
  reason: z.optional(z.string()),
  /** How many commits of the base branch the push would also publish, because no remote is known to have them. */
  unpushed: z.int(),
});
export type Destination = z.infer<typeof Destination>;

/** Tries the remote's URL with and without git's `insteadOf` rewriting, because either may name the GitHub host. */
async function repositoryOf(git: Git, remote: string): Promise<Repository | undefined> {
  const urls = [await git.ask(["config", `remote.${remote}.url`]), await git.ask(["remote", "get-url", "--", remote])];
  return urls.map((url) => repositoryAt(url ?? "")).findLast((found) => found !== undefined);
}

/** Returns `undefined` when the repository has no remote. In a fork, the pull request goes to the remote `upstream`. */
export async function destinationOf({ git, supervisor }: Work, change: Change): Promise<Destination | undefined> {
  const { branch, base, commit } = change;
  const remotes = (await git.run(["remote"])).split("\n").filter(Boolean);
  const known = (...names: (string | undefined)[]): string | undefined =>
    names.find((name) => name && remotes.includes(name));
  const setting = (key: string): Promise<string | undefined> => git.ask(["config", key]);
  const tracked = await setting(`branch.${base}.remote`);
  const chosen = [await setting(`branch.${branch}.pushRemote`), await setting("remote.pushDefault")];
  const remote = known(...chosen, "origin", tracked, remotes[0]);
  if (!remote) return undefined;

  const fork = await git.run(["merge-base", `refs/heads/${base}`, commit]);
  const unpushed = Number(await git.run(["rev-list", "--count", fork, "--not", "--remotes"]));
  const own = await repositoryOf(git, remote);
  const hasGh = isInstalled("gh");
  if (own && !hasGh) return { remote, unpushed, reason: "gh is not installed" };
  if (!own || !(await new GitHub(supervisor).knowsHost(own.host)))
    return { remote, unpushed, reason: `${remote} is not on a GitHub that gh knows` };
  const target = await repositoryOf(git, known("upstream", tracked) ?? remote);
  const repository = target?.host === own.host ? target : own;
  return { remote, unpushed, github: { repository, head: `${own.owner}:${branch}` } };
}
