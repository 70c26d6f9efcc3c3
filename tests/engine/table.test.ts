import { describe, expect, it } from "vitest";
import { checkTable } from "../../src/engine/check-table.ts";
import { defineTable, drawTable } from "../../src/engine/index.ts";
import { nextOf } from "../../src/engine/next.ts";
import { afterDecision, afterWork, startRun } from "../../src/engine/transition.ts";
import { TABLE } from "../../src/workflows/modernize/table.ts";
import { TOY_TABLE } from "../support/toy-workflow.ts";

const changed = (states) => ({ ...TOY_TABLE, states: { ...TOY_TABLE.states, ...states } });

describe("checking a table", () => {
  it.each([
    [
      "an unknown target",
      { INIT: { kind: "pass", on: { next: "DRAUGHT" } } },
      /INIT leads to the unknown state DRAUGHT/,
    ],
    ["an unreachable state", { ISLAND: { kind: "pass", on: { next: "DONE" } } }, /ISLAND cannot be reached/],
    [
      "a state that can only fail",
      { BUILD: { kind: "work", phase: "b", on: { again: "BUILD", failed: "HELP" } } },
      /BUILD has no way to finish/,
    ],
    [
      "a failure that nobody hears of",
      { BUILD: { kind: "work", phase: "b", on: { built: "DONE", failed: "DONE" } } },
      /BUILD fails to DONE/,
    ],
    [
      "an approval that leads to an approval",
      {
        REVIEW: { kind: "approval", on: { approved: "ON", rejected: "DRAFT" } },
        ON: { kind: "pass", on: { next: "SECOND_REVIEW" } },
        SECOND_REVIEW: { kind: "approval", on: { approved: "BUILD", rejected: "DRAFT" } },
      },
      /REVIEW leads to the gate SECOND_REVIEW on "approved", with no work between/,
    ],
    [
      "an approval that leads to a mitigation",
      { REVIEW: { kind: "approval", on: { approved: "BUILD", rejected: "HELP", again: "DRAFT" } } },
      /REVIEW leads to the gate HELP on "rejected"/,
    ],
    ["a start at a gate", { INIT: { kind: "pass", on: { next: "REVIEW" } } }, /The table leads to the gate REVIEW/],
    ["a ring of pass states", { FAILED: { kind: "pass", on: { next: "FAILED" } } }, /FAILED has no way to finish/],
  ])("names %s", (_, states, fault) => {
    expect(checkTable(changed(states)).join("\n")).toMatch(fault);
    expect(() => defineTable(changed(states))).toThrow(fault);
  });

  it("draws the edges that attempts and retries imply", () => {
    const lines = drawTable(TOY_TABLE)
      .split("\n")
      .map((line) => line.trim());
    expect(lines).toEqual(
      expect.arrayContaining([
        "[*] --> INIT",
        "BUILD --> BUILD: failed, attempts left",
        "HELP --> DRAFT: retry",
        "DONE --> [*]",
      ]),
    );
  });
});

describe("moving through the modernize table", () => {
  const settings = { MODERNIZATION_CODING_MAX_ATTEMPTS: { value: 3, source: "default" } };
  const started = () => startRun(TABLE, "modernize", "20260101-000000-abcd", settings, "now").state;
  const review = { report: "r.md", report_sha256: "h", tree: "t" };
  const work = (state, outcome) =>
    afterWork(
      TABLE,
      state,
      outcome === "failed" ? { kind: "failed", error: "boom" } : { kind: "outcome", outcome, review },
    ).state;
  const decision = (state, verdict, gate = state.gate?.id) => ({
    verdict,
    gate,
    text: "x",
    by: "me",
    at: "now",
    automatic: false,
    settings: {},
  });
  const decided = (state, verdict) => afterDecision(TABLE, state, decision(state, verdict)).state;
  const coding = () =>
    work(
      decided(work(decided(work(started(), "report written"), "approve"), "plan written"), "approve"),
      "score at or above threshold",
    );

  it("asks a person only after the last attempt, and a retry grants as many again", () => {
    const fail = (state) => work(state, "failed");
    expect(fail(fail(coding()))).toMatchObject({ current_state: "CODING_RUNNING", attempt: 3 });
    const waiting = fail(fail(fail(coding())));
    expect(nextOf(waiting, "/run")).toMatchObject({
      action: "AWAIT_MITIGATION",
      error: "boom",
      failed_state: "CODING_RUNNING",
    });
    expect(decided(waiting, "retry")).toMatchObject({ current_state: "CODING_RUNNING", attempt: 1 });
  });

  it("suspends a state for a question without leaving its entry", () => {
    const asked = afterWork(TABLE, started(), { kind: "question", question: { id: "q", text: "Which?" } }).state;
    expect(nextOf(asked, "/run")).toMatchObject({ action: "AWAIT_ANSWER", question: "Which?" });
    expect(decided(asked, "answer")).toMatchObject({
      current_state: "DISCOVER_RUNNING",
      entry: started().entry,
      answers: { q: "x" },
    });
  });

  it("takes no step that the table lacks", () => {
    expect(() => work(started(), "build green")).toThrow(/no outcome "build green"/);
    const gate = work(started(), "report written");
    expect(() => work(gate, "report written")).toThrow(/No work is due/);
    expect(() => decided(gate, "retry")).toThrow(/does not fit/);
    expect(() => afterDecision(TABLE, gate, decision(gate, "approve", "another"))).toThrow(/does not fit/);
  });
});
