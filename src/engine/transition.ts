/**
 * How a run moves. Each function is pure: it takes a state, and returns the next state with the events that describe
 * the change.
 */
import type { EventBody } from "./events.ts";
import {
  choicesAt,
  type Decision,
  FORMAT_VERSION,
  type Question,
  type Review,
  type RunState,
  type Settings,
} from "./state.ts";
import { ATTEMPTS_LEFT, pathFrom, RETRY, specOf, type Table } from "./table.ts";

export interface Transition {
  state: RunState;
  events: EventBody[];
}

export type WorkEnding =
  | {
      kind: "outcome";
      outcome: string;
      review?: Review | undefined;
      report?: string | undefined;
      draft?: string | undefined;
    }
  | { kind: "failed"; error: string; cause?: string | undefined; needsPerson?: boolean }
  | { kind: "question"; question: Question };

/** The id is unique across runs too, so that a command repeated from the shell's history decides nothing. */
function nextGateId(state: RunState, name: string): string {
  return `${name}-${state.decisions.length + 1}-${state.run_id.split("-").at(-1)}`;
}

function enter(table: Table, state: RunState, target: string, label: string, ending?: WorkEnding): Transition {
  const path = pathFrom(table, target);
  const current = path.at(-1) ?? target;
  const next: RunState = {
    ...state,
    current_state: current,
    entry: state.entry + 1,
    attempt: 1,
    answers: {},
    gate: undefined,
  };
  const events = path.map((to, index): EventBody => {
    const from = path[index - 1];
    return { type: "state-entered", state: to, from: from ?? state.current_state, on: from ? "next" : label };
  });
  const from = specOf(table, state.current_state);
  const spec = specOf(table, current);
  const { kind } = spec;
  if (kind === "approval") {
    if (ending?.kind !== "outcome" || !ending.review || from.kind !== "work") {
      throw new Error(`${current} was entered with nothing to review`);
    }
    const choices = Object.keys(spec.on).filter((outcome) => outcome !== "approved" && outcome !== "rejected");
    next.gate = {
      kind,
      id: nextGateId(state, from.phase),
      review: ending.review,
      ...(choices.length > 0 && { choices }),
    };
  } else if (kind === "mitigation") {
    const unexplained = `${state.current_state} ended in "${label}"`;
    const { error, cause } = ending?.kind === "failed" ? ending : { error: unexplained, cause: unexplained };
    next.gate = { kind, id: nextGateId(state, "failure"), failed_state: state.current_state, error, cause };
  } else if (kind === "done") {
    next.outcome = label === "aborted" ? "aborted" : "finished";
    next.report = ending?.kind === "outcome" ? ending.report : undefined;
    next.draft = ending?.kind === "outcome" ? ending.draft : undefined;
    events.push({ type: "run-ended", outcome: next.outcome });
  }
  if (next.gate) events.push({ type: "gate-opened", gate: next.gate.id, kind: next.gate.kind });
  return { state: next, events };
}

export function startRun(table: Table, workflow: string, runId: string, settings: Settings, at: string): Transition {
  const blank: RunState = {
    format_version: FORMAT_VERSION,
    workflow,
    run_id: runId,
    created_at: at,
    updated_at: at,
    current_state: table.initial,
    entry: 0,
    attempt: 1,
    answers: {},
    settings,
    amendments: [],
    decisions: [],
  };
  const { state, events } = enter(table, blank, table.initial, "start");
  return { state, events: [{ type: "run-started", workflow, run_id: runId }, ...events] };
}

export function afterWork(table: Table, state: RunState, ending: WorkEnding): Transition {
  const spec = specOf(table, state.current_state);
  if (spec.kind !== "work" || state.gate) throw new Error(`No work is due in ${state.current_state}`);
  switch (ending.kind) {
    case "question": {
      const gate = {
        kind: ending.kind,
        id: nextGateId(state, ending.question.topic ?? "question"),
        question: ending.question,
      };
      return { state: { ...state, gate }, events: [{ type: "gate-opened", gate: gate.id, kind: gate.kind }] };
    }
    case "failed": {
      const allowed = spec.attempts ? Number(state.settings[spec.attempts]?.value ?? 1) : 1;
      if (ending.needsPerson || state.attempt >= allowed) return enter(table, state, spec.on.failed, "failed", ending);
      const again = enter(table, state, state.current_state, ATTEMPTS_LEFT);
      return { ...again, state: { ...again.state, attempt: state.attempt + 1 } };
    }
    case "outcome": {
      const target = spec.on[ending.outcome];
      if (!target) throw new Error(`${state.current_state} has no outcome "${ending.outcome}" in its table`);
      return enter(table, { ...state, rejection: undefined }, target, ending.outcome, ending);
    }
  }
}

export function amend(state: RunState, changes: Settings, by: string, at: string): Transition {
  const amendments = Object.entries(changes).map(([key, after]) => ({
    at,
    by,
    key,
    before: state.settings[key],
    after,
  }));
  return {
    state: { ...state, settings: { ...state.settings, ...changes }, amendments: [...state.amendments, ...amendments] },
    events: amendments.map(({ key }) => ({ type: "setting-amended", key, by })),
  };
}

function follow(table: Table, state: RunState, { verdict, text = "", gate: answered }: Decision): Transition {
  const { gate } = state;
  const spec = specOf(table, state.current_state);
  if (verdict === "abort") {
    const done = Object.keys(table.states).find((name) => table.states[name]?.kind === "done");
    if (done) return enter(table, state, spec.kind === "mitigation" ? spec.on.aborted : done, "aborted");
  } else if (gate && gate.id === answered) {
    if (spec.kind === "approval" && verdict === "approve") return enter(table, state, spec.on.approved, "approved");
    if (spec.kind === "approval" && verdict === "reject") {
      return enter(table, { ...state, rejection: text }, spec.on.rejected, "rejected");
    }
    const chosen = spec.kind === "approval" && verdict === "answer" && choicesAt(gate)?.includes(text) && spec.on[text];
    if (chosen) return enter(table, state, chosen, text);
    if (gate.kind === "mitigation" && verdict === "retry") return enter(table, state, gate.failed_state, RETRY);
    if (gate.kind === "question" && verdict === "answer") {
      return {
        state: { ...state, gate: undefined, answers: { ...state.answers, [gate.question.id]: text } },
        events: [],
      };
    }
  }
  throw new Error(`"${verdict}" for the gate ${answered} does not fit ${state.current_state}`);
}

/** The only way past a gate. */
export function afterDecision(table: Table, state: RunState, decision: Decision): Transition {
  if (state.outcome) throw new Error(`The run ${state.run_id} has ended`);
  const { gate, verdict, text, by, automatic } = decision;
  const amended = amend({ ...state, decisions: [...state.decisions, decision] }, decision.settings, by, decision.at);
  const moved = follow(table, amended.state, decision);
  return {
    state: moved.state,
    events: [{ type: "decided", gate, verdict, text, by, automatic }, ...amended.events, ...moved.events],
  };
}
