/** Everyday things that must not stop a loop. The agent program is the in-process stand-in of loop.ts. */
import { existsSync, renameSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { commit, git, read, write } from "../../support/repository.ts";
import { signWithNewKey } from "../../support/signing.ts";
import { withSubmodules } from "../../support/submodules.ts";
import { requireTools } from "../../support/tools.ts";
import { loopFrom, newLoop, project } from "./loop.ts";

it("goes on when a reviewer leaves by-products, and when the user edits Minors: during a turn", async () => {
  const reviews = ({ cwd, review }) => {
    const loop = read(cwd, "LOOP.md").replace("Minors: leave", "Minors: fix");
    write(cwd, { "coverage/a.json": "", "__pycache__/a.pyc": "", "LOOP.md": loop, ".LOOP.md.swp": "" });
    return review("major (open)");
  };
  const fixes = ({ cwd, account }) => {
    write(cwd, { "greet.txt": "fixed\n" });
    git(cwd, "commit", "-qam", "Fix");
    return account();
  };
  const { next, order } = await loopFrom({ "Code-Reviewer": [reviews], Coder: [undefined, fixes] });
  expect([next().action, order()]).toEqual([
    "DONE",
    ["Coder 1", "Code-Reviewer 1", "Coder 2", "Code-Reviewer 2", "PR-Author"],
  ]);
});

it("gives the Code-Reviewer the task, and lets each role run the verify command but not ring", async () => {
  let rulings = [];
  const tries = ({ best }, { judge }) => {
    rulings = ["sh check.sh", "gatewright vdd ring a"].map((command) =>
      judge({ kind: "shell", command, sandboxed: false }),
    );
    return best();
  };
  const { turns } = await newLoop({ "Code-Reviewer": [tries] }, { request: { task: "Greet in Welsh" } });
  expect(turns.find(({ role }) => role === "Code-Reviewer").instructions).toContain("<task>\nGreet in Welsh\n</task>");
  expect(rulings).toMatchObject([{ allowed: true }, { reason: expect.stringContaining("only a person") }]);
});

it.each([
  [{}, true],
  [{ GATEWRIGHT_PROJECT_HOOKS: "no" }, false],
])(
  "lists the repository's hooks and the hosts at Model approval, and gives roles what was listed: %j",
  async (more, isTrusted) => {
    const dir = project();
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "make notify" }] }] };
    commit(dir, { ".claude/settings.json": JSON.stringify({ hooks }) });
    let given = {};
    const codes = ({ best }, turn) => {
      given = turn;
      return best();
    };
    const { status } = await loopFrom({ Coder: [codes] }, { dir, settings: { GATEWRIGHT_HOSTS: "a.test", ...more } });
    const listed = status().outputs.setup.approved.join("\n");
    expect(listed).toContain("Hosts that commands may reach: a.test");
    expect(listed.includes("Stop hook in .claude/settings.json: make notify")).toBe(isTrusted);
    expect(given).toMatchObject({ trustsProject: isTrusted, sandbox: { hosts: ["a.test"] } });
  },
);

it("keeps a loop's worktree outside the checkout, with its submodules filled, until it is cleaned", async () => {
  const { dir } = withSubmodules(project());
  const { run, next } = await newLoop({}, { dir, request: { worktree: true } });
  expect([run.projectDir, read(run.projectDir, "lib/inner/inner.txt"), next().action]).toEqual([
    `${dir}.loops/greet`,
    "inner",
    "DONE",
  ]);
  const { clean } = await run.workflow.load();
  const lib = `${run.projectDir}/lib`;
  git(lib, "commit", "-qm", "Mine", "--allow-empty");
  git(lib, "checkout", "-q", "HEAD^");
  await expect(clean({ root: run.projectDir })).rejects.toThrow("committed in one of its submodules");
  git(lib, "reflog", "expire", "--expire=now", "--all");
  expect([await clean({ root: run.projectDir }), existsSync(`${dir}.loops`)]).toEqual([[run.projectDir], false]);
});

describe.runIf(requireTools("ssh"))("with commit.gpgsign", () => {
  it("signs every commit after sign-off, keeps authors and trees, and waits for a key that is locked", async () => {
    const dir = project();
    const key = signWithNewKey(dir);
    renameSync(key, `${key}.away`);
    const commits = ({ cwd, account }) => {
      for (const [name, subject] of [
        ["a", "One"],
        ["b", "Two"],
        ["c", "fixup! One"],
      ]) {
        write(cwd, { [name]: "" });
        git(cwd, "add", name);
        git(
          cwd,
          "commit",
          "--no-gpg-sign",
          "-qm",
          subject,
          "--author=Åda <ada@example.com>",
          "--date=@1000000000 +0100",
        );
      }
      return account();
    };
    const { next, decide } = await loopFrom({ Coder: [commits] }, { dir });
    const tree = git(dir, "rev-parse", "greet^{tree}");
    expect(next()).toMatchObject({ action: "AWAIT_MITIGATION", error: expect.stringContaining("could not sign") });
    renameSync(`${key}.away`, key);
    expect((await decide("retry")).action).toBe("DONE");
    expect(git(dir, "log", "--format=%G? %s %an %ad", "--date=raw", "main..greet")).toBe(
      "G Two Åda 1000000000 +0100\nG One Åda 1000000000 +0100",
    );
    expect([git(dir, "rev-parse", "greet^{tree}"), git(dir, "status", "--porcelain")]).toEqual([tree, ""]);
  });
});
