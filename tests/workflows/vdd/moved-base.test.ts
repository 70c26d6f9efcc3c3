import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { onHost } from "../../support/hosts.ts";
import { commit, git, read, scratch, write } from "../../support/repository.ts";
import { requireTools } from "../../support/tools.ts";
import { loopFrom, project } from "./loop.ts";

/** Changes main from another checkout, as the user would. */
function onMain(dir, change) {
  const other = join(scratch(), "main");
  git(dir, "worktree", "add", "-q", other, "main");
  typeof change === "function" ? change(other) : commit(other, change);
  git(dir, "worktree", "remove", other);
}

/** A Code-Reviewer during whose first turn main changes. */
const meanwhile = (change) => ({ "Code-Reviewer": [({ cwd, best }) => onMain(cwd, change) ?? best()] });
const ONE_ROUND = ["Coder 1", "Code-Reviewer 1", "PR-Author"];
const TWO_ROUNDS = ["Coder 1", "Code-Reviewer 1", "Coder 2", "Code-Reviewer 2", "PR-Author"];

describe("a base that has moved", () => {
  it.runIf(requireTools("gh"))("is merged and verified at no round's cost, before the gate and after it", async () => {
    const dir = project();
    const { bare, proposals } = await onHost("GitHub", dir);
    const log = join(scratch(), "verified");
    const settings = { VDD_VERIFY: `echo *.txt >> ${log}` };
    const { next, decide, order, said } = await loopFrom(meanwhile({ "one.txt": "" }), { dir, settings });
    expect([said(), read(next().report)]).toEqual([
      expect.stringContaining("main has moved by 1 commit"),
      expect.stringContaining("no conflict, and the result passed the verify command"),
    ]);
    write("/", { [next().draft]: "Mine\n\nEdited\n" });
    onMain(dir, { "two.txt": "" });
    expect([(await decide("approve")).action, git(bare, "branch", "--list", "greet")]).toEqual(["AWAIT_APPROVAL", ""]);
    await decide("approve");
    expect(read(log).trim().split("\n").slice(-2)).toEqual([
      "base.txt greet.txt one.txt",
      "base.txt greet.txt one.txt two.txt",
    ]);
    expect([order(), proposals()[0].title, git(bare, "rev-parse", "greet^2")]).toEqual([
      ONE_ROUND,
      "Mine",
      git(dir, "rev-parse", "main"),
    ]);
  });

  it.runIf(requireTools("gh"))("is merged when a killed git has left the merge's file in the checkout", async () => {
    const dir = project();
    await onHost("GitHub", dir);
    const { decide } = await loopFrom({}, { dir });
    onMain(dir, { "one.txt": "theirs\n" });
    write(dir, { "one.txt": "theirs\n" });
    expect((await decide("approve")).action).toBe("AWAIT_APPROVAL");
    expect([git(dir, "status", "--porcelain"), git(dir, "rev-parse", "greet^2")]).toEqual([
      "",
      git(dir, "rev-parse", "main"),
    ]);
  });

  it("gives a conflict to the Coder, who may leave no marker", async () => {
    const resolves = ({ cwd, account }) => {
      write(cwd, { "greet.txt": "both\n" });
      return git(cwd, "commit", "-qa", "--amend", "--no-edit") || account();
    };
    const Coder = [undefined, ({ account }) => account(), resolves];
    const { dir, next, order, turns } = await loopFrom({ ...meanwhile({ "greet.txt": "theirs\n" }), Coder });
    expect([next().outcome, order()]).toEqual(["finished", TWO_ROUNDS.toSpliced(2, 0, "Coder 2")]);
    expect(turns[2].prompt).toMatch(/These files conflict.*<data source="git">\ngreet.txt\n/s);
    expect(turns[3].prompt).toContain("still conflict markers in greet.txt");
    expect([git(dir, "rev-parse", "greet^2"), read(dir, "greet.txt")]).toEqual([
      git(dir, "rev-parse", "main"),
      "both\n",
    ]);
  });

  it("gives the Coder a clean merge that no longer passes", async () => {
    const Coder = [undefined, ({ code }) => code({ "new.txt": "mended\n" })];
    const { next, order, turns } = await loopFrom({ ...meanwhile({ "new.txt": "broken\n" }), Coder });
    expect([next().outcome, order()]).toEqual(["finished", TWO_ROUNDS]);
    expect(turns[2].prompt).toMatch(/`main` moved.*does not pass.*new.txt:broken/s);
  });

  it("is left alone when it has the branch's work already", async () => {
    const squashes = (other) => git(other, "merge", "-q", "--squash", "greet") + commit(other);
    const { dir, order } = await loopFrom(meanwhile(squashes));
    expect([order(), git(dir, "rev-list", "--merges", "greet")]).toEqual([ONE_ROUND, ""]);
  });

  it("is not merged when it was rewritten, and the command that is offered mends that", async () => {
    const dir = project();
    commit(dir, { "secret.txt": "" });
    const drops = (other) => git(other, "reset", "-q", "--hard", "HEAD~") + commit(other, { "other.txt": "" });
    const { next, decide, order } = await loopFrom(
      { ...meanwhile(drops), Coder: [undefined, ({ account }) => account()] },
      { dir },
    );
    git(dir, .../main was rewritten.*\(git (.*?)\)/s.exec(next().error)[1].split(" "));
    expect([(await decide("retry")).outcome, order()]).toEqual(["finished", TWO_ROUNDS]);
    expect(git(dir, "ls-files", "secret.txt", "other.txt")).toBe("other.txt");
  });
});
