import { readFileSync } from "node:fs";
import { answerCommandFor, describeSpending, type RunRecord, type Spending, statusOf } from "../../engine/index.ts";
import { sha256 } from "../../system/hash.ts";
import type { Draft, GateView, RunView } from "../views.ts";
import { servablePath } from "./run-files.ts";
import { summaryOf } from "./run-list.ts";
import { stateGraph } from "./state-graph.ts";

export function draftOf({ run }: RunRecord, name: string): Draft {
  const path = servablePath(run.folder, name);
  const text = path === undefined ? "" : new TextDecoder().decode(readFileSync(path));
  return { text, sha256: sha256(text) };
}

/** The settings that the report at the open gate was written for. */
export function shownSettings({ run, state }: RunRecord): readonly string[] {
  const spec = run.workflow.table.states[state.current_state];
  return (spec?.kind === "approval" && spec.shows) || [];
}

function gateOf(record: RunRecord): GateView | undefined {
  const { gate, settings } = record.state;
  if (!gate) return undefined;
  const { id } = gate;
  switch (gate.kind) {
    case "approval":
      return {
        id,
        kind: gate.kind,
        caution: gate.review.needs_person,
        choices: gate.choices ?? [],
        draft: gate.review.draft === undefined ? undefined : draftOf(record, gate.review.draft),
        settings: shownSettings(record).map((key) => ({ key, value: String(settings[key]?.value ?? "") })),
      };
    case "question": {
      const { text, from, choices = [], keywords = [], details } = gate.question;
      const suggested = gate.question.default ?? answerCommandFor(record.run.workflow, details)?.argument;
      return { id, kind: gate.kind, text, from, suggested, choices, keywords };
    }
    case "mitigation":
      return { id, kind: gate.kind, failedState: gate.failed_state, error: gate.error };
  }
}

function costOf({ dollars, dollars_complete }: Spending): string {
  if (dollars_complete) return `$${dollars.toFixed(2)}`;
  return dollars === 0 ? "unknown" : `over $${dollars.toFixed(2)}`;
}

export function runView(record: RunRecord): RunView {
  const { run, state } = record;
  const { steps, spending } = statusOf(run);
  return {
    ...summaryOf(record),
    open: gateOf(record),
    report: state.gate?.kind === "approval" ? state.gate.review.report : state.report,
    draft: state.draft && draftOf(record, state.draft).text,
    steps: steps.map(({ title, started_at }) => ({ title, startedAt: started_at })),
    graph: stateGraph(run.workflow.table, state.current_state),
    roles: spending.roles.map((each) => ({
      role: each.role,
      tokens: each.tokens,
      cost: costOf(each),
      seconds: each.seconds,
    })),
    spent: describeSpending(spending),
  };
}
