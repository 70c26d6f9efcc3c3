import { setTimeout as sleep } from "node:timers/promises";
import { loadDriver, type RunEvent, stateOf, statusOf } from "../engine/index.ts";
import { ActivityReader, activityLines } from "./activity.ts";
import { logLine } from "./event-lines.ts";
import type { Invocation } from "./invocation.ts";

const POLL_MS = 250;
const DRIVER_WAIT_MS = 10_000;

export async function logCommand(invocation: Invocation): Promise<void> {
  const { run, screen, options } = invocation;
  const { readEvents } = await loadDriver();
  const { run_id } = statusOf(run);
  const terminal = { paint: screen.paint, width: Number.POSITIVE_INFINITY };
  const print = (entry: { at: string }, lines: readonly string[]): void => {
    const time = screen.paint("dim", new Date(entry.at).toTimeString().slice(0, 8));
    if (options.json) process.stdout.write(`${JSON.stringify(entry)}\n`);
    else for (const line of lines) screen.print(`${time} ${line}`);
  };
  const reader = new ActivityReader(run.folder);
  const showActivity = (): void => {
    for (const activity of reader.read()) print(activity, activityLines(activity, terminal));
  };
  const show = (event: RunEvent): void => {
    const line = logLine(event, terminal);
    print(event, line ? [line] : []);
    reader.follow(event);
  };
  let offset = await readEvents(run.folder, 0, show);
  // An abort shows in the status at once. Its last events are written only when a driver acts on it, so wait a while.
  let patience = DRIVER_WAIT_MS / POLL_MS;
  for (let goesOn = options.follow; goesOn && process.stdout.writable; ) {
    const status = statusOf(run);
    if (status.run_id !== run_id) return;
    const isOver = status.next.action === "DONE" && status.driver_pid === null;
    goesOn = !isOver || (!stateOf(run).outcome && patience-- > 0);
    await sleep(POLL_MS);
    offset = await readEvents(run.folder, offset, (event) => {
      showActivity();
      show(event);
    });
    showActivity();
  }
}
