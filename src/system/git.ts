import { execFile } from "node:child_process";
import { realpathSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { errorCode, InputError } from "./errors.ts";

interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  encoding?: "utf8" | "latin1";
  /** Output beyond this is dropped, and git is ended. */
  maxBytes?: number;
}

/** git sets these for a hook or an alias. If we passed them on, every command would act on that repository. */
const LOCATION_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

/** Turns off hooks, which could change a verified tree, and maintenance, which would keep running in the background. */
const CONFIGURATION = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];

/** Paths as the input of a command that was given `-z`. */
export const pathInput = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join("");

export class GitError extends Error {
  override name = "GitError";
}

/** Runs git in one folder. */
export class Git {
  readonly dir: string;
  readonly #env: Record<string, string>;

  constructor(dir: string, env: Record<string, string> = {}) {
    this.dir = dir;
    this.#env = env;
  }

  in(dir: string, env: Record<string, string> = {}): Git {
    return new Git(dir, { ...this.#env, ...env });
  }

  /** The output exactly as git wrote it. */
  raw(args: readonly string[], options: GitOptions = {}): Promise<string> {
    const inherited = Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.includes(name));
    const env = { ...Object.fromEntries(inherited), ...this.#env, ...options.env, GIT_OPTIONAL_LOCKS: "0" };
    const all = ["-C", this.dir, ...CONFIGURATION.flatMap((setting) => ["-c", setting]), ...args];
    const maxBuffer = options.maxBytes ?? 2 ** 29;
    return new Promise((resolve, reject) => {
      const child = execFile("git", all, { env, encoding: "buffer", maxBuffer }, (error, stdout, stderr) => {
        const isCut = options.maxBytes !== undefined && errorCode(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER";
        if (!error || isCut) resolve(stdout.toString(options.encoding));
        else if (errorCode(error) === "ENOENT") reject(new InputError("git is not on the PATH. Install it first."));
        else reject(new GitError(`git ${args[0]} failed in ${this.dir}: ${stderr.toString().trim() || error.message}`));
      });
      // When git ends without reading its input, the callback reports why.
      child.stdin?.on("error", () => undefined).end(options.input);
    });
  }

  async run(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return (await this.raw(args, options)).trimEnd();
  }

  /** Like `run`, but returns `undefined` when git fails. For commands such as `rev-parse --verify`. */
  async ask(args: readonly string[]): Promise<string | undefined> {
    try {
      return await this.run(args);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  /** The entries of a command that was given `-z`. */
  async list(args: readonly string[], options: GitOptions = {}): Promise<string[]> {
    return (await this.raw(args, options)).split("\0").filter((entry) => entry !== "");
  }

  resolve(revision: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", revision]);
  }

  /** Empty on a detached `HEAD`. */
  currentBranch(): Promise<string> {
    return this.run(["branch", "--show-current"]);
  }

  /** Whether `commit` is `other`, or has it in its history. False when either does not exist. */
  async contains(commit: string, other: string): Promise<boolean> {
    return (await this.ask(["merge-base", "--is-ancestor", "--end-of-options", other, commit])) !== undefined;
  }

  /** Puts these paths in the index as they are on disk, deleted ones included. */
  async stage(paths: readonly string[]): Promise<void> {
    await this.run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input: pathInput(paths) });
  }

  /** The tree of `commit`, with these paths as they are on disk. It works in the file `index`, so the real index stays. */
  async treeWith(commit: string, paths: readonly string[], index: string): Promise<string> {
    const git = this.in(this.dir, { GIT_INDEX_FILE: index });
    await git.run(["read-tree", commit]);
    await git.stage(paths);
    const tree = await git.run(["write-tree"]);
    rmSync(index);
    return tree;
  }

  /** The environment for making commits. Empty when the user has configured a name and an email address. */
  async identity(): Promise<Record<string, string>> {
    if (await this.ask(["-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT"])) return {};
    const [name, email] = ["Gatewright", "gatewright@localhost"];
    return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
  }
}

export interface Repository {
  root: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
  /** The path from `root` to the folder that was asked about; empty at the root. */
  subfolder: string;
}

export async function findRepository(dir: string): Promise<Repository> {
  let output: string;
  try {
    output = await new Git(dir).run(["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"], {
      env: { LC_ALL: "C" },
    });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (!error.message.includes("not a git repository")) throw new InputError(error.message);
    throw new InputError(
      `${dir} is not in a git repository. Go to your project, or start one here: git init && git add -A && git commit`,
    );
  }
  const [root = "", commonDir = ""] = output.split("\n");
  return { root, commonDir, subfolder: relative(root, realpathSync(dir)) };
}
