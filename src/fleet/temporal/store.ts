/**
 * How a run travels between machines: as refs of a bare git repository, below `refs/fleet/<fleet>/<repository>/`.
 * `start` is the commit to work on, `settings` and `decisions/*` are what people gave, `run` is a checkpoint of the run's
 * folder, and `heads/*` and `saved/*` are its branches and saved work.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import * as z from "zod/mini";
import type { Run } from "../../engine/index.ts";
import { createExclusive } from "../../system/atomic-file.ts";
import { type Git, pathInput } from "../../system/git.ts";
import { SharedSettings } from "../fleet.ts";
import { withoutCredentials } from "../list.ts";

/** A checkpoint's commit message. `answers` is the time of the latest request that a worker has completed. */
const CheckpointNote = z.object({ answers: z.optional(z.number()), problem: z.optional(z.string()) });
export type CheckpointNote = z.infer<typeof CheckpointNote>;

const FETCHED = "refs/store";
/** The checkpoint that this clone's run folder was last restored from, or saved as. */
const CURRENT = "refs/held";
const NOT_SENT = /^([^/]+\/worktree[^/]*|driven-elsewhere)$/;

function filesOf(folder: string, within = folder): string[] {
  return (existsSync(within) ? readdirSync(within, { withFileTypes: true }) : []).flatMap((entry) => {
    const path = join(within, entry.name);
    if (NOT_SENT.test(relative(folder, path))) return [];
    return entry.isDirectory() ? filesOf(folder, path) : entry.isFile() ? relative(folder, path) : [];
  });
}

/** One repository's part of the store, as one clone of it sees it. */
export class Store {
  readonly #git: Git;
  readonly #url: string;
  readonly #prefix: string;
  readonly #run: Run;

  constructor(git: Git, address: string, place: { fleet: string; member: string }, run: Run) {
    this.#git = git;
    this.#url = withoutCredentials(address);
    this.#prefix = `refs/fleet/${place.fleet}/${place.member}`;
    this.#run = run;
  }

  async #commit(tree: string | undefined, message: string, parents: readonly string[] = []): Promise<string> {
    const content = tree ?? (await this.#git.run(["mktree"], { input: "" }));
    const args = ["commit-tree", "--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), content];
    return this.#git.run(args, { input: message, env: await this.#git.identity() });
  }

  #message(name: string): Promise<string> {
    return this.#git.run(["log", "-1", "--no-show-signature", "--format=%B", `${FETCHED}/${name}`, "--"]);
  }

  #push(refspecs: readonly string[], flags: readonly string[] = []): Promise<string> {
    return this.#git.run(["push", "--quiet", "--atomic", "--no-follow-tags", ...flags, "--", this.#url, ...refspecs]);
  }

  async #decisions(): Promise<string[]> {
    const names = await this.#git.run(["for-each-ref", "--format=%(refname:lstrip=-1)", `${FETCHED}/decisions`]);
    return names.split("\n").filter(Boolean);
  }

  async fetch(): Promise<void> {
    await this.#git.run(["fetch", "--quiet", "--no-tags", "--", this.#url, `+${this.#prefix}/*:${FETCHED}/*`]);
  }

  /**
   * Sends what a worker needs from the user: the commit, the settings, and each decision that the store lacks. A new
   * run may also need a branch, as it is here.
   */
  async submit(settings: SharedSettings, branch?: string): Promise<void> {
    const [folder, sent] = [join(this.#run.folder, "decisions"), await this.#decisions()];
    const refspecs = [
      `HEAD:${this.#prefix}/start`,
      `+${await this.#commit(undefined, JSON.stringify(settings))}:${this.#prefix}/settings`,
      ...(branch ? [`+refs/heads/${branch}:${this.#prefix}/heads/${branch}`] : []),
    ];
    for (const file of filesOf(folder).filter((name) => name.endsWith(".json") && !sent.includes(name)))
      refspecs.push(
        `${await this.#commit(undefined, readFileSync(join(folder, file), "utf8"))}:${this.#prefix}/decisions/${file}`,
      );
    await this.#push(refspecs);
  }

  async settings(): Promise<SharedSettings> {
    return SharedSettings.parse(JSON.parse(await this.#message("settings")));
  }

  /** For a worker's clone, which begins empty. */
  async checkOutStart(): Promise<void> {
    await this.#git.run(["checkout", "--quiet", "--detach", `${FETCHED}/start`]);
  }

  /**
   * Restores the run's folder and branches from the last checkpoint, unless this clone already has that checkpoint.
   * Returns the checkpoint's note.
   */
  async restore(): Promise<CheckpointNote> {
    const [git, { folder }] = [this.#git, this.#run];
    const [latest, held] = await Promise.all([git.resolve(`${FETCHED}/run`), git.resolve(CURRENT)]);
    if (latest && latest !== held) {
      for (const name of existsSync(folder) ? readdirSync(folder) : [])
        if (name !== "decisions") rmSync(join(folder, name), { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
      await git.run(["worktree", "prune"]);
      await git.run([
        "fetch",
        "--quiet",
        ".",
        `+${FETCHED}/heads/*:refs/heads/*`,
        `+${FETCHED}/saved/*:refs/gatewright/*`,
      ]);
      await this.#onFolder((run) => run(["read-tree", "--reset", "-u", `${latest}:folder`]));
      await git.run(["update-ref", CURRENT, latest]);
    }
    await this.receiveDecisions();
    return latest ? CheckpointNote.parse(JSON.parse(await this.#message("run"))) : {};
  }

  async receiveDecisions(): Promise<void> {
    for (const name of await this.#decisions()) {
      const path = join(this.#run.folder, "decisions", name);
      if (!existsSync(path)) createExclusive(path, `${await this.#message(`decisions/${name}`)}\n`);
    }
  }

  /** Runs git with the run's folder as its work tree, and an index of its own. */
  async #onFolder<T>(task: (run: (args: string[], input?: string) => Promise<string>) => Promise<T>): Promise<T> {
    const gitDir = join(this.#git.dir, ".git");
    const env = {
      GIT_DIR: gitDir,
      GIT_WORK_TREE: this.#run.folder,
      GIT_INDEX_FILE: join(gitDir, `fleet-${process.pid}.index`),
    };
    const git = this.#git.in(this.#run.folder);
    return task((args, input) => git.run(["-c", "core.autocrlf=false", ...args], { env, input })).finally(() =>
      rmSync(env.GIT_INDEX_FILE, { force: true }),
    );
  }

  /**
   * Steps pass each other git trees that are on no branch. So every tree that the run's files name must go to the store
   * too.
   */
  async #namedTrees(files: readonly string[]): Promise<string[]> {
    const texts = files
      .filter((name) => name.endsWith(".json"))
      .map((name) => readFileSync(join(this.#run.folder, name), "utf8"));
    const ids = new Set(texts.flatMap((text) => text.match(/(?<=")[\da-f]{40}(?=")/g) ?? []));
    const found = await this.#git.run(["cat-file", "--batch-check=%(objecttype) %(objectname)"], {
      input: [...ids, ""].join("\n"),
    });
    return found.split("\n").flatMap((line) => /^tree (\w+)$/.exec(line)?.[1] ?? []);
  }

  /**
   * The new checkpoint is a child of this clone's last one. So if two workers both think that a run is theirs, git
   * refuses the second push.
   */
  async checkpoint(note: CheckpointNote): Promise<void> {
    const [git, { folder }] = [this.#git, this.#run];
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".gitignore"), "*\n");
    const files = filesOf(folder);
    const content = await this.#onFolder(async (run) => {
      await run(["update-index", "--add", "-z", "--stdin"], pathInput(files));
      return run(["write-tree"]);
    });
    const entries = [[content, "folder"], ...(await this.#namedTrees(files)).map((tree) => [tree, tree])];
    const tree = await git.run(["mktree"], {
      input: entries.map(([id, name]) => `040000 tree ${id}\t${name}\n`).join(""),
    });
    const held = await git.resolve(CURRENT);
    const commit = await this.#commit(tree, withoutCredentials(JSON.stringify(note)), held ? [held] : []);
    await this.#push([
      `${commit}:${this.#prefix}/run`,
      `+refs/heads/*:${this.#prefix}/heads/*`,
      `+refs/gatewright/*:${this.#prefix}/saved/*`,
    ]);
    await git.run(["update-ref", CURRENT, commit]);
  }
}
