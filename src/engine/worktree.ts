import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Git, pathInput } from "../system/git.ts";
import type { Emit } from "./events.ts";
import { stepTrailer } from "./step-trailer.ts";

interface WorktreeSetup {
  git: Git;
  runId: string;
  /** The project's folder within the repository. */
  subfolder: string;
  /**
   * Folders of build output, relative to the repository's root. They are ignored even if `.gitignore` does not list
   * them.
   */
  outputDirs: readonly string[];
  emit: Emit;
}

export interface Commit {
  /** What `HEAD` was when the tree was made. Committing it onto anything else would undo somebody's work. */
  parent: string;
  tree: string;
  message: string;
  /** Commit even when the tree is the parent's. */
  allowEmpty?: boolean;
  /** A second parent, which makes it a merge commit. */
  merges?: string | undefined;
  /** Lines of the form `Name: value`. */
  trailers?: readonly string[];
}

/**
 * One of the engine's own git worktrees. Its content is handled as git trees: `snapshot` turns the files into a tree,
 * and `checkout` turns a tree into files. So a step that starts from a tree is safe to repeat.
 */
export class Worktree {
  readonly git: Git;
  readonly dir: string;
  readonly projectDir: string;
  readonly #setup: WorktreeSetup;
  /** Trees that a step asked for or made, and can make again. Anything else is saved before it is replaced. */
  readonly #known = new Set<string>();

  constructor(setup: WorktreeSetup) {
    this.#setup = setup;
    this.git = setup.git;
    this.dir = setup.git.dir;
    this.projectDir = join(this.dir, setup.subfolder);
  }

  get outputDirs(): string[] {
    return this.#setup.outputDirs.map((dir) => join(this.dir, dir));
  }

  get isDeleted(): boolean {
    return !existsSync(join(this.dir, ".git"));
  }

  head(): Promise<string> {
    return this.git.run(["rev-parse", "HEAD"]);
  }

  treeOf(revision: string): Promise<string> {
    return this.git.run(["rev-parse", `${revision}^{tree}`]);
  }

  /** The tracked files below the project's folder, relative to it. */
  projectFiles(): Promise<string[]> {
    return this.git.in(this.projectDir).list(["ls-files", "-z"]);
  }

  async #stage(newFiles?: readonly string[]): Promise<string> {
    const excludes = this.#setup.outputDirs.map((dir) => `--exclude=/${dir.replace(/[[*?\\]/g, "\\$&")}/`);
    const untracked =
      newFiles?.map((file) => join(this.#setup.subfolder, file)) ??
      (await this.git.list(["ls-files", "-z", "--others", "--exclude-standard", ...excludes]));
    await this.git.run(["add", "--update"]);
    const input = pathInput(untracked);
    if (input) await this.git.run(["update-index", "--add", "--replace", "-z", "--stdin"], { input });
    return this.git.run(["write-tree"]);
  }

  /** The tree of the files as they are now. With `newFiles`, no other untracked file is part of it. */
  async snapshot(newFiles?: readonly string[]): Promise<string> {
    const tree = await this.#stage(newFiles);
    this.#known.add(tree);
    return tree;
  }

  /** Saves a commit under `refs/gatewright/`, and tells the user. */
  async save(commit: string): Promise<void> {
    const ref = `refs/gatewright/${this.#setup.runId}/saved-${randomBytes(4).toString("hex")}`;
    await this.git.run(["update-ref", ref, commit]);
    this.#setup.emit({ type: "work-saved", ref, folder: this.dir });
  }

  /** Saves a tree as `refs/gatewright/<run>/<name>`, so that git does not prune work that is on no branch yet. */
  async keep(tree: string, name: string): Promise<void> {
    await this.git.run(["update-ref", `refs/gatewright/${this.#setup.runId}/${name}`, await this.#commitOf(tree)]);
  }

  async #commitOf(tree: string): Promise<string> {
    const args = ["commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", "Saved by Gatewright", tree];
    return this.git.run(args, { env: await this.git.identity() });
  }

  /** Saves any uncommitted edits, and returns the tree of the files as they are. */
  async saveEdits(): Promise<string> {
    const tree = await this.#stage();
    if (!this.#known.has(tree) && tree !== (await this.treeOf("HEAD"))) {
      await this.save(await this.#commitOf(tree));
      this.#known.add(tree);
    }
    return tree;
  }

  /** Makes the files those of a tree or a commit, and leaves `HEAD` where it is. */
  async checkout(revision: string): Promise<void> {
    const tree = await this.treeOf(revision);
    this.#known.add(tree);
    if ((await this.saveEdits()) !== tree) await this.git.run(["read-tree", "--reset", "-u", tree]);
  }

  /** Moves `HEAD`, and its branch if it is on one. A commit that no other ref would hold is saved. */
  async moveTo(commit: string): Promise<void> {
    const head = await this.head();
    await this.checkout(commit);
    if (head === commit) return;
    const ownRef = await this.git.ask(["symbolic-ref", "--quiet", "HEAD"]);
    const holders = (await this.git.run(["for-each-ref", "--contains", head, "--format=%(refname)"])).split("\n");
    if (!holders.some((ref) => ref !== "" && ref !== ownRef)) await this.save(head);
    await this.git.run(["update-ref", "HEAD", commit, head]);
  }

  /** After a crash between a step's commit and its record, the commit is found by its trailer and adopted. */
  async commit(stepId: string, { parent, tree, message, merges, trailers = [] }: Commit): Promise<string> {
    const trailer = stepTrailer(this.#setup.runId, stepId);
    for (const entry of await this.git.list(["log", "-z", "--format=%H%n%B", `${parent}..HEAD`])) {
      const [commit, ...lines] = entry.split("\n");
      if (commit && lines.includes(trailer)) return commit;
    }
    if ((await this.head()) !== parent)
      throw new Error(`Somebody committed in ${this.dir} while a change was being verified`);
    await this.checkout(tree);
    const options = { input: `${message}\n\n${[...trailers, trailer].join("\n")}\n`, env: await this.git.identity() };
    if (merges) {
      // Unlike `commit`, this command does not read the setting.
      const sign = (await this.git.ask(["config", "--bool", "commit.gpgSign"])) === "true" ? ["--gpg-sign"] : [];
      const made = await this.git.run(["commit-tree", ...sign, "-p", parent, "-p", merges, tree], options);
      await this.git.run(["update-ref", "HEAD", made, parent]);
    } else await this.git.run(["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"], options);
    return this.head();
  }
}
