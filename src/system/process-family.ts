import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "./errors.ts";
import { findMarkedProcesses, listProcesses, type ProcessInfo } from "./process-table.ts";

export const MARKER_VARIABLE = "GATEWRIGHT_SUPERVISOR";

/**
 * The processes that we started, and their descendants. A descendant can change its parent, its process group or its
 * environment, so we track all three.
 */
interface Family {
  /** Every member's `MARKER_VARIABLE` starts with this. */
  marker: string;
  /** No member started before this time, in milliseconds since the epoch. */
  since: number;
  groups: readonly number[];
}

const GRACE_MS = 2000;
const GIVE_UP_MS = 15_000;
/** Start times are rounded, and derived from a boot time that moves with the clock. */
const CLOCK_SLACK_MS = 60_000;

async function findMembers(family: Family, known: Map<number, number>): Promise<ProcessInfo[]> {
  const recent = (await listProcesses()).filter(
    ({ pid, started }) => pid !== process.pid && started >= family.since - CLOCK_SLACK_MS,
  );
  const marked = await findMarkedProcesses(
    `${MARKER_VARIABLE}=${family.marker}`,
    recent.map(({ pid }) => pid),
  );
  const members = new Set(
    recent.filter(
      ({ pid, group, started }) => marked.includes(pid) || family.groups.includes(group) || known.get(pid) === started,
    ),
  );
  for (const member of members) {
    known.set(member.pid, member.started);
    for (const other of recent) if (other.parent === member.pid) members.add(other);
  }
  return [...members];
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (errorCode(error) !== "ESRCH") throw error;
  }
}

/** Sends SIGTERM to every member, and SIGKILL after a grace period. Returns when all of them have ended. */
export async function endFamily(family: Family): Promise<void> {
  const known = new Map<number, number>();
  const asked = new Set<number>();
  for (const start = Date.now(); ; await sleep(40)) {
    const members = await findMembers(family, known);
    if (members.length === 0) return;
    const waited = Date.now() - start;
    if (waited > GIVE_UP_MS)
      throw new Error(`Processes ${members.map(({ pid }) => pid).join(", ")} could not be ended`);
    for (const { pid } of members) {
      if (waited > GRACE_MS) send(pid, "SIGKILL");
      else if (!asked.has(pid)) send(pid, "SIGTERM");
      asked.add(pid);
    }
  }
}
