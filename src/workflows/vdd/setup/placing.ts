/**
 * Finds the loop's position from its files, and starts the run there. A new loop has no files, and starts with the
 * Planner.
 */
import type { WorkResult } from "../../../engine/index.ts";
import { enterFeatureBranch, tipOf } from "../checkout.ts";
import { checkBranch } from "../code/branch-checks.ts";
import type { Context } from "../context.ts";
import { CODE_REVIEW } from "../files/paths.ts";
import { type Review, record, recordReview } from "../review-history.ts";
import { doorbellLine, type LoopRole } from "../roles/doorbell.ts";
import { type Position, positionOf } from "./position.ts";

/**
 * Records a review from before this run. Its Doorbell has no counts, because there is no claim from the reviewer to
 * check them against.
 */
function adopt({ work, loop }: Context, phase: string, role: LoopRole, review: Review): void {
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

  // The files do not name a commit, so the Coder's checks run on the branch's current tip.
  const commit = (await tipOf(work.git, loop.branch)) ?? "";
  const failedCheck = await checkBranch(context, "verify");
  record(work.in("code"), { rung: next === "Code-Reviewer" ? code.round + 1 : code.round, commit });
  if (failedCheck) {
    work.warn(`${loop.branch} goes back to the Coder. ${failedCheck.text.split("\n")[0]}`);
    return { outcome: "Coder" };
  }
  if (next === "Code-Reviewer") return { outcome: next };
  const answer = work.ask({
    id: `sign-off-${commit}`,
    topic: "sign-off",
    text: `${CODE_REVIEW} is signed off, but does not say which commit was reviewed. Is ${loop.branch} at ${commit.slice(0, 7)} what was reviewed? If not, it gets another round.`,
    choices: ["yes", "no"],
  });
  if (answer === "no") return { outcome: "Coder" };
  adopt(context, "code", "Code-Reviewer", { ...code, commit });
  return { outcome: next };
}
