/** Decisions on disk: one immutable file per gate instance, and one for aborting the run. */
import { join } from "node:path";
import { createExclusive } from "../system/atomic-file.ts";
import { InputError } from "../system/errors.ts";
import { toJson } from "../system/json-file.ts";
import { Decision, type Gate, type RunState, type Verdict } from "./state.ts";
import { readVersioned } from "./store.ts";

const VERDICTS: Record<Gate["kind"], readonly Verdict[]> = {
  approval: ["approve", "reject"],
  question: ["answer"],
  mitigation: ["retry"],
};

export function verdictsAt(gate: Gate): readonly Verdict[] {
  return gate.kind === "approval" && gate.choices ? [...VERDICTS.approval, "answer"] : VERDICTS[gate.kind];
}

function fileOf(folder: string, name: string): string {
  return join(folder, "decisions", `${name}.json`);
}

function abortName(state: RunState): string {
  return `abort-${state.run_id}`;
}

/** False when another process got there first. */
export function storeDecision(folder: string, state: RunState, decision: Decision): boolean {
  const name = decision.verdict === "abort" || !decision.gate ? abortName(state) : decision.gate;
  return createExclusive(fileOf(folder, name), toJson(decision));
}

/** A decision that is recorded, but that no driver has acted on yet. An abort takes priority over any other. */
export function pendingDecision(folder: string, state: RunState): Decision | undefined {
  if (state.outcome) return undefined;
  const abort = readVersioned("decision", Decision, fileOf(folder, abortName(state)));
  if (abort || !state.gate) return abort;
  const path = fileOf(folder, state.gate.id);
  const decision = readVersioned("decision", Decision, path);
  if (decision && (decision.gate !== state.gate.id || !verdictsAt(state.gate).includes(decision.verdict))) {
    throw new InputError(`${path} is damaged (it does not answer the gate ${state.gate.id}). It was left untouched.`);
  }
  return decision;
}
