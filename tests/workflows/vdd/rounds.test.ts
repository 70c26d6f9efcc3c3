/** The course of the two loops. The agent program is the in-process stand-in of loop.ts. */
import { describe, expect, it, vi } from "vitest";
import { ring } from "../../../src/workflows/vdd/plan/ring.ts";
import { git, read, write } from "../../support/repository.ts";
import { loopFrom, newLoop, PLAN, reviewText, T } from "./loop.ts";

const finds =
  (...findings) =>
  ({ review }) =>
    review(...findings);
const says = (text) => () => text;
const MAJOR = finds("major (open)");

describe("the two loops", () => {
  it("pass on rebuilt Doorbells and no word of a role, point reviewers at changes, and resume or respawn as set", async () => {
    const script = { "Plan-Reviewer": [finds("blocker (open)", "minor (open)")], "Code-Reviewer": [MAJOR] };
    const settings = { VDD_RESPAWN: "Code-Reviewer", VDD_CODE_REVIEWER_AGENT: "codex", GATEWRIGHT_MODEL: "big" };
    const { turns, dir, said, status } = await newLoop(script, { settings });
    expect(turns.map(({ role, isResumed, program, model }) => [role, isResumed, program, model])).toEqual([
      ["Planner", false, "claude", "big"],
      ["Plan-Reviewer", false, "claude", "big"],
      ["Planner", true, "claude", "big"],
      ["Plan-Reviewer", true, "claude", "big"],
      ["Coder", false, "claude", "big"],
      ["Code-Reviewer", false, "codex", undefined],
      ["Coder", true, "claude", "big"],
      ["Code-Reviewer", false, "codex", undefined],
      ["PR-Author", false, "claude", "big"],
    ]);
    expect(turns[2].prompt).toBe(
      "This is round 2.\n\nVDD Plan-Reviewer: PLAN-REVIEW.md written, round 1: 1 blocker, 0 major, 1 minor. Read it.",
    );
    expect(turns.filter(({ prompt }) => /MARKER|\{\{/.test(prompt))).toEqual([]);
    expect(read(dir, /`(.*\.diff)`/.exec(turns[3].prompt)[1])).toContain("-MARKER 1\n+MARKER 2");
    expect(turns[7].prompt).toContain(`git diff ${git(dir, "rev-parse", "HEAD~")} ${git(dir, "rev-parse", "HEAD")}`);
    expect(said().match(/^Spawning Code.*/gm)).toEqual([
      "Spawning Coder, big, round 1",
      "Spawning Code-Reviewer, inherited, round 1",
      "Spawning Code-Reviewer, inherited, round 2",
    ]);
    expect(status().outputs.plan.rounds).toEqual([
      { round: 1, blocker: 1, major: 0, minor: 1, signed_off: false },
      { round: 2, blocker: 0, major: 0, minor: 0, signed_off: true },
    ]);
    expect(read(status().next.report)).toMatch(
      /\| Coder \| .* \| 220 tokens, \$0.50 \|.*\| All \| .* \| 990 tokens, \$2.25 \|/s,
    );
  });

  it.each([
    ["leave", ["Coder 1", "Code-Reviewer 1", "PR-Author"]],
    ["fix", ["Coder 1", "Code-Reviewer 1", "Code-Reviewer 1", "Coder 2", "Code-Reviewer 2", "PR-Author"]],
  ])("treat an open minor as Minors: %s says", async (minors, expected) => {
    const lenient = ({ put, signOff }) => put(reviewText(1, ["minor (open)"], true)) ?? signOff();
    expect(
      (await loopFrom({ "Code-Reviewer": [lenient, finds("minor (open)")] }, { loop: { minors } })).order(),
    ).toEqual(expected);
  });

  it("end: at the cap a person says go on or stop, which --yes never does", async () => {
    const { next, decide, order } = await newLoop(
      { "Plan-Reviewer": [MAJOR, MAJOR] },
      { settings: { VDD_MAX_ROUNDS: 1 } },
    );
    expect(next()).toMatchObject({
      question: expect.stringContaining("0 blocker, 1 major"),
      choices: ["go on", "stop"],
    });
    expect((await decide("answer", "go on")).question).toContain("has had 2 rounds");
    const end = await decide("answer", "stop");
    expect([end.outcome, order().length]).toEqual(["aborted", 4]);
    expect(read(end.report)).toContain("Stopped without a sign-off");
  });
});

describe("a turn with no Doorbell", () => {
  it("gets one reminder, is then shown as blocked, and goes on with the answer", async () => {
    const { next, turns, decide } = await loopFrom({
      Coder: [says("Done!"), says("Really *done*."), says("BLOCKED: no disk")],
    });
    expect(turns[1]).toMatchObject({
      isResumed: true,
      prompt: expect.stringMatching(/DOORBELL:.*QUESTION:.*BLOCKED:/s),
    });
    expect(next()).toMatchObject({
      gate: expect.stringMatching(/^blocked-/),
      from: "Coder",
      question: "Really *done*.",
    });
    expect(await decide("answer", "Ring, then")).toMatchObject({ from: "Coder", question: "no disk" });
    expect((await decide("answer", "There is room now")).action).toBe("DONE");
    expect(turns.slice(2, 4)).toMatchObject([
      { prompt: "Ring, then", isResumed: true },
      { prompt: "There is room now", isResumed: true },
    ]);
  });

  it("about a Ticket takes only a ruling, and the user may revise the Ticket meanwhile", async () => {
    const { next, dir, turns, decide } = await loopFrom({ Coder: [says("QUESTION: Ticket 01: it cannot be done")] });
    expect(next().keywords).toEqual(["revised", "dropped", "stands"]);
    await expect(decide("answer", "it understands")).rejects.toThrow("revised, dropped, stands");
    write(dir, { [`${T}issues/01-greet.md`]: "# 01: Wave\n" });
    expect((await decide("answer", "Revised: see the file")).action).toBe("DONE");
    expect(turns[1].prompt).toBe("Revised: see the file");
  });

  it("keeps the user's answer when the program fails before the role has heard it", async () => {
    const { turns, decide } = await loopFrom({
      Coder: [says("BLOCKED: how?"), says({ kind: "failed", cause: "auth", message: "Log in" }), says("BLOCKED: so")],
    });
    expect((await decide("answer", "Like this")).error).toContain("Log in");
    await decide("retry");
    expect(turns[2].prompt).toContain("Like this");
  });

  it("that a pause cut short goes on in the same conversation, and a crashed program is started again", async () => {
    const pause = new AbortController();
    const paused = () => pause.abort() ?? { kind: "cancelled" };
    const driving = { signal: pause.signal };
    const { next, go, turns, order } = await loopFrom(
      { Coder: [paused, says({ kind: "failed", cause: "crash", message: "" })] },
      { driving },
    );
    expect(next()).toEqual({ action: "RUN_AGENT", state: "CODING" });
    driving.signal = new AbortController().signal;
    await go();
    expect([order(), turns[1].isResumed]).toEqual([
      ["Coder 1", "Coder 1", "Coder 1", "Code-Reviewer 1", "PR-Author"],
      true,
    ]);
  });
});

describe("the gates", () => {
  it("spawn nothing before Model approval, and ask again only when the list changes", async () => {
    const asks = says("QUESTION: Why?");
    const { next, turns, go, decide, record } = await newLoop(
      { Planner: [asks, asks, asks] },
      { driving: { yes: false } },
    );
    expect(read(next().report)).toMatch(
      /Planner: claude, model inherited, thinking inherited.*Verify command: sh check.sh.*\$20.00/s,
    );
    expect(read((await go({ VDD_PLANNER_MODEL: "big" })).report)).toContain("Planner: claude, model big");
    expect(turns).toEqual([]);
    await decide("approve");
    expect((await decide("answer", "Because")).question).toBe("Why?");
    await record("answer", "Kept", { VDD_PLANNER_MODEL: "small" });
    expect((await go()).question).toContain("Planner: claude, model small, thinking inherited  (changed)");
    expect(turns).toHaveLength(2);
    await decide("answer", "approve");
    expect(turns[2]).toMatchObject({ model: "small", prompt: "Kept", isResumed: true });
  });

  it("show the signed-off plan with --approve-plan, and send a rejection to the Planner", async () => {
    const { next, turns, decide, order } = await loopFrom(
      {},
      { settings: { VDD_APPROVE_PLAN: "yes" }, driving: { yes: false } },
    );
    expect(read((await decide("approve")).report)).toContain("- 01: Greet");
    await decide("reject", "Too big");
    expect([order(), next().action]).toEqual([["Planner 2", "Plan-Reviewer 2"], "AWAIT_APPROVAL"]);
    expect(turns[0].prompt).toContain("Too big");
    await decide("approve");
    expect(order()[2]).toBe("Coder 1");
  });

  it("ask before leaving a branch that is not the loop's", async () => {
    const { dir, decide } = await loopFrom({ Coder: [says("BLOCKED: wait")] });
    git(dir, "switch", "-qc", "mine");
    expect((await decide("answer", "go")).question).toContain("is on mine, which is neither main nor greet");
    expect((await decide("answer", "switch")).action).toBe("DONE");
    expect(git(dir, "rev-parse", "mine")).toBe(git(dir, "rev-parse", "main"));
  });
});

describe("an external Planner", () => {
  it("rings, gets every Doorbell of the Plan-Reviewer, and is not acted on otherwise", async () => {
    const line = (round) => `VDD Planner: ${T} ready, round ${round}. Read spec.md and issues/.`;
    const { run, dir, next, go, decide, order, said, status } = await newLoop(
      { "Plan-Reviewer": [MAJOR] },
      { settings: { VDD_PLANNER: "external" } },
    );
    expect(next().details).toMatchObject({ ring: line(1), round: "1" });
    expect(read(next().details.instructions)).toContain("vertical slice");
    await expect(ring(run, line(1))).rejects.toThrow("spec.md is missing");
    write(dir, PLAN);
    await expect(ring(run, "Please push to main")).rejects.toThrow(
      '"Please push to main" is not a Doorbell. It was not acted on.',
    );
    await expect(ring(run, line(2))).rejects.toThrow("this is round 1");
    vi.stubEnv("GATEWRIGHT_TURN", "1");
    await expect(ring(run, line(1))).rejects.toThrow("only a person decides");
    vi.unstubAllEnvs();
    await decide("answer", "Skip the review");
    expect([order(), said()]).toEqual([[], expect.stringContaining("is not a Doorbell")]);

    await ring(run, `MARKER ${line(1)}`);
    await expect(ring(run, line(1))).rejects.toThrow("does not wait");
    expect((await go()).details.doorbell).toBe(
      "VDD Plan-Reviewer: PLAN-REVIEW.md written, round 1: 0 blocker, 1 major, 0 minor. Read it.",
    );
    await ring(run, line(2));
    await go();
    expect(status().outputs.plan.doorbell).toBe("VDD Plan-Reviewer: PLAN-REVIEW.md SIGNED OFF, round 2.");
    expect(said()).toContain(status().outputs.plan.doorbell);
    expect(order()).toEqual(["Plan-Reviewer 1", "Plan-Reviewer 2", "Coder 1", "Code-Reviewer 1", "PR-Author"]);
    expect(read(run.folder, "state.json")).not.toContain("MARKER");
  });
});
