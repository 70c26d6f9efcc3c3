import { basename, dirname } from "node:path";
import { type AnswerRequest, findRuns, loadDriver, type Run, selectRun, statusOf } from "../../../engine/index.ts";
import { InputError } from "../../../system/errors.ts";
import { readLoop } from "../files/loop-file.ts";
import { plannerDoorbellFault } from "../roles/claims.ts";

/**
 * Records an external Planner's Doorbell, from any process. Only the expected line is stored, never the message itself.
 */
export async function ring(run: Run, message: string): Promise<void> {
  const { decide, refuseInTurn } = await loadDriver();
  refuseInTurn();
  const { next, current_state } = statusOf(run);
  const loop = readLoop(run.projectDir)?.loop;
  if (!loop || next.action !== "AWAIT_ANSWER" || !next.details?.ring) {
    throw new InputError(
      `The loop is in ${current_state}, and does not wait for an external Planner's Doorbell. See what is due: gatewright status`,
    );
  }
  const fault = plannerDoorbellFault(message, { root: run.projectDir, loop, round: Number(next.details.round) });
  if (fault) throw new InputError(fault);
  await decide(run, { verdict: "answer", text: next.details.ring, gate: next.gate, settings: { flags: {}, env: {} } });
}

/** `gatewright vdd ring`. When several loops run side by side, the tracker folder in the Doorbell says which is meant. */
export async function recordDoorbell({ workflow, dir, runName, argument: line }: AnswerRequest): Promise<Run> {
  const named = findRuns([workflow], dir).find(({ folder }) => line.includes(`/${basename(dirname(folder))}/`));
  const run = (runName === undefined && named) || selectRun([workflow], dir, runName);
  await ring(run, line);
  return run;
}
