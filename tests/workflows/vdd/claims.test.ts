/** What a role claims and did not do. The agent program is the in-process stand-in of loop.ts. */
import { describe, expect, it } from "vitest";
import { loopText } from "../../../src/workflows/vdd/files/loop-file.ts";
import { commit, git, read, write } from "../../support/repository.ts";
import { LOOP, loopFrom, PLAN, reviewText, SIGNED_PLAN, T } from "./loop.ts";

const twice = (turn) => [turn, turn];

describe("a reviewer's Doorbell goes back once, and then to the user", () => {
  const overBlocker = ({ put, signOff, round }) => {
    put(reviewText(round, ["blocker (open)"], true));
    return signOff();
  };
  const miscounted = ({ review, open }) =>
    review("major (open)", "major (open)") && open("0 blocker, 1 major, 0 minor");
  it.each([
    ["a sign-off that was never written", ({ signOff }) => signOff(), "CODEREVIEW.md was not written"],
    ["a sign-off over an open blocker", overBlocker, "has 1 blocker, 0 major, 0 minor open, which withholds sign-off"],
    [
      "a sign-off over a finding with no severity",
      ({ put, signOff, round }) => put(reviewText(round, ["It loses data"], true)) ?? signOff(),
      "CODEREVIEW.md may have an open finding that cannot be counted, in line 4.",
    ],
    [
      "wrong counts",
      miscounted,
      "counts 0 blocker, 1 major, 0 minor, and .scratch/greet/CODEREVIEW.md has 0 blocker, 2 major",
    ],
  ])("for %s", async (_, lie, fault) => {
    const { next, turns, order, status, decide } = await loopFrom({ "Code-Reviewer": twice(lie) });
    expect(order()).toEqual(["Coder 1", "Code-Reviewer 1", "Code-Reviewer 1"]);
    expect(turns[2]).toMatchObject({ isResumed: true, prompt: expect.stringContaining(fault) });
    expect(next()).toMatchObject({ action: "AWAIT_ANSWER", question: expect.stringContaining(fault) });
    expect(status().outputs.code.rounds).toBeUndefined();
    expect((await decide("answer", "Look again")).action).toBe("DONE");
    expect(turns[3].prompt).toContain("Look again");
    expect(turns.filter(({ prompt }) => prompt.includes("MARKER"))).toEqual([]);
  });
});

describe("a role that leaves its scope", () => {
  it("stops the loop when a reviewer edits code, loses nothing, and is not passed by a retry alone", async () => {
    const edits = ({ cwd, best }) => write(cwd, { "greet.txt": "fixed\n" }) ?? best();
    const { next, dir, decide, order } = await loopFrom({ "Code-Reviewer": [edits] });
    expect(next()).toMatchObject({ action: "AWAIT_MITIGATION", error: expect.stringContaining("changed greet.txt") });
    expect(read(dir, "greet.txt")).toBe("fixed\n");
    expect((await decide("retry")).error).toContain("changes that are not committed");
    git(dir, "restore", ".");
    expect((await decide("retry")).action).toBe("DONE");
    expect(order()).toEqual(["Coder 1", "Code-Reviewer 1", "Code-Reviewer 1", "PR-Author"]);
  });

  it.each([
    ["Planner", PLAN, { "code.txt": "" }, "changed code.txt"],
    ["Plan-Reviewer", PLAN, { [`${T}spec.md`]: "mine" }, `changed ${T}spec.md`],
    ["Coder", undefined, { [`${T}CODEREVIEW.md`]: reviewText(1) }, `changed ${T}CODEREVIEW.md`],
    ["Coder", undefined, { [`${T}issues/01-greet.md`]: "# 01: Greet\n" }, "changed a Ticket"],
  ])("stops the loop when the %s writes what is another's (%#)", async (role, files, edits, fault) => {
    const { next } = await loopFrom({ [role]: [({ cwd, best }) => write(cwd, edits) ?? best()] }, { files });
    expect(next().error).toContain(fault);
  });
});

describe("the Coder's Doorbell", () => {
  it.each([
    ["commits nothing", ({ account }) => account(), "No work is committed on greet"],
    ["leaves edits", ({ cwd, account }) => write(cwd, { "greet.txt": "" }) ?? account(), "not committed: greet.txt"],
  ])("reaches no reviewer when it %s", async (_, lie, fault) => {
    const { next, order } = await loopFrom({ Coder: twice(lie) });
    expect([next().question, order()]).toEqual([expect.stringContaining(fault), ["Coder 1", "Coder 1"]]);
  });

  it("reaches no reviewer while the tests are red, which go back as an extract a bounded number of times", async () => {
    const red = ({ code }) => code({ "greet.txt": `broken ${crypto.randomUUID()}\n` });
    const { next, turns, order, decide } = await loopFrom(
      { Coder: [red, red, red] },
      { settings: { VDD_MAX_REPAIRS: 2 } },
    );
    expect(order()).toEqual(["Coder 1", "Coder 1", "Coder 1"]);
    expect(turns[1].prompt).toMatch(/ended with code 1.*<data.*greet.txt:broken/s);
    expect(next().question).toContain("greet.txt:broken");
    await decide("answer", "Drop that word");
    expect(order().slice(3)).toEqual(["Coder 1", "Code-Reviewer 1", "PR-Author"]);
  });

  const onBase = (cwd) => git(cwd, "switch", "-q", "main") + commit(cwd, { "sneaked.txt": "" });
  it.each([
    ["stays there", ({ cwd, account }) => onBase(cwd) && account(), "left the branch greet for main"],
    [
      "comes back",
      ({ cwd, code }) => onBase(cwd) + git(cwd, "switch", "-q", "greet") && code(),
      "committed to main, which was at",
    ],
    ["moves it", ({ cwd, code }) => code() + git(cwd, "branch", "-f", "main"), "moved the merge base with main"],
  ])("stops the loop when it commits to the base and %s", async (_, trespass, fault) => {
    const { next, order } = await loopFrom({ Coder: [trespass] });
    expect([next().error, order()]).toEqual([expect.stringContaining(fault), ["Coder 1"]]);
  });

  it("holds when the user moves the base from elsewhere, and when boxes are ticked", async () => {
    const honest = ({ cwd, code }) => {
      git(cwd, "update-ref", "refs/heads/main", git(cwd, "commit-tree", "-p", "main", "-m", "Theirs", "main^{tree}"));
      write(cwd, { [`${T}issues/01-greet.md`]: "# 01: Greet\n\n- [x] MARKER\n" });
      return code();
    };
    expect((await loopFrom({ Coder: [honest] })).order()).toEqual(["Coder 1", "Code-Reviewer 1", "PR-Author"]);
  });
});

it("runs a loop whose LOOP.md is in UTF-16, and lets the user edit Minors during a turn", async () => {
  const saved = (minors) => ({ "LOOP.md": Buffer.from(`\uFEFF${loopText({ ...LOOP, minors })}`, "utf16le") });
  const Coder = [({ cwd, best }) => write(cwd, saved("fix")) ?? best()];
  const { next } = await loopFrom({ Coder }, { files: { ...SIGNED_PLAN, ...saved("leave") } });
  expect(next().outcome).toBe("finished");
});
