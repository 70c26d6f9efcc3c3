/** Drives one repository's run as far as it goes without a person. Local fleets and Temporal workers both use this. */

import { ALL_SETTINGS } from "../app/settings.ts";
import { loadDriver, type Run, type RunEvent, statusOf } from "../engine/index.ts";
import type { Amount } from "./budget.ts";
import { hasStarted, type SharedSettings } from "./fleet.ts";

export interface AdvanceOptions {
  /** The settings to start with. A run that has already started keeps its own. */
  settings: SharedSettings;
  yes: boolean;
  signal: AbortSignal;
  /** Tells the fleet what this run has used, and says whether the fleet's budget is used up. */
  reportSpending(spent: Amount): Promise<boolean>;
  /** Called between one state's work and the next one's, with no driver at work. */
  checkpoint?: () => Promise<void>;
  onEvent?: (event: RunEvent) => void;
}

const REPORT_MS = 1000;
/** Nobody has read a clone's hooks. As environment, this wins over the clone's own files, and the fleet's flags win over it. */
const CLONE_DEFAULTS = { GATEWRIGHT_PROJECT_HOOKS: "no" };
const KNOWN_KEYS = Object.keys(ALL_SETTINGS);

export function flagsOf(settings: SharedSettings): Record<string, { flag: string; value: string }> {
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, { flag: `--set ${key}=`, value }]));
}

/**
 * Once the fleet's budget is used up, the run is paused in its current or next agent turn. Work that needs no agent
 * continues.
 */
export async function advance(
  run: Run,
  { settings, yes, signal, reportSpending, checkpoint, onEvent }: AdvanceOptions,
): Promise<void> {
  const { start, resume } = await loadDriver();
  const overBudget = new AbortController();
  let [isInTurn, isUsedUp] = [false, false];
  const checkBudget = async (): Promise<void> => {
    const { dollars, tokens } = hasStarted(run) ? statusOf(run).spending : { dollars: 0, tokens: 0 };
    isUsedUp = await reportSpending({ dollars, tokens });
    if (isUsedUp && isInTurn) overBudget.abort();
  };
  await checkBudget();
  // If the spending cannot be reported to the fleet, the run must stop spending.
  const timer = setInterval(() => isInTurn && checkBudget().catch(() => overBudget.abort()), REPORT_MS);
  try {
    for (let entered = true; entered && !signal.aborted && !overBudget.signal.aborted; ) {
      const pause = new AbortController();
      let hasWorked = false;
      const watch = (event: RunEvent): void => {
        hasWorked ||= event.type === "work-started";
        const isWorkDue = event.type === "state-entered" && run.workflow.table.states[event.state]?.kind === "work";
        if (checkpoint && hasWorked && isWorkDue) pause.abort();
        if (event.type === "turn-started" || event.type === "turn-ended") isInTurn = event.type === "turn-started";
        if (event.type === "turn-started" && isUsedUp) overBudget.abort();
        if (event.type === "turn-ended") checkBudget().catch(() => overBudget.abort());
        onEvent?.(event);
      };
      const options = { signal: AbortSignal.any([signal, overBudget.signal, pause.signal]), onEvent: watch, yes };
      await (hasStarted(run)
        ? resume(run, { flags: {}, env: {} }, options)
        : start(run, { flags: flagsOf(settings), env: CLONE_DEFAULTS, knownKeys: KNOWN_KEYS }, options));
      entered = pause.signal.aborted;
      if (entered) await checkpoint?.();
    }
  } finally {
    clearInterval(timer);
  }
  await checkBudget();
}
