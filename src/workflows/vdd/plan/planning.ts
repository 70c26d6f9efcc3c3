import { join } from "node:path";
import * as z from "zod/mini";
import type { WorkResult } from "../../../engine/index.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { typed } from "../../../system/wording.ts";
import { enterFeatureBranch } from "../checkout.ts";
import type { Context } from "../context.ts";
import { CODE_REVIEW, FIXES, PLAN_REVIEW, SPEC, TASK, TICKETS, trackerOf } from "../files/paths.ts";
import { historyOf, nextRound, record } from "../review-history.ts";
import { plannerDoorbellFault } from "../roles/claims.ts";
import { doorbellLine } from "../roles/doorbell.ts";
import { runRole } from "../roles/run-role.ts";
import { plannerBrief } from "../roles/spawn-prompt.ts";
import { mayContinue } from "../rounds.ts";

/** Waits by asking a question, so that no process has to stay alive. `gatewright vdd ring` answers it. */
async function awaitDoorbell(context: Context, round: number, message: string): Promise<void> {
  const { work, root, loop } = context;
  const ring = doorbellLine({ role: "Planner", round, isSignedOff: false }, loop.slug);
  const instructions = join(work.dir, "planner.md");
  const closing = `# Ringing\n\nWhen the plan is ready for round ${round}, deliver your Doorbell:\n\n    gatewright -C ${typed(root)} vdd ring ${typed(ring)}`;
  writeAtomic(instructions, `${plannerBrief(context)}\n\n${closing}\n`);
  const { doorbell } = historyOf(work);
  const question = {
    topic: "doorbell",
    text: `${message}\n\nThe loop waits for your own Planner's Doorbell for round ${round}. Its instructions are in ${instructions}`,
    details: { ring, round: String(round), instructions, ...(doorbell && { doorbell }) },
  };
  for (let attempt = 1; ; attempt++) {
    const id = `doorbell-${attempt}`;
    const line = work.ask({ ...question, id });
    const holds = await work.step({ id, title: "", result: z.boolean() }, async () => {
      const fault = plannerDoorbellFault(line, { root, loop, round });
      if (fault) work.warn(fault);
      return !fault;
    });
    if (holds) return;
  }
}

export async function planning(context: Context): Promise<WorkResult<"rang" | "stopped">> {
  const { work, loop, settings } = context;
  if (!mayContinue(context, "plan")) return { outcome: "stopped" };
  const history = historyOf(work);
  const round = nextRound(history);
  const { rejection } = work.state;
  const message = rejection
    ? `The plan was signed off, and the user rejected it. Revise it. Their reason:\n\n${rejection}`
    : (history.doorbell ?? "Nothing has been reviewed yet.");
  if (settings.VDD_PLANNER === "external") await awaitDoorbell(context, round, message);
  else {
    await enterFeatureBranch(context);
    const inTracker = (name: string): string => trackerOf(loop.slug) + name;
    const scope = {
      writes: [SPEC, TICKETS].map(inTracker),
      except: [TASK, PLAN_REVIEW, FIXES, CODE_REVIEW].map(inTracker),
    };
    await runRole(context, { name: "Planner", round, message, scope });
  }
  record(work, { rung: round });
  return { outcome: "rang" };
}
