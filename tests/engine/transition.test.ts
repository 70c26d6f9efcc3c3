import { describe, expect, it } from "vitest";
import { checkTable } from "../../src/engine/check-table.ts";
import { verdictsAt } from "../../src/engine/decision-files.ts";
import { defineTable, drawTable } from "../../src/engine/index.ts";
import { nextOf } from "../../src/engine/next.ts";
import { phasesOf, specOf } from "../../src/engine/table.ts";
import { afterDecision, afterWork, amend, startRun } from "../../src/engine/transition.ts";
import { TOY_TABLE } from "../support/toy-workflow.ts";
import { asking, building, decided, decisionAt, drafting, failed, REVIEW, RUN_ID, reviewing } from "./stored-run.ts";

const changed = (states) => ({ ...TOY_TABLE, states: { ...TOY_TABLE.states, ...states } });
const entered = (from, on, state) => ({ type: "state-entered", from, on, state });
const WRITTEN = { kind: "outcome", outcome: "written", review: REVIEW };
const BOOM = { kind: "failed", error: "boom" };

describe("a move tells of", () => {
  it("the start, and each state that it passes", () => {
    const { state, events } = startRun(TOY_TABLE, "toy", RUN_ID, {}, "dawn");
    expect(events).toEqual([
      { type: "run-started", workflow: "toy", run_id: RUN_ID },
      entered("INIT", "start", "INIT"),
      entered("INIT", "next", "DRAFT"),
    ]);
    expect(state).toMatchObject({ current_state: "DRAFT", entry: 1, attempt: 1, amendments: [], decisions: [] });
  });

  it("the gate that it opens, whose id has its subject, its number and the run's suffix", () => {
    const opened = (gate, kind) => ({ type: "gate-opened", gate, kind });
    expect(afterWork(TOY_TABLE, drafting(), WRITTEN).events).toEqual([
      entered("DRAFT", "written", "REVIEW"),
      opened("draft-1-abcd", "approval"),
    ]);
    expect(afterWork(TOY_TABLE, drafting(), BOOM).events.at(-1)).toEqual(opened("failure-1-abcd", "mitigation"));
    const question = { id: "q", text: "?", topic: "colour" };
    expect(afterWork(TOY_TABLE, building(), { kind: "question", question }).events).toEqual([
      opened("colour-2-abcd", "question"),
    ]);
    expect(asking().gate.id).toBe("question-1-abcd");
  });

  it("a decision, then its amendments, then where it leads", () => {
    const decision = decisionAt(reviewing(), "reject", { text: "no", settings: { TRIES: { value: 3 } } });
    expect(afterDecision(TOY_TABLE, reviewing(), decision).events).toEqual([
      { type: "decided", gate: "draft-1-abcd", verdict: "reject", text: "no", by: "ann", automatic: false },
      { type: "setting-amended", key: "TRIES", by: "ann" },
      entered("REVIEW", "rejected", "DRAFT"),
    ]);
    const answered = afterDecision(TOY_TABLE, asking(), decisionAt(asking(), "answer", { text: "x" }));
    expect(answered.events).toMatchObject([{ type: "decided" }]);
  });

  it("the end, and keeps the closing report and draft", () => {
    const ending = { kind: "outcome", outcome: "built", report: "end.md", draft: "pr.md" };
    const { state, events } = afterWork(TOY_TABLE, building(), ending);
    expect(events.at(-1)).toEqual({ type: "run-ended", outcome: "finished" });
    expect(nextOf(state, "/run")).toEqual({
      action: "DONE",
      outcome: "finished",
      report: "/run/end.md",
      draft: "/run/pr.md",
    });
  });
});

describe("a state", () => {
  it("keeps its answers for one entry, and a rejection's reason until the work succeeds", () => {
    const rejected = decided(reviewing(), "reject", { text: "too long" });
    const first = decided(asking({ id: "a" }, rejected), "answer", { text: "1" });
    const second = decided(asking({ id: "b" }, first), "answer", { text: "2" });
    expect(second.answers).toEqual({ a: "1", b: "2" });
    const retried = decided(failed(second), "retry");
    expect([retried.answers, retried.rejection]).toEqual([{}, "too long"]);
    expect(reviewing({}, retried).rejection).toBeUndefined();
  });

  it("has one attempt when the run's snapshot lacks the setting", () => {
    expect(afterWork(TOY_TABLE, building(), BOOM).state).toMatchObject({ current_state: "BUILD", attempt: 2 });
    expect(afterWork(TOY_TABLE, { ...building(), settings: {} }, BOOM).state.current_state).toBe("HELP");
  });

  it("names the outcome as the error, when that is what leads to a person", () => {
    const { state } = afterWork(TOY_TABLE, building(), { kind: "outcome", outcome: "failed" });
    expect(state.gate.error).toBe('BUILD ended in "failed"');
  });

  it("opens no approval with nothing to review", () => {
    expect(() => afterWork(TOY_TABLE, drafting(), { ...WRITTEN, review: undefined })).toThrow(/nothing to review/);
    const twice = changed({ REVIEW: { kind: "approval", on: { approved: "REVIEW", rejected: "DRAFT" } } });
    expect(() => afterDecision(twice, reviewing(), decisionAt(reviewing(), "approve"))).toThrow(/nothing to review/);
  });

  it("does no work while it waits for an answer, or after the end", () => {
    for (const state of [asking(), decided(drafting(), "abort")])
      expect(() => afterWork(TOY_TABLE, state, WRITTEN)).toThrow(/No work is due/);
  });

  it("keeps earlier amendments, and the settings that one does not touch", () => {
    const [three, four] = [3, 4].map((value) => ({ TRIES: { value, source: "flag" } }));
    const { state } = amend(amend(drafting(), three, "ann", "noon").state, four, "bob", "dusk");
    expect(state.settings).toEqual({ COLOUR: drafting().settings.COLOUR, ...four });
    expect(state.amendments).toEqual([
      { at: "noon", by: "ann", key: "TRIES", before: drafting().settings.TRIES, after: three.TRIES },
      { at: "dusk", by: "bob", key: "TRIES", before: three.TRIES, after: four.TRIES },
    ]);
  });
});

describe("a decision", () => {
  it.each([
    ["work", drafting, ["approve", "reject", "answer", "retry"]],
    ["an approval", reviewing, ["answer", "retry"]],
    ["a question", asking, ["approve", "reject", "retry"]],
    ["a failure", failed, ["approve", "reject", "answer"]],
  ])("of the wrong kind does not move %s", (_, at, verdicts) => {
    for (const verdict of verdicts) expect(() => decided(at(), verdict, { text: "approved" })).toThrow(/does not fit/);
  });

  it("does not move a run that has ended", () => {
    expect(() => decided(decided(drafting(), "abort"), "abort")).toThrow(/has ended/);
  });

  it("may take a further outcome of an approval, by its name", () => {
    const table = changed({ REVIEW: { kind: "approval", on: { ...TOY_TABLE.states.REVIEW.on, skip: "DONE" } } });
    const { state } = afterWork(table, drafting(), { ...WRITTEN, review: { ...REVIEW, draft: "pr.md" } });
    expect(nextOf(state, "/run")).toEqual({
      action: "AWAIT_APPROVAL",
      gate: "draft-1-abcd",
      report: "/run/draft.md",
      draft: "/run/pr.md",
      choices: ["skip"],
    });
    expect(verdictsAt(state.gate)).toEqual(["approve", "reject", "answer"]);
    const moved = (verdict, text) => afterDecision(table, state, decisionAt(state, verdict, { text })).state;
    expect(moved("answer", "skip").outcome).toBe("finished");
    expect(() => moved("answer", "approved")).toThrow(/does not fit/);
    expect(() => moved("retry", "skip")).toThrow(/does not fit/);
  });

  it("to abort at a failure follows the table's own edge", () => {
    const table = changed({ HELP: { kind: "mitigation", on: { aborted: "GIVEN_UP" } }, GIVEN_UP: { kind: "done" } });
    const abort = (state) => afterDecision(table, state, decisionAt(state, "abort")).state;
    expect(abort(failed())).toMatchObject({ current_state: "GIVEN_UP", outcome: "aborted" });
    expect(abort(reviewing())).toMatchObject({ current_state: "DONE", outcome: "aborted", gate: undefined });
  });
});

describe("a table", () => {
  it("is drawn whole, in the order of its states", () => {
    expect(drawTable(TOY_TABLE).split("\n    ")).toEqual([
      "stateDiagram-v2",
      "[*] --> INIT",
      "INIT --> DRAFT",
      "DRAFT --> REVIEW: written",
      "DRAFT --> FAILED: failed",
      "REVIEW --> BUILD: approved",
      "REVIEW --> DRAFT: rejected",
      "BUILD --> DONE: built",
      "BUILD --> HELP: failed",
      "BUILD --> BUILD: failed, attempts left",
      "FAILED --> HELP",
      "HELP --> DONE: aborted",
      "HELP --> DRAFT: retry",
      "HELP --> BUILD: retry",
      "DONE --> [*]",
    ]);
  });

  it("is accepted when it is sound, and has each phase once", () => {
    const table = changed({ BUILD: { ...TOY_TABLE.states.BUILD, phase: "draft" } });
    expect(defineTable(table)).toBe(table);
    expect([phasesOf(table), phasesOf(TOY_TABLE)]).toEqual([["draft"], ["draft", "build"]]);
    expect(() => specOf(table, "LIMBO")).toThrow("no state LIMBO");
  });

  it("with an unknown first state has that one fault, and not all that follow from it", () => {
    expect(checkTable({ ...TOY_TABLE, initial: "START" })).toEqual([expect.stringContaining("unknown state START")]);
  });

  it("may finish through a choice that is named like a failure", () => {
    const REVIEW = { kind: "approval", on: { approved: "DRAFT", rejected: "DRAFT", failed: "BUILD" } };
    expect(checkTable(changed({ REVIEW }))).toEqual([]);
  });
});
