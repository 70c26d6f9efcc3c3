/** Starts the run where the files say that the loop stands. A new loop is the case with no files. */
import type { WorkResult } from "../../../engine/index.ts";
import { enterFeatureBranch, tipOf } from "../checkout.ts";
import { branchObjection } from "../code/branch-checks.ts";
import type { Context } from "../context.ts";
import { CODE_REVIEW } from "../files/places.ts";
import { type Review, record, recordReview } from "../ledger.ts";
import { doorbellLine, type Ringer } from "../roles/doorbell.ts";
import { type Position, positionOf } from "./position.ts";

/** The Doorbell has no counts: they would come from below the Round line, with no claim to hold them against. */
function adopt({ work, loop }: Context, phase: string, role: Ringer, review: Review): void {
  const { round, signed_off: isSignedOff } = review;
  recordReview(work.in(phase), review, doorbellLine({ role, round, isSignedOff }, loop.slug));
  record(work.in(phase), { rung: round, extended: round });
}

export async function placing(context: Context): Promise<WorkResult<Position["next"]>> {
  const { work, root, loop } = context;
  const { next, plan, code } = positionOf(root, loop);
  work.setOutputs({ loop });
  await enterFeatureBranch(context, !plan && !code);
  if (plan) adopt(context, "plan", "Plan-Reviewer", plan);
  if (code) adopt(context, "code", "Code-Reviewer", code);
  if (!code || next === "Coder") return { outcome: next };

  // The files name no commit, so the Coder's checks are made on the one that is there.
  const commit = (await tipOf(work.git, loop.branch)) ?? "";
  const objection = await branchObjection(context, "verify");
  record(work.in("code"), { rung: next === "Code-Reviewer" ? code.round + 1 : code.round, commit });
  if (objection) {
    work.warn(`${loop.branch} goes back to the Coder. ${objection.text.split("\n")[0]}`);
    return { outcome: "Coder" };
  }
  if (next === "Code-Reviewer") return { outcome: next };
  const answer = work.ask({
    id: `sign-off-${commit}`,
    topic: "sign-off",
    text: `${CODE_REVIEW} is signed off, and does not say of which commit. Is ${loop.branch} at ${commit.slice(0, 7)} what was reviewed? If not, it gets another round.`,
    choices: ["yes", "no"],
  });
  if (answer === "no") return { outcome: "Coder" };
  adopt(context, "code", "Code-Reviewer", { ...code, commit });
  return { outcome: next };
}
