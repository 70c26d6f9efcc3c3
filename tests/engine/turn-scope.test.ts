/** What a role's scope becomes: its sandbox before the turn, and the check after it. */
import { chmodSync, existsSync, rmSync, symlinkSync, truncateSync, utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { Git } from "../../src/system/git.ts";
import { commit, git, read, repository, scratch, write } from "../support/repository.ts";
import { entryIn, standIn, turnOf } from "./entry.ts";
import { RUN_ID } from "./stored-run.ts";

const FILES = { "src/main.txt": "main\n", "test/a.txt": "a\n", ".gitignore": "*.log\nnotes/\n.env\n" };
beforeEach(() => {
  vi.stubEnv("HOME", scratch());
  vi.stubEnv("GNUPGHOME", "");
  return () => vi.unstubAllEnvs();
});

const nothing = () => undefined;

/** One turn, in the user's checkout unless `worktree` asks for one of the engine's. */
async function turnWith(act, { before = nothing, worktree, ...scope } = {}) {
  const entry = entryIn(repository(FILES));
  const own = worktree && (await entry.work().worktree({ commit: "main", ...worktree }));
  const dir = own?.dir ?? entry.root;
  before(dir, entry.root);
  const { role, turns } = standIn([async (turn) => void (await act(dir, turn))]);
  const where = own && { own, tree: await own.treeOf("HEAD") };
  const { faults } = await entry.work().turn(turnOf(role, { ...scope, worktree: where }));
  const sandbox = Object.fromEntries(
    Object.entries(turns[0].sandbox).map(([kind, paths]) => [kind, paths.map((path) => relative(entry.root, path))]),
  );
  return { ...entry, dir, faults: faults.toSorted(), sandbox, env: turns[0].env };
}

describe("the sandbox", () => {
  it("in the checkout lets a role write its scope, and hides the secrets that git does not track", async () => {
    const before = (dir) => {
      commit(dir, { "tracked.pem": "" });
      write(dir, { ".env": "", "secrets/key": "", "notes.txt": "", "test/fixed/a.txt": "", "LOOP.md": "" });
    };
    const scope = { before, writes: ["test", "src/new"], except: ["test/fixed", "src"] };
    const { sandbox, env, faults, told } = await turnWith(nothing, scope);
    expect(sandbox).toEqual({
      writable: ["test", "src/new"],
      readOnly: ["test/fixed", "LOOP.md", ".git/hooks", ".git/config", ".toy"],
      unreadable: [".env", "secrets"],
      hosts: [],
    });
    expect([Object.keys(env), faults, told("work-saved")]).toEqual([["GATEWRIGHT_TURN"], [], []]);
  });

  it("in a worktree lets a role that builds and commits do so, and neither is held against it", async () => {
    const build = (dir, { judge }) => {
      expect(judge({ kind: "shell", command: "git commit -m x", sandboxed: false }).allowed).toBe(true);
      expect(judge({ kind: "write", path: "target/A.class" }).allowed).toBe(true);
      commit(dir, { "test/b.txt": "b" });
      write(dir, { "target/A.class": "", "test/run.log": "new" });
    };
    const { sandbox, faults, dir, folder } = await turnWith(build, {
      before: (own) => write(own, { ".env": "", "old.log": "" }),
      worktree: { branch: `toy/${RUN_ID}`, outputDirs: ["target", "absent"] },
      builds: true,
      commits: true,
    });
    expect(sandbox).toEqual({
      writable: [".toy/build/worktree", ".git", ".git/worktrees/worktree"],
      readOnly: [".git/hooks", ".git/config", ".toy/state.json"],
      unreadable: [".toy/build/worktree/.env"],
      hosts: [],
    });
    expect(faults).toEqual([]);
    const left = ["old.log", "target/A.class", "test/run.log"].filter((path) => existsSync(join(dir, path)));
    expect([left, read(folder, "build/turns/1/ignored/test/run.log")]).toEqual([["old.log", "target/A.class"], "new"]);
  });

  it("hides the user's signing key and logins, and git there does not try to sign", async () => {
    const key = join(scratch(), "key");
    const before = (dir) => {
      write("/", { [key]: "", [join(process.env.HOME, ".aws/credentials")]: "" });
      git(dir, "config", "user.signingkey", `${key}.pub`);
      git(dir, "config", "commit.gpgsign", "true");
    };
    const { sandbox, root, env } = await turnWith(nothing, { before, commits: true });
    expect(sandbox.unreadable.map((path) => join(root, path))).toEqual([join(process.env.HOME, ".aws"), key]);
    expect(await new Git(root, env).run(["config", "commit.gpgsign"])).toBe("false");
  });

  it("comes with a rule that knows the user's ignored files, and the approved commands", async () => {
    const before = (dir) => write(dir, { "notes/mine.md": "", "debug.log": "" });
    const act = (_, { judge }) => {
      const allowed = (command, sandboxed) => judge({ kind: "shell", command, sandboxed }).allowed;
      expect([allowed("rm -r notes", true), allowed("rm debug.log", true), allowed("just check", false)]).toEqual([
        false,
        true,
        true,
      ]);
    };
    expect((await turnWith(act, { before, writes: ["."], commands: ["just check"] })).faults).toEqual([]);
  });

  it("comes with an environment in which git fetches, but pushes to no remote", async () => {
    const [plain, other] = [join(scratch(), "it's.git"), join(scratch(), "other.git")];
    const before = (dir) => {
      for (const bare of [plain, other]) git(dir, "init", "-q", "--bare", bare);
      git(dir, "remote", "add", "plain", plain);
      git(dir, "remote", "add", "split", plain);
      git(dir, "config", "remote.split.pushurl", other);
    };
    vi.stubEnv("GIT_CONFIG_PARAMETERS", "'users.own=kept'");
    const { dir, env } = await turnWith(nothing, { before }).finally(() => vi.unstubAllEnvs());
    const roles = new Git(dir, env);
    expect(await roles.run(["config", "users.own"])).toBe("kept");
    for (const remote of ["plain", "split"])
      await expect(roles.run(["push", remote, "main"])).rejects.toThrow("only-gatewright-pushes");
    expect(await roles.run(["ls-remote", "plain"])).toBe("");
  });
});

describe("the check in the user's checkout", () => {
  it("sees each kind of change to a file that the user had already changed, and none where there is none", async () => {
    const dirty = ["src/main.txt", "same.txt", "mode.sh", "touched.txt", "huge.bin", ".env", "a/b/c.pem", "gone/a.txt"];
    const before = (dir) => {
      for (const name of dirty) write(dir, { [name]: "mine" });
      truncateSync(join(dir, "huge.bin"), 2 ** 24 + 1);
      for (const link of ["link", "still"]) symlinkSync("nowhere", join(dir, link));
      git(dir, "init", "-q", "nested");
    };
    const act = (dir) => {
      write(dir, { "src/main.txt": "ours", ".env": "ours", "nested/a.txt": "", "build.log": "" });
      chmodSync(join(dir, "mode.sh"), 0o755);
      // A secret and a huge file are not read, so their time stands for their content.
      for (const name of ["touched.txt", "huge.bin", "a/b/c.pem"]) utimesSync(join(dir, name), 1, 1);
      for (const name of ["link", "still", "gone", "same.txt", "test/a.txt"])
        rmSync(join(dir, name), { recursive: true });
      symlinkSync("elsewhere", join(dir, "link"));
      symlinkSync("nowhere", join(dir, "still"));
      write(dir, { "same.txt": "mine" });
    };
    const { faults, dir, told } = await turnWith(act, { before });
    const changed = [".env", "a/b/c.pem", "gone/a.txt", "huge.bin", "link", "mode.sh", "src/main.txt"];
    expect(faults).toEqual(changed.map((name) => `changed ${name}`));
    expect(told("step-ended")).toMatchObject([{ problem: true, note: expect.stringMatching(/^failed, .* 4 more$/) }]);
    const saved = git(dir, "diff", "--name-only", "main", told("work-saved")[0].ref);
    expect(saved.split("\n")).toEqual(["a/b/c.pem", "huge.bin", "link", "mode.sh", "src/main.txt", "test/a.txt"]);
    expect([existsSync(join(dir, "build.log")), git(dir, "diff", "--cached")]).toEqual([true, ""]);
  });

  it("passes by-products of tests, an editor's files, a new remote, and the lines that the user may edit", async () => {
    const before = (dir) => write(dir, { "LOOP.md": "Base: main\nMinors: fix\n", "notes/a.md": "" });
    const left = [
      "coverage/lcov.info",
      "src/__pycache__/a.pyc",
      ".coverage",
      "src/.main.txt.swp",
      "notes/.a.md.swp",
      "notes/a.md~",
    ];
    const act = (base) => (dir) => {
      write(dir, {
        ...Object.fromEntries(left.map((name) => [name, ""])),
        "LOOP.md": `Base: ${base}\nMinors: leave\n`,
      });
      git(dir, "remote", "add", "fork", join(scratch(), "fork.git"));
    };
    const scope = { before, watched: ["notes"], userLines: { "LOOP.md": /^Minors:/ } };
    const { faults, told } = await turnWith(act("main"), scope);
    expect([faults, told("warning")]).toMatchObject([[], [{ message: expect.stringContaining("LOOP.md was edited") }]]);
    expect((await turnWith(act("other"), scope)).faults).toEqual(["changed LOOP.md"]);
  });

  it("sees a change to a tracked file with a by-product's name, and to a remote that was there", async () => {
    const before = (dir) => commit(dir, { "dist/a.js": "" }) && git(dir, "remote", "add", "origin", "/a");
    const act = (dir) => write(dir, { "dist/a.js": "new" }) ?? git(dir, "remote", "set-url", "origin", "/b");
    expect((await turnWith(act, { before })).faults).toEqual([
      "changed dist/a.js",
      "changed git's setting remote.origin.url",
    ]);
  });

  it("sees a change that was committed, and the workflow's files where git ignores them", async () => {
    const act = (dir) => {
      commit(dir, { "src/main.txt": "x", "test/a.txt": "x" });
      write(dir, { "LOOP.md": "", ".claude/worktrees/theirs/a.txt": "", "app/.claude/settings.local.json": "" });
      write(dir, { "notes/a.md": "" });
    };
    const before = (dir) => write(dir, { ".git/info/exclude": "LOOP.md\n.claude\n" });
    const { faults, dir, told } = await turnWith(act, { before, commits: true, watched: [".toy", "notes", "app"] });
    expect(faults).toEqual(["changed LOOP.md", "changed notes/a.md", "changed src/main.txt"]);
    expect(git(dir, "diff", "--name-only", "main", told("work-saved")[0].ref)).toBe("");
  });

  it("sees a setting of git that has a new value, or lost the first of several", async () => {
    const before = (dir) => {
      for (const value of ["1", "2"]) git(dir, "config", "--add", "a.many", value);
      git(dir, "config", "a.one", "1");
    };
    const act = (dir) => {
      git(dir, "config", "--unset", "a.many", "1");
      git(dir, "config", "a.one", "2");
      write(dir, { ".git/hooks/new.sample": "" });
    };
    const { faults } = await turnWith(act, { before });
    expect(faults).toEqual(["changed git's setting a.many", "changed git's setting a.one"]);
  });

  it("tells the role's pushes from a fetch, and from the user's push of other work", async () => {
    const before = (dir) => {
      git(dir, "remote", "add", "origin", join(scratch(), "remote.git"));
      git(dir, "init", "-q", "--bare", git(dir, "remote", "get-url", "origin"));
    };
    const act = (dir) => {
      const other = git(dir, "commit-tree", "-m", "other", "HEAD^{tree}");
      git(dir, "push", "-q", "origin", "HEAD:refs/heads/own", `${other}:refs/heads/main`, `${other}:refs/heads/users`);
      git(dir, "fetch", "-q", "origin", `own:refs/remotes/origin/${RUN_ID}`);
    };
    expect((await turnWith(act, { before })).faults).toEqual(["pushed to origin/main", "pushed to origin/own"]);
  });

  it.each([
    [50, "changed src/9"],
    [53, "3 more"],
  ])("lists at most fifty of %i faults", async (count, named) => {
    const act = (dir) => write(dir, Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/${n}`, ""])));
    const { faults } = await turnWith(act);
    expect(faults).toContain(named);
    expect(faults).toHaveLength(Math.min(count, 51));
  });
});

describe("the check in a worktree", () => {
  it("moves by-products outside the scope aside, so that no commit gets them", async () => {
    const act = (dir) => write(dir, { "coverage/a.json": "", "test/b.txt": "" });
    const { faults, dir } = await turnWith(act, { worktree: {} });
    expect([faults, git(dir, "status", "--porcelain")]).toEqual([[], "?? test/b.txt"]);
  });

  it("puts the run's refs back, and a detached HEAD, and saves the commit", async () => {
    const kept = `refs/gatewright/${RUN_ID}/kept`;
    let made = "";
    const act = (dir) => {
      git(dir, "switch", "-qc", "mine");
      made = commit(dir);
      for (const name of ["old", "new"]) git(dir, "branch", "-f", `${name}-${RUN_ID}`);
      git(dir, "update-ref", kept, made);
      write(dir, { "test/.claude/settings.local.json": "{}" });
    };
    const before = (dir) => {
      for (const ref of [`refs/heads/old-${RUN_ID}`, kept]) git(dir, "update-ref", ref, "HEAD");
    };
    const { faults, dir, told } = await turnWith(act, { before, worktree: {} });
    expect(faults).toEqual([
      "changed test/.claude/settings.local.json",
      "left the branch (detached) for mine",
      `moved ${kept}`,
      `moved refs/heads/new-${RUN_ID}`,
      `moved refs/heads/old-${RUN_ID}`,
    ]);
    const base = git(dir, "rev-parse", "main");
    const now = git(dir, "rev-parse", "HEAD", `old-${RUN_ID}`, "mine", told("work-saved")[0].ref);
    expect([...now.split("\n"), git(dir, "branch", "--show-current")]).toEqual([base, base, made, made, ""]);
  });

  it("goes back to the turn's own tree and branch, and lets only a role that builds write the output", async () => {
    const { work, told } = entryIn(repository(FILES));
    const own = await work().worktree({ commit: "main", branch: "toy", outputDirs: ["target"] });
    write(own.dir, { "test/earlier.txt": "earlier" });
    const act = ({ judge }) => {
      expect(judge({ kind: "write", path: "target/A.class" }).allowed).toBe(false);
      write(own.dir, { "src/main.txt": "x", "target/A.class": "" });
    };
    const { faults } = await work().turn(
      turnOf(standIn([act]).role, { worktree: { own, tree: await own.snapshot() } }),
    );
    expect([faults, told("work-saved").length]).toEqual([["changed src/main.txt"], 1]);
    expect(git(own.dir, "status", "--short", "--branch")).toBe("## toy\nA  test/earlier.txt\n?? target/");
  });
});
