/**
 * The user's side of a fleet on Temporal. The user's clones mirror the store, so reading and deciding work as in a
 * local fleet.
 */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DRIVEN_ELSEWHERE } from "../../engine/index.ts";
import { writeAtomic } from "../../system/atomic-file.ts";
import { InputError, messageOf } from "../../system/errors.ts";
import { tryLock } from "../../system/lock.ts";
import { spentByMember } from "../budget.ts";
import { gitFor } from "../clone.ts";
import { cloneOf, type Fleet, runFor } from "../fleet.ts";
import { type Member, withoutCredentials } from "../list.ts";
import { dueIn, type Pass, pooled, reportStopped, withClone } from "../pass.ts";
import { fleetStatus } from "../repository-status.ts";
import { budgetWorkflowId, connect, connectionError, namespace, taskQueue } from "./connection.ts";
import { type CheckpointNote, Store } from "./store.ts";
import type { Request } from "./workflows.ts";

const POLL_MS = 1000;
const GIT_JOBS = 4;

/** Updates a clone from the store. Returns nothing while another command is doing that. */
async function mirror(fleet: Fleet, member: Member, store: Store): Promise<CheckpointNote | undefined> {
  const lock = await tryLock(`${cloneOf(fleet, member)}.lock`);
  if (!lock) return undefined;
  try {
    await store.fetch();
    const note = await store.restore();
    writeAtomic(
      join(runFor(fleet, member).folder, DRIVEN_ELSEWHERE),
      "A fleet's workers drive this run. To send them a decision: gatewright fleet run\n",
    );
    return note;
  } finally {
    lock.release();
  }
}

interface TemporalTarget {
  address: string;
  /** With its credentials, if it has any. */
  store: string;
}

function storeOf(fleet: Fleet, member: Member, { store }: TemporalTarget): Store {
  const place = { fleet: fleet.id, member: member.id };
  return new Store(gitFor(cloneOf(fleet, member), store), store, place, runFor(fleet, member));
}

/** By member, the commit of its last checkpoint. */
async function checkpointsOf(
  fleet: Fleet,
  { store }: TemporalTarget,
): Promise<Map<string | undefined, string | undefined>> {
  const args = ["ls-remote", "--", withoutCredentials(store), `refs/fleet/${fleet.id}/*/run`];
  const listed = await gitFor(fleet.folder, store)
    .run(args)
    .catch((error: unknown) => {
      throw new InputError(`The store cannot be read: ${withoutCredentials(messageOf(error))}`);
    });
  return new Map(listed.split("\n").map((line) => [line.split("/").at(-2), line.split("\t")[0]]));
}

/** Sends each repository to the store, and its request to Temporal. Returns the members for which both succeeded. */
async function submit(fleet: Fleet, pass: Pass, target: TemporalTarget, request: Request): Promise<Member[]> {
  const heartbeatSeconds = Number(process.env.GATEWRIGHT_HEARTBEAT_TIMEOUT) || 120;
  const asked: Member[] = [];
  const { client, connection } = await connect(target.address);
  const signal = (type: string, workflowId: string, args: unknown[], name: string, value: unknown): Promise<unknown> =>
    client.workflow.signalWithStart(type, {
      taskQueue: taskQueue(),
      workflowId,
      args,
      signal: name,
      signalArgs: [value],
    });
  try {
    const { budget } = fleet;
    // Temporal uses these amounts only when it has no such workflow, as after someone has terminated it.
    const spent = spentByMember(fleetStatus(fleet));
    await signal("ledger", budgetWorkflowId(fleet.id), [{ budget, spent }], "budget", budget).catch(
      (error: unknown) => {
        throw connectionError(target.address, error);
      },
    );
    await pooled(dueIn(fleet, pass), GIT_JOBS, async (member) => {
      if (pass.signal.aborted) return;
      const isAsked = await withClone(fleet, member, pass, async () => {
        const store = storeOf(fleet, member, target);
        await store.fetch();
        const restart = pass.restarts?.get(member.id);
        await store.submit(restart?.settings ?? fleet.settings, restart?.branch);
        const job = { fleet: fleet.id, member: member.id, subfolder: member.subfolder };
        await signal("repository", `${budgetWorkflowId(fleet.id)}/${member.id}`, [job, heartbeatSeconds], "request", {
          ...request,
          replaces: restart?.replaces,
        });
      });
      if (isAsked) asked.push(member);
      else reportStopped(fleet, member, pass);
    });
    const queue = { namespace: namespace(), taskQueue: { name: taskQueue() } };
    // This is only for a hint, so a refusal must not end the pass.
    const described = await connection.workflowService.describeTaskQueue(queue).catch(() => undefined);
    if (asked.length > 0 && described?.pollers.length === 0)
      pass.onNotice("The repositories are queued, but no worker is listening yet. Start one: gatewright fleet worker");
  } finally {
    await connection.close();
  }
  return asked;
}

/** Asks the workers to take each run further, and follows the store until they have. Leaving early stops no worker. */
export async function passOnTemporal(fleet: Fleet, pass: Pass, target: TemporalTarget): Promise<void> {
  await checkpointsOf(fleet, target);
  const request = { at: Date.now(), yes: pass.yes };
  const asked = await submit(fleet, pass, target, request);
  const awaited = new Map<Member, string | undefined>(asked.map((member) => [member, undefined]));
  while (awaited.size > 0 && (await sleep(POLL_MS, true, { signal: pass.signal }).catch(() => false))) {
    const latest = await checkpointsOf(fleet, target);
    const moved = [...awaited].filter(([{ id }, seen]) => latest.get(id) !== seen).map(([member]) => member);
    await pooled(moved, GIT_JOBS, async (member) => {
      let isAnswered = false;
      const succeeded = await withClone(fleet, member, pass, async () => {
        const note = await mirror(fleet, member, storeOf(fleet, member, target));
        if (note) awaited.set(member, latest.get(member.id));
        isAnswered = (note?.answers ?? 0) >= request.at;
        if (isAnswered && note?.problem) throw new Error(note.problem);
      });
      if (succeeded && !isAnswered) return;
      awaited.delete(member);
      reportStopped(fleet, member, pass);
    });
  }
}
