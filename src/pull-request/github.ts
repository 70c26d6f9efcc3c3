/** Calls GitHub's REST API through `gh api`, which has the user's login. Request bodies are sent as JSON on stdin. */
import { execFile } from "node:child_process";
import * as z from "zod/mini";
import type { Supervisor } from "../system/supervisor.ts";

export const Repository = z.object({ host: z.string(), owner: z.string(), name: z.string() });
export type Repository = z.infer<typeof Repository>;

const PullRequest = z.object({
  html_url: z.string(),
  state: z.string(),
  title: z.string(),
  body: z.nullish(z.string()),
  merged_at: z.nullish(z.string()),
  user: z.nullish(z.object({ type: z.string() })),
  head: z.object({ sha: z.string() }),
});
export type PullRequest = z.infer<typeof PullRequest>;

const TIMEOUT_MS = 60_000;
const REMOTE_URL =
  /^(?:[a-z+]+:\/\/(?:[^@/]*@)?([\w.-]+)(?::\d+)?\/|(?:[^@/]+@)?([\w.-]+):\/?)([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/i;

/** Reads a remote's URL, in its HTTP and SSH forms. */
export function repositoryAt(url: string): Repository | undefined {
  const [, urlHost, sshHost, owner, name] = REMOTE_URL.exec(url) ?? [];
  const host = (urlHost ?? sshHost)?.toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, "");
  return host && owner && name ? { host, owner, name } : undefined;
}

export class GitHub {
  readonly #supervisor: Supervisor;

  constructor(supervisor: Supervisor) {
    this.#supervisor = supervisor;
  }

  #gh(args: readonly string[], input?: string): Promise<string> {
    const { environment, signal } = this.#supervisor;
    const quiet = { GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", GH_FORCE_TTY: "", CLICOLOR_FORCE: "0" };
    const options = {
      env: { ...process.env, ...environment, ...quiet },
      signal,
      timeout: TIMEOUT_MS,
      maxBuffer: 2 ** 26,
    };
    return new Promise((resolve, reject) => {
      const child = execFile("gh", args, options, (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        const cause = error.killed ? "GitHub did not answer in time." : `${stderr.trim()}\n${stdout.slice(0, 1000)}`;
        reject(new Error(`gh failed: ${cause.trim() || error.message}`));
      });
      // When gh ends without reading its input, the callback reports why.
      child.stdin?.on("error", () => undefined).end(input);
    });
  }

  /** True for github.com, for GH_HOST, and for hosts that gh is logged in to. We send nothing to any other host. */
  async knowsHost(host: string): Promise<boolean> {
    if (host === "github.com" || host === process.env.GH_HOST?.toLowerCase()) return true;
    const user = await this.#gh(["config", "get", "user", "--host", host]).catch(() => "");
    return user.trim() !== "";
  }

  async #list({ host, owner, name }: Repository, query: Record<string, string>): Promise<PullRequest[]> {
    const path = `repos/${owner}/${name}/pulls?${new URLSearchParams(query)}`;
    return z.array(PullRequest).parse(JSON.parse(await this.#gh(["api", "--hostname", host, path])));
  }

  /** Recently merged pull requests, newest first. Those by bots, and those with no body, are left out. */
  async merged(repository: Repository): Promise<PullRequest[]> {
    const closed = await this.#list(repository, { state: "closed", per_page: "30" });
    return closed.filter(({ merged_at, user, body }) => merged_at && body && user?.type !== "Bot");
  }

  /** `head` is `owner:branch`. A closed pull request counts only if its head is exactly `commit`. */
  async find(repository: Repository, head: string, commit: string): Promise<PullRequest | undefined> {
    const all = await this.#list(repository, { state: "all", head, per_page: "100" });
    return all.find(({ state }) => state === "open") ?? all.find((each) => each.head.sha === commit);
  }

  async open(
    { host, owner, name }: Repository,
    request: { title: string; body: string; head: string; base: string },
  ): Promise<PullRequest> {
    const args = ["api", "--hostname", host, "--method", "POST", "--input", "-", `repos/${owner}/${name}/pulls`];
    return PullRequest.parse(JSON.parse(await this.#gh(args, JSON.stringify(request))));
  }
}
