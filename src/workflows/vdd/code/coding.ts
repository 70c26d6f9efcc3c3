import * as z from "zod/mini";
import type { WorkResult } from "../../../engine/index.ts";
import { enterFeatureBranch, forkOf, requireClean, tipOf } from "../checkout.ts";
import type { Context } from "../context.ts";
import { CODE_REVIEW, FIXES, PLAN_REVIEW, SCRATCH, SPEC, TASK, TICKETS, trackerOf } from "../files/places.ts";
import { type Ledger, ledgerOf, nextRound, record } from "../ledger.ts";
import { converse, type Objection } from "../roles/converse.ts";
import { goesOn } from "../rounds.ts";
import { branchObjection, watchCoder } from "./branch-checks.ts";
import { verify } from "./verify.ts";

const UNREVIEWED =
  "The branch as it is now has no sign-off that holds. See what is on it that `FIXES.md` does not account for, make sure that it is sound and passes, and add it there.";

/** One run before any work fetches what a sandboxed Coder cannot, and tells its failures from those that were there. */
function baseline(context: Context): Promise<string | null> {
  const { work } = context;
  return work.step({ id: "baseline", title: "", result: z.nullable(z.string()), inputs: "once" }, async () => {
    await requireClean(context, "the Coder's work");
    return verify(context, "verify-baseline", "Verify before any change");
  });
}

function openingOf({ work }: Context, ledger: Ledger, failing: string | null): string {
  const { rejection } = work.state;
  const last = ledger.rounds.at(-1);
  if (rejection)
    return `The code was signed off, and the user rejected it. Treat their reason as a finding, and quote it in \`FIXES.md\`:\n\n${rejection}`;
  if (last?.signed_off || ledger.rung >= nextRound(ledger)) return UNREVIEWED;
  if (ledger.doorbell) return ledger.doorbell;
  const signOff = ledgerOf(work.in("plan")).doorbell ?? "";
  return failing ? `${signOff}\n\nThe project did not pass before you began. ${failing}` : signOff;
}

export async function coding(context: Context): Promise<WorkResult<"rang" | "stopped">> {
  const { work, loop } = context;
  if (!goesOn(context, "code")) return { outcome: "stopped" };
  await enterFeatureBranch(context);
  const ledger = ledgerOf(work);
  const round = nextRound(ledger);
  const failing = await baseline(context);
  const message = await work.step({ id: "opening", title: "", result: z.string() }, async () =>
    openingOf(context, ledger, failing),
  );
  const inTracker = (name: string): string => trackerOf(loop.slug) + name;
  const scope = {
    writes: [".", ...[FIXES, TICKETS].map(inTracker)],
    except: [SCRATCH, ...[TASK, SPEC, PLAN_REVIEW, CODE_REVIEW].map(inTracker)],
    commits: true,
    env: await work.git.identity(),
  };
  const check = async (turn: number): Promise<Objection | undefined> => {
    const commit = await tipOf(work.git, loop.branch);
    const objection = await branchObjection(context, `verify-${turn}`);
    if (objection) return objection;
    record(work, { rung: round, commit, fork: await forkOf(context) });
    return undefined;
  };
  await converse(context, { name: "Coder", round, message, scope, watch: (turn) => watchCoder(context, turn), check });
  return { outcome: "rang" };
}
