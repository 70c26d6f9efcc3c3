/** Random decisions and failures, through the engine's pure transitions, over the tables that ship. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { WORKFLOWS } from "../../src/app/workflows.ts";
import { verdictsAt } from "../../src/engine/decision-files.ts";
import { nextOf } from "../../src/engine/next.ts";
import { FORMAT_VERSION, RunState, Verdict } from "../../src/engine/state.ts";
import { edgesOf, pathFrom } from "../../src/engine/table.ts";
import { afterDecision, afterWork, startRun } from "../../src/engine/transition.ts";
import { oneOf, runs } from "./support.ts";

const REVIEW = { report: "report.md", report_sha256: "hash", tree: "tree" };
const outcome = (name) => ({ kind: "outcome", outcome: name, review: REVIEW });

function decision(verdict, gate, text = "why") {
  return { format_version: FORMAT_VERSION, verdict, gate, text, by: "me", at: "now", automatic: false, settings: {} };
}

/** Whatever can reach a run, in place or not. Numbers pick from what the run offers at that moment. */
const happening = fc.record({
  kind: fc.oneof(
    { weight: 14, arbitrary: oneOf("due") },
    { weight: 6, arbitrary: oneOf("decision") },
    { weight: 6, arbitrary: oneOf("outcome", "failed", "question") },
  ),
  pick: fc.nat(59),
  verdict: oneOf(...Verdict.options.filter((verdict) => verdict !== "abort")),
  gate: oneOf("open", "earlier", "unknown", "none"),
  needsPerson: fc.boolean(),
});
const story = fc.array(happening, { maxLength: 80, size: "max" });

describe.each(WORKFLOWS)("whatever happens to a run of $name", ({ name, table }) => {
  const rows = Object.values(table.states);
  const labels = [...new Set(rows.flatMap(({ on = {} }) => Object.keys(on)))];
  const attempts = rows.flatMap((row) => (row.attempts ? [[row.attempts, { value: 2, source: "default" }]] : []));
  const started = () => startRun(table, name, "20260101-000000-abcd", Object.fromEntries(attempts), "now").state;

  /** What lets a run go on, short of failing or giving up. */
  function due({ gate, current_state }) {
    if (!gate) {
      const outcomes = Object.keys(table.states[current_state].on).filter((label) => label !== "failed");
      return outcomes.map((label) => ({ work: outcome(label) }));
    }
    return verdictsAt(gate).flatMap((verdict) =>
      ((verdict === "answer" && gate.choices) || ["why"]).map((text) => ({
        decision: decision(verdict, gate.id, text),
      })),
    );
  }

  function inputOf(state, { kind, pick, verdict, gate, needsPerson }) {
    const picked = (list) => list[pick % list.length];
    if (kind === "due") return picked(due(state));
    if (kind === "outcome") return { work: outcome(picked(labels)) };
    if (kind === "failed") return { work: { kind, error: "boom", needsPerson } };
    if (kind === "question") return { work: { kind, question: { id: `q${pick % 2}`, text: "Which?" } } };
    const id = { open: state.gate?.id, earlier: picked(state.decisions)?.gate, unknown: "plan-1-ffff" }[gate];
    return { decision: decision(verdict, id, picked([...labels, "constructor"])) };
  }

  const apply = (state, { work, decision }) =>
    work ? afterWork(table, state, work).state : afterDecision(table, state, decision).state;

  /** `after` is absent where the engine refused. Each state is stored and read back, as between two commands. */
  function* walk(happenings) {
    let before = started();
    for (const each of happenings) {
      if (before.outcome) return;
      const input = inputOf(before, each);
      let after: RunState | undefined;
      try {
        after = apply(before, input);
      } catch (error) {
        expect(error.message).toMatch(/does not fit|No work is due|has no outcome/);
      }
      yield { before, input, after };
      if (after) before = RunState.parse(JSON.parse(JSON.stringify(after)));
    }
  }

  it("a gate is passed by its own decision, and by nothing else", () => {
    const passed = new Set();
    const property = fc.property(story, (happenings) => {
      for (const { before, input, after } of walk(happenings)) {
        const { gate } = before;
        const { decision: given } = input;
        if (!gate) {
          if (given) expect(after).toBeUndefined();
          continue;
        }
        const verdicts = { approval: ["approve", "reject"], question: ["answer"], mitigation: ["retry"] }[gate.kind];
        const isChoice = given?.verdict === "answer" && gate.choices?.includes(given.text) === true;
        expect(after !== undefined).toBe(given?.gate === gate.id && (verdicts.includes(given.verdict) || isChoice));
        if (!after) continue;
        expect(after.decisions.slice(before.decisions.length)).toEqual([given]);
        expect(after.decisions.map((each) => each.gate)).not.toContain(after.gate?.id);
        passed.add(before.current_state);
      }
    });
    fc.assert(property, runs(200));
    const gates = Object.keys(table.states).filter((state) => /approval|mitigation/.test(table.states[state].kind));
    expect([...passed]).toEqual(expect.arrayContaining(gates));
  });

  it("it follows only drawn edges, and waits in each state that is a gate", () => {
    const edges = edgesOf(table).map(({ from, to }) => `${from} ${pathFrom(table, to).at(-1)}`);
    const actions = { approval: "AWAIT_APPROVAL", mitigation: "AWAIT_MITIGATION", done: "DONE" };
    const property = fc.property(story, (happenings) => {
      for (const { before, input, after } of walk(happenings)) {
        if (!after) continue;
        if (after.entry === before.entry) expect(after.current_state).toBe(before.current_state);
        else expect(edges).toContain(`${before.current_state} ${after.current_state}`);
        const inWork = input.work?.kind === "question" ? "AWAIT_ANSWER" : "RUN_AGENT";
        expect(nextOf(after, "/run").action).toBe(actions[table.states[after.current_state].kind] ?? inWork);
      }
    });
    fc.assert(property, runs(150));
  });

  it("it can still be finished, and still be aborted", () => {
    const canFinish = (from) => {
      const keyOf = ({ current_state, gate }) => `${current_state} ${gate?.kind} ${gate?.failed_state}`;
      const found = new Map([[keyOf(from), from]]);
      for (const state of found.values()) {
        if (state.outcome === "finished") return true;
        for (const next of state.outcome ? [] : due(state).map((input) => apply(state, input)))
          if (!found.has(keyOf(next))) found.set(keyOf(next), next);
      }
      return false;
    };
    const property = fc.property(story, (happenings) => {
      for (const { before } of walk(happenings)) {
        expect(canFinish(before), before.current_state).toBe(true);
        const aborted = apply(before, { decision: decision("abort", before.gate?.id) });
        expect([aborted.current_state, aborted.outcome, aborted.gate]).toEqual(["DONE", "aborted", undefined]);
        expect(() => apply(aborted, { decision: decision("retry", before.gate?.id) })).toThrow(/has ended/);
      }
    });
    fc.assert(property, runs(80));
  });
});
