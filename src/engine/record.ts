/** All that is stored of a run, for front ends that show more than `status` does. It only reads. */
import { join } from "node:path";
import type * as z from "zod/mini";
import { confined } from "../system/confined.ts";
import { parseAs, readJsonAs } from "../system/json-file.ts";
import type { Run } from "./runs.ts";
import type { PhaseState, RunState } from "./state.ts";
import { effectiveState } from "./status.ts";
import { phaseFile, readPhase, STATE_FILE } from "./store.ts";
import { phasesOf } from "./table.ts";

export class RunRecord {
  readonly run: Run;
  readonly state: RunState;

  /**
   * Throws `InputError` when a state file is a link that leads out of the run's folder, because we must not show such a
   * file.
   */
  constructor(run: Run) {
    for (const phase of ["", ...phasesOf(run.workflow.table)]) confined(run.folder, join(phase, STATE_FILE));
    this.run = run;
    this.state = effectiveState(run);
  }

  phase(name: string): PhaseState {
    return readPhase(this.run.folder, name);
  }

  outputs<T>(phase: string, schema: z.ZodMiniType<T>): T {
    return parseAs(schema, this.phase(phase).outputs, phaseFile(this.run.folder, phase));
  }

  /** A JSON file of the run, or `undefined` when it is not written yet. */
  read<T>(name: string, schema: z.ZodMiniType<T>): T | undefined {
    const path = confined(this.run.folder, name);
    return path === undefined ? undefined : readJsonAs(schema, path);
  }
}
