import { isAlive } from "../system/process-table.ts";
import { pendingDecision } from "./decision-files.ts";
import { type Next, nextOf } from "./next.ts";
import { type Run, stateOf } from "./runs.ts";
import type { RunState } from "./state.ts";
import { readPhase } from "./store.ts";
import { phasesOf } from "./table.ts";
import { afterDecision } from "./transition.ts";
import { invocationsOf, type RoleSpending, type Spending, spendingByRole, spendingOf } from "./turns/spending.ts";
import { causeOf } from "./work-errors.ts";

/** Where a run stands. This is the JSON that `gatewright status --json` prints. */
export interface Status {
  workflow: string;
  run_id: string;
  current_state: string;
  next: Next;
  folder: string;
  created_at: string;
  updated_at: string;
  /** The process that drives the run, if one does. */
  driver_pid: number | null;
  /** The steps that are running. When no process drives the run, the steps that were interrupted. */
  steps: { title: string; started_at: string }[];
  /** What each phase has found so far. */
  outputs: Record<string, Record<string, unknown>>;
  /** What the agents have used so far. */
  spending: Spending & { roles: RoleSpending[] };
}

/** The stored state, with any decision applied that is recorded but that no driver has acted on yet. */
export function effectiveState(run: Run): RunState {
  const stored = stateOf(run);
  const decision = pendingDecision(run.folder, stored);
  return decision ? afterDecision(run.workflow.table, stored, decision).state : stored;
}

export function statusOf(run: Run): Status {
  const state = effectiveState(run);
  const phases = phasesOf(run.workflow.table).map((name) => ({ name, ...readPhase(run.folder, name) }));
  const { workflow, run_id, current_state, created_at, updated_at, driver_pid } = state;
  const invocations = invocationsOf(run.folder, phases);
  return {
    workflow,
    run_id,
    current_state,
    next: nextOf(state, run.folder),
    folder: run.folder,
    created_at,
    updated_at,
    driver_pid: driver_pid !== undefined && isAlive(driver_pid) ? driver_pid : null,
    steps: phases
      .flatMap(({ steps }) => Object.values(steps))
      .filter(({ title, status, entry }) => title !== "" && status === "running" && entry === state.entry)
      .map(({ title, started_at }) => ({ title, started_at })),
    outputs: Object.fromEntries(
      phases.filter(({ outputs }) => Object.keys(outputs).length > 0).map(({ name, outputs }) => [name, outputs]),
    ),
    spending: { ...spendingOf(invocations), roles: spendingByRole(invocations) },
  };
}

/** The cause of the failure that the run waits at, if it waits at one. */
export function failureCauseOf(run: Run): string | undefined {
  const { gate } = effectiveState(run);
  return gate?.kind === "mitigation" ? (gate.cause ?? causeOf(run.workflow, gate.error)) : undefined;
}
