/** Starting a loop, and taking one up. The agent program is the in-process stand-in of loop.ts. */
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { commit, filesOf, git, read, scratch, write } from "../../support/repository.ts";
import {
  driverOf,
  fixes,
  inputOf,
  loopFrom,
  newLoop,
  PLAN,
  project,
  reviewText,
  SIGNED_PLAN,
  scriptRolesIn,
  T,
} from "./loop.ts";

// After loop.ts, so that they get its stand-in.
const { selectRun } = await import("../../../src/engine/index.ts");
const { vdd } = await import("../../../src/workflows/vdd/index.ts");
const { prepareLoop } = await import("../../../src/workflows/vdd/start/new-loop.ts");
const { prepareRestart } = await import("../../../src/workflows/vdd/start/restart.ts");

const waits = [() => "BLOCKED: here"];
const ALL_WAIT = { Planner: waits, "Plan-Reviewer": waits, Coder: waits, "Code-Reviewer": waits };
const WORK = { "greet.txt": "hello\n" };
const withCode = (review, round) => ({ ...SIGNED_PLAN, [`${T}CODEREVIEW.md`]: review, [`${T}FIXES.md`]: fixes(round) });
const OPEN = reviewText(2, ["major (open)"]);

describe("a new loop", () => {
  it("writes LOOP.md at the root, keeps the task as text, and has git ignore both", async () => {
    const dir = project();
    commit(dir, { "src/a": "" });
    const task = "Greet $(touch x) `id`\n{{round}}";
    const { turns } = await newLoop(ALL_WAIT, {
      dir: join(dir, "src"),
      request: { task, minors: "FIX", pr: "manual" },
    });
    expect(read(dir, "LOOP.md")).toBe(
      "# VDD Loop\n\nRepository: project\nFeature: greet-touch-x-id\nBase branch: main\nFeature branch: greet-touch-x-id\n" +
        "Tracker: .scratch/greet-touch-x-id/\nMinors: fix\nPR: manual\n\n" +
        "Sessions:\n- Planner: project-greet-touch-x-id-Planner\n- Orchestrator: project-greet-touch-x-id-Orchestrator\n",
    );
    expect(turns[0].instructions).toContain(task);
    expect([git(dir, "status", "-sb"), existsSync(join(dir, ".gitignore"))]).toEqual(["## greet-touch-x-id", false]);
  });

  it.each([
    [
      "a dirty checkout",
      (dir) => write(dir, { "base.txt": "mine" }),
      {},
      "not committed, and the Coder would work among them: base.txt",
    ],
    ["a detached HEAD", (dir) => git(dir, "switch", "--detach"), {}, "detached HEAD"],
    ["an empty task", undefined, { task: " \n" }, "task is empty"],
    ["a task that makes no slug", undefined, { task: "挨拶" }, "--slug"],
    ["a slug that is a path", undefined, { slug: "../x" }, "not kebab-case"],
    ["a branch that is an option", undefined, { branch: "--all" }, "not a safe name"],
    ["the base as the branch", undefined, { branch: "main" }, "may not be the base"],
    ["a branch below another", undefined, { branch: "main/x" }, "beside main"],
    ["an unknown base", undefined, { base: "trunk" }, "trunk is not a local branch"],
    ["an unknown mode", undefined, { pr: "no" }, '--pr is "no"'],
    ["somebody's branch", (dir) => git(dir, "branch", "greet") + commit(dir), {}, "already a branch greet"],
    ["a tracker that is left", (dir) => write(dir, PLAN), {}, "--tracker continue"],
    ["a LOOP.md of another kind", (dir) => commit(dir, { "LOOP.md": "Notes" }), {}, "left untouched"],
    [
      "a linked .scratch",
      (dir) => symlinkSync(scratch(), join(dir, ".scratch")) ?? commit(dir),
      {},
      "a file or a link",
    ],
  ])("is refused for %s, with nothing changed", async (_, arrange, request, fault) => {
    const dir = project();
    arrange?.(dir);
    const content = () => Object.entries(filesOf(dir)).filter(([path]) => !path.endsWith(".lock"));
    const before = content();
    await expect(prepareLoop(vdd, dir, { task: "Greet", ...request }, inputOf())).rejects.toThrow(fault);
    expect(content()).toEqual(before);
  });

  it("is refused for a wrong setting before anything is written, and is never guessed", async () => {
    const dir = project();
    await expect(prepareLoop(vdd, dir, { task: "Greet" }, inputOf({ VDD_MAX_ROUNDS: 0 }))).rejects.toThrow(
      "from 1 to 100",
    );
    await expect(prepareLoop(vdd, dir, { task: "Greet" }, inputOf({ VDD_CODER_AGENT: "none" }))).rejects.toThrow(
      "The Coder needs a coding agent",
    );
    expect(existsSync(join(dir, "LOOP.md"))).toBe(false);
    write(dir, SIGNED_PLAN);
    await expect(prepareRestart(vdd, dir)).rejects.toThrow('Start one: gatewright vdd "WHAT TO BUILD"');
  });

  it("never continues an old one unasked, and moves its files aside or goes on from them", async () => {
    const { dir, decide } = await loopFrom(ALL_WAIT);
    await expect(newLoop(ALL_WAIT, { dir, request: { task: "Wave" } })).rejects.toThrow("The loop greet is under way");
    await decide("abort");
    const continued = await newLoop(ALL_WAIT, { dir, request: { tracker: "continue" } });
    expect(continued.order()).toEqual(["Coder 1"]);
    await continued.decide("abort");
    const moved = await newLoop(ALL_WAIT, { dir, request: { tracker: "move" } });
    expect([moved.order(), read(dir, ".scratch/greet.1/spec.md")]).toEqual([["Planner 1"], PLAN[`${T}spec.md`]]);
    expect(read(dir, "LOOP.md")).toContain("Base branch: main");
  });
});

describe("a loop with no run folder", () => {
  it.each([
    ["no review", PLAN, "Planner 1", "Nothing has been reviewed"],
    [
      "an open plan review",
      { ...PLAN, [`${T}PLAN-REVIEW.md`]: OPEN },
      "Planner 3",
      "VDD Plan-Reviewer: PLAN-REVIEW.md written, round 2. Read it.",
    ],
    ["a signed-off plan", SIGNED_PLAN, "Coder 1", "PLAN-REVIEW.md SIGNED OFF, round 1."],
    [
      "an open code review",
      withCode(OPEN, 2),
      "Coder 3",
      "VDD Code-Reviewer: CODEREVIEW.md written, round 2. Read it.",
    ],
    ["fixes one round above", withCode(OPEN, 3), "Code-Reviewer 3", "VDD Coder: FIXES.md written, round 3. Read it."],
  ])("goes on from %s", async (_, files, role, message) => {
    const { order, turns } = await loopFrom(ALL_WAIT, { files, work: WORK });
    expect([order(), turns[0].prompt]).toEqual([[role], expect.stringContaining(message)]);
  });

  it.each([
    [withCode(OPEN, 5), "CODEREVIEW.md is open at round 2, and FIXES.md is at round 5"],
    [withCode("Findings", 1), "CODEREVIEW.md has no Round line"],
    [withCode(reviewText(1, ["blocker (open)"], true), 1), "signed off with 1 blocker"],
    [{ ...withCode(OPEN, 2), [`${T}PLAN-REVIEW.md`]: OPEN }, "PLAN-REVIEW.md is not signed off"],
  ])("names a mismatch (%#)", async (files, fault) => {
    await expect(loopFrom({}, { files, work: WORK })).rejects.toThrow(fault);
  });

  it.each([
    ["yes", "PR-Author"],
    ["no", "Coder 3"],
  ])("verifies a sign-off, and has the user confirm it: %s", async (answer, role) => {
    const { next, order, decide, said } = await loopFrom(ALL_WAIT, { files: withCode(reviewText(2), 2), work: WORK });
    expect([next().choices, order(), said()]).toEqual([["yes", "no"], [], "sh check.sh passed"]);
    await decide("answer", answer);
    expect(order()).toEqual([role]);
  });

  it("sends a signed-off branch that fails back to the Coder", async () => {
    const { order } = await loopFrom(ALL_WAIT, { files: withCode(reviewText(2), 2), work: { "greet.txt": "broken" } });
    expect(order()).toEqual(["Coder 3"]);
  });
});

describe("--worktree", () => {
  it("runs two loops side by side, and leaves a dirty checkout alone", async () => {
    const dir = project();
    write(dir, { "base.txt": "mine\n", "gatewright.json": '{"VDD_VERIFY": "sh check.sh"}' });
    const arrived = [];
    const both = new Promise((resolve) => arrived.push(resolve));
    // Each Coder commits while the other's turn is under way.
    const Coder = [
      async ({ code }) => {
        const doorbell = code();
        if (arrived.push(true) === 3) arrived[0]();
        await both;
        return doorbell;
      },
    ];
    const loops = [];
    for (const task of ["Greet", "Wave"]) {
      const { run, input } = await prepareLoop(vdd, dir, { task, worktree: true }, inputOf());
      scriptRolesIn(run.projectDir, { Coder });
      loops.push({ ...driverOf(run), input });
    }
    await Promise.all(loops.map(({ begin, input }) => begin(input)));
    expect(loops.map(({ next }) => next().outcome)).toEqual(["finished", "finished"]);
    expect(["greet", "wave"].map((branch) => git(dir, "log", "--format=%s", `main..${branch}`))).toEqual([
      "Round 1",
      "Round 1",
    ]);
    expect(git(dir, "status", "-sb")).toBe("## main\n M base.txt\n?? gatewright.json");
    expect(selectRun([vdd], dir, "wave").folder).toBe(`${dir}.loops/wave/.scratch/wave/.run`);
    await expect(prepareLoop(vdd, dir, { task: "Wave", worktree: true }, inputOf())).rejects.toThrow(
      "already holds a loop",
    );
  });

  it("takes up the worktree that a killed start left, unless it is on another branch or has edits", async () => {
    const dir = project();
    const home = join(dir, ".scratch/.worktrees/wave");
    const start = (more) => prepareLoop(vdd, dir, { task: "Wave", worktree: true, ...more }, inputOf());
    git(dir, "worktree", "add", "-qb", "wave", home);
    await expect(start({ branch: "other" })).rejects.toThrow("git worktree remove");
    write(home, { "mine.txt": "" });
    await expect(start()).rejects.toThrow("not committed");
    git(home, "clean", "-qf");
    expect((await start()).run.projectDir).toBe(home);
    expect(read(home, "LOOP.md")).toContain("wave");
  });

  it("lets only one of two starts have a slug", async () => {
    const dir = project();
    const start = (task) => prepareLoop(vdd, dir, { task, slug: "wave", worktree: true }, inputOf());
    const results = await Promise.allSettled([start("One"), start("Two")]);
    expect(results.map(({ reason }) => reason?.message).sort()).toEqual([
      expect.stringMatching(/is starting a loop|already holds a loop/),
      undefined,
    ]);
  });
});
