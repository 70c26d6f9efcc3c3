import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../system/errors.ts";
import { currentUser, MAX_TEXT, refuseInTurn } from "./decide.ts";
import { appendEvent } from "./event-log.ts";
import { type Message, storeMessage } from "./messages.ts";
import { RunRecord } from "./record.ts";
import { DRIVEN_ELSEWHERE, type Run } from "./runs.ts";
import { statusOf } from "./status.ts";
import { phasesOf } from "./table.ts";

export interface Told extends Message {
  run_id: string;
  /** The role that is working now. With `null`, the next role to work gets the message. */
  role: string | null;
}

function workingRole(record: RunRecord): string | null {
  if (statusOf(record.run).driver_pid === null) return null;
  const invocations = phasesOf(record.run.workflow.table).flatMap((phase) => record.phase(phase).agent_invocations);
  return invocations.find(({ ending, entry }) => !ending && entry === record.state.entry)?.role ?? null;
}

/** Records a message for the working role, from any process and with no lock. Throws `InputError` when it is refused. */
export function tell(run: Run, text: string): Told {
  refuseInTurn("sends a message to a role");
  const record = new RunRecord(run);
  const { run_id, outcome } = record.state;
  if (outcome) throw new InputError(`The run ${run_id} has ended (${outcome}). There is no role to tell.`);
  const elsewhere = join(run.folder, DRIVEN_ELSEWHERE);
  if (existsSync(elsewhere))
    throw new InputError(`A message cannot reach this run. ${readFileSync(elsewhere, "utf8").trim()}`);
  if (!text.trim()) throw new InputError("The message is empty.");
  if (text.length > MAX_TEXT) throw new InputError(`A message holds at most ${MAX_TEXT} characters.`);
  const [role, message] = [workingRole(record), { by: currentUser(), at: new Date().toISOString(), text }];
  storeMessage(run.folder, run_id, message);
  appendEvent(run.folder, { ...message, type: "told" });
  return { run_id, role, ...message };
}
