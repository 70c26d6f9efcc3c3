/** Drives one repository's run as far as it goes without a person. Local fleets and Temporal workers both use this. */

import { ALL_SETTINGS } from "../app/settings.ts";
import { loadDriver, type Run, type RunEvent, type SettingInput, stateOf } from "../engine/index.ts";
import { hasStarted, type SharedSettings } from "./fleet.ts";
import { type ReportSpending, withinBudget } from "./within-budget.ts";

interface AdvanceOptions {
  /** The settings to start with. A run that has already started keeps its own. */
  settings: SharedSettings;
  /** The id of a run that has ended. If that is still the repository's run, another is started. */
  replaces?: string | undefined;
  yes: boolean;
  signal: AbortSignal;
  reportSpending: ReportSpending;
  /** Called between one state's work and the next one's, with no driver at work. */
  checkpoint?: () => Promise<void>;
  onEvent?: (event: RunEvent) => void;
}

/** Nobody has read a clone's hooks. As environment, this wins over the clone's own files, and the fleet's flags win over it. */
const CLONE_DEFAULTS = { GATEWRIGHT_PROJECT_HOOKS: "no" };

/** The fleet's settings, as if each had been given with `--set`. */
export function inputOf(settings: SharedSettings, env: NodeJS.ProcessEnv): SettingInput {
  const flags = Object.entries(settings).map(([key, value]) => [key, { flag: `--set ${key}=`, value }]);
  return { flags: Object.fromEntries(flags), env, knownKeys: Object.keys(ALL_SETTINGS) };
}

export async function advance(
  run: Run,
  { settings, replaces, yes, signal, reportSpending, checkpoint, onEvent }: AdvanceOptions,
): Promise<void> {
  const { start, resume } = await loadDriver();
  await withinBudget(run, reportSpending, signal, async (budget) => {
    for (let entered = true; entered && !budget.signal.aborted; ) {
      const pause = new AbortController();
      let hasWorked = false;
      const watch = (event: RunEvent): void => {
        hasWorked ||= event.type === "work-started";
        const isWorkDue = event.type === "state-entered" && run.workflow.table.states[event.state]?.kind === "work";
        if (checkpoint && hasWorked && isWorkDue) pause.abort();
        budget.onEvent(event);
        onEvent?.(event);
      };
      const options = { signal: AbortSignal.any([budget.signal, pause.signal]), onEvent: watch, yes };
      await (hasStarted(run) && stateOf(run).run_id !== replaces
        ? resume(run, { flags: {}, env: {} }, options)
        : start(run, inputOf(settings, CLONE_DEFAULTS), options));
      entered = pause.signal.aborted;
      if (entered) await checkpoint?.();
    }
  });
}
