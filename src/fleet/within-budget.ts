/** Holds a driver to its fleet's budget, whether the fleet started it or a person did from any front end. */

import { setTimeout as sleep } from "node:timers/promises";
import { FLEET_WORKFLOWS } from "../app/workflows.ts";
import type { DriveOptions, Run, RunEvent } from "../engine/index.ts";
import { InputError, messageOf } from "../system/errors.ts";
import { type Amount, isUsedUp, totalOf } from "./budget.ts";
import { type Fleet, findFleet, placeInFleet } from "./fleet.ts";
import { fleetStatus } from "./repository-status.ts";
import { repositorySpending } from "./spending.ts";

/** Tells the fleet what this repository has used, and says whether the fleet's budget is used up. It must not hang. */
export type ReportSpending = (spent: Amount) => Promise<boolean>;

/** What to give the driver: it pauses on `signal`, and passes its events to `onEvent`. */
type BudgetWatch = Pick<DriveOptions, "signal" | "onEvent">;

const CHECK_MS = 1000;
/** How long checks may fail before the run stops. */
const PATIENCE_MS = 60_000;

/** What one driver knows of the fleet's budget. A check that fails says nothing about whether it is used up. */
class BudgetChecks {
  readonly #report: ReportSpending;
  #failingSince: number | undefined;
  /** The last answer. */
  isUsedUp = false;
  /** Set while the checks have failed for too long. */
  outage: InputError | undefined;

  constructor(report: ReportSpending) {
    this.#report = report;
  }

  get isFailing(): boolean {
    return this.#failingSince !== undefined;
  }

  async check(spent: () => Amount): Promise<void> {
    const started = Date.now();
    try {
      this.isUsedUp = await this.#report(spent());
      [this.#failingSince, this.outage] = [undefined, undefined];
    } catch (error) {
      this.#failingSince ??= started;
      if (Date.now() - this.#failingSince >= PATIENCE_MS)
        this.outage = new InputError(
          `The fleet's budget could not be checked for ${PATIENCE_MS / 1000} seconds, so the run has stopped: ${messageOf(error)}\nTo go on, in the fleet's folder: gatewright fleet run`,
        );
    }
  }

  /** Tries until there is an answer, or `signal` is aborted. Throws on an outage. */
  async untilAnswered(spent: Amount, signal: AbortSignal): Promise<void> {
    do {
      await this.check(() => spent);
      if (this.outage) throw this.outage;
    } while (this.isFailing && (await waited(signal)));
  }
}

function waited(signal: AbortSignal): Promise<boolean> {
  return sleep(CHECK_MS, true, { signal }).catch(() => false);
}

/**
 * Once the fleet's budget is used up, the run is paused in its current or next agent turn. Work that needs no agent
 * continues. An outage pauses it in the same way, and is then thrown. No two checks overlap.
 */
export async function withinBudget(
  run: Run,
  reportSpending: ReportSpending,
  signal: AbortSignal,
  drive: (watch: BudgetWatch) => Promise<void>,
): Promise<void> {
  const [budget, pause] = [new BudgetChecks(reportSpending), new AbortController()];
  let [isInTurn, isOver] = [false, false];
  /** Aborted to check without waiting. */
  let wake = new AbortController();
  let pausedBy: InputError | undefined;
  const pauseIfDue = (): void => {
    if (!isInTurn || pause.signal.aborted || !(budget.isUsedUp || budget.outage)) return;
    pausedBy = budget.outage;
    pause.abort();
  };
  const onEvent = ({ type }: RunEvent): void => {
    if (type !== "turn-started" && type !== "turn-ended") return;
    isInTurn = type === "turn-started";
    pauseIfDue();
    wake.abort();
  };
  const watch = async (): Promise<void> => {
    while (!isOver) {
      const isWoken = !(await waited(wake.signal));
      wake = new AbortController();
      // A budget that is used up may be raised before the next turn.
      if (isOver || !(isWoken || isInTurn || budget.isFailing || budget.isUsedUp)) continue;
      await budget.check(() => repositorySpending(run));
      pauseIfDue();
    }
  };
  await budget.untilAnswered(repositorySpending(run), signal);
  const watching = watch();
  await drive({ signal: AbortSignal.any([signal, pause.signal]), onEvent }).finally(() => {
    isOver = true;
    wake.abort();
    return watching;
  });
  await budget.untilAnswered(repositorySpending(run), signal);
  if (pausedBy) throw pausedBy;
}

function fleetOf({ projectDir }: Run): Fleet | undefined {
  const place = placeInFleet(projectDir);
  return place && findFleet(place.dir, FLEET_WORKFLOWS.main);
}

/** Says so if the run belongs to a fleet that has used up its budget. It reads the fleet's folder anew each time. */
export function usedUpBudget(run: Run): string | undefined {
  const fleet = fleetOf(run);
  if (!fleet) return undefined;
  const { budget } = fleet;
  const all = totalOf(fleetStatus(fleet));
  if (!isUsedUp(budget, [all])) return undefined;
  const used =
    all.tokens >= budget.tokens
      ? `${all.tokens.toLocaleString("en")} of ${budget.tokens.toLocaleString("en")} tokens`
      : `$${all.dollars.toFixed(2)} of $${budget.dollars.toFixed(2)}`;
  return `The fleet's budget is used up (${used}), so no agent works. To raise it, in the fleet's folder: gatewright fleet run --budget DOLLARS --token-budget TOKENS`;
}

/** For a driver that the fleet did not start. A run outside a fleet is driven as `options` say. */
export function driveWithinBudget(
  run: Run,
  options: DriveOptions,
  drive: (options: DriveOptions) => Promise<void>,
): Promise<void> {
  if (!fleetOf(run)) return drive(options);
  return withinBudget(
    run,
    async () => usedUpBudget(run) !== undefined,
    options.signal,
    (budget) =>
      drive({
        ...options,
        signal: budget.signal,
        onEvent(event) {
          budget.onEvent(event);
          options.onEvent(event);
        },
      }),
  );
}
