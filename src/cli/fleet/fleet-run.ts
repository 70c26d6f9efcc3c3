import { randomBytes } from "node:crypto";
import { join, resolve } from "node:path";
import { EXIT } from "../../app/exit-codes.ts";
import { FLEET_WORKFLOWS } from "../../app/workflows.ts";
import { loadDriver } from "../../engine/index.ts";
import { type Fleet, findFleet, openFleet, saveFleet } from "../../fleet/fleet.ts";
import { type ListEntry, type Member, withoutCredentials } from "../../fleet/list.ts";
import { passLocally } from "../../fleet/local.ts";
import type { Pass } from "../../fleet/pass.ts";
import type { RepositoryStatus } from "../../fleet/repository-status.ts";
import { errorCode, InputError } from "../../system/errors.ts";
import { count } from "../../system/wording.ts";
import { untilPaused } from "../drive-commands.ts";
import type { Invocation } from "../invocation.ts";
import { printable } from "../screen.ts";
import { defaultJobs, positive, readList, sharedSettings } from "./fleet-input.ts";
import { showFleet } from "./fleet-status.ts";

const DEFAULT_BUDGET = { dollars: 200, tokens: 50_000_000 };
const SDK = ["activity", "client", "worker", "workflow"].map((name) => `@temporalio/${name}@1.28`).join(" ");

function withSdk<T>(loading: Promise<T>): Promise<T> {
  return loading.catch((error: unknown) => {
    if (!errorCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw new InputError(`--temporal needs Temporal's SDK, installed beside Gatewright: npm install -g ${SDK}`);
  });
}

function storeOf({ options, dir }: Invocation): string | undefined {
  const store = options.store ?? process.env.GATEWRIGHT_STORE;
  return store && (/^[^/]+:/.test(store) ? store : resolve(dir, store));
}

async function updatedFleet(invocation: Invocation, lines: readonly ListEntry[] | undefined): Promise<Fleet> {
  const { dir, options } = invocation;
  const last = lines ? findFleet(dir, FLEET_WORKFLOWS.main) : openFleet(dir, FLEET_WORKFLOWS.main);
  const [address, store] = [options.temporal ?? last?.temporal?.address, storeOf(invocation) ?? last?.temporal?.store];
  if (last && !last.temporal && address)
    throw new InputError(`The fleet in ${dir} runs on this machine. Start one on Temporal in another folder.`);
  if (!address && options.store) throw new InputError("--store is for a fleet on Temporal. Add --temporal ADDRESS.");
  if (address && !store)
    throw new InputError("--temporal needs --store URL: a bare git repository that every worker can push to.");
  const budget = last?.budget ?? DEFAULT_BUDGET;
  return saveFleet(dir, FLEET_WORKFLOWS.main, {
    id: last?.id ?? `fleet-${randomBytes(4).toString("hex")}`,
    members: lines?.map(({ member }) => member) ?? last?.members ?? [],
    settings: { ...last?.settings, ...(await sharedSettings(invocation)) },
    budget: {
      dollars: positive("--budget", options.budget, budget.dollars),
      tokens: positive("--token-budget", options.tokenBudget, budget.tokens),
    },
    jobs: positive("--jobs", options.jobs, last?.jobs ?? defaultJobs()),
    temporal: address && store ? { address, store: withoutCredentials(store) } : undefined,
  });
}

function exitCodeOf(rows: readonly RepositoryStatus[], wasPaused: boolean): number {
  const has = (...standings: RepositoryStatus["standing"][]): boolean =>
    rows.some(({ standing }) => standings.includes(standing));
  if (wasPaused) return EXIT.paused;
  if (has("refused", "failed", "aborted")) return EXIT.failed;
  return has("waiting", "paused", "queued", "working") ? EXIT.waiting : EXIT.done;
}

/** Drives `members` as far as they can go, prints a line as each one stops, and then shows the whole fleet. */
export function driveFleet(
  invocation: Invocation,
  fleet: Fleet,
  members: readonly Member[],
  lines: readonly ListEntry[] = [],
  restarts: Pass["restarts"] = new Map(),
): Promise<number> {
  return untilPaused(async (signal) => {
    const onNotice = (message: string): void => invocation.screen.print(printable(`  ${message}`));
    const onStopped = ({ id, standing, state }: RepositoryStatus): void =>
      onNotice(`${id}: ${standing}${standing === "waiting" ? ` in ${state}` : ""}`);
    const addresses = new Map(lines.map(({ member, address }) => [member.id, address]));
    const pass = { members, restarts, addresses, yes: invocation.options.yes ?? false, signal, onStopped, onNotice };
    if (fleet.temporal) {
      const { passOnTemporal } = await withSdk(import("../../fleet/temporal/coordinator.ts"));
      await passOnTemporal(fleet, pass, {
        address: fleet.temporal.address,
        store: storeOf(invocation) ?? fleet.temporal.store,
      });
    } else {
      await fleet.workflow.fleet?.prepareProcess?.();
      await passLocally(fleet, pass);
    }
    invocation.screen.print("");
    return exitCodeOf(showFleet(invocation, fleet), signal.aborted);
  });
}

export async function fleetRunCommand(invocation: Invocation, list: string | undefined): Promise<number> {
  (await loadDriver()).refuseInTurn();
  const lines = list === undefined ? undefined : readList(invocation.dir, list);
  if (invocation.options.temporal) await withSdk(import("../../fleet/temporal/coordinator.ts"));
  const fleet = await updatedFleet(invocation, lines);
  return driveFleet(invocation, fleet, fleet.members, lines);
}

export async function fleetWorkerCommand(invocation: Invocation): Promise<void> {
  const { options, dir, screen } = invocation;
  const [address, store] = [options.temporal, storeOf(invocation)];
  if (!address || !store)
    throw new InputError("A worker needs --temporal ADDRESS and --store URL, as the fleet has them.");
  const jobs = positive("--jobs", options.jobs, defaultJobs());
  const { serve } = await withSdk(import("../../fleet/temporal/worker.ts"));
  const workflow = FLEET_WORKFLOWS.main;
  await workflow.fleet?.prepareProcess?.();
  screen.print(
    `Working for ${address}, on up to ${count(jobs, "repository", "repositories")} at a time. Ctrl-C hands the runs to other workers.`,
  );
  await untilPaused((signal) => serve(address, { dir: join(dir, ".fleet-worker"), store, workflow }, jobs, signal));
}
