import * as z from "zod/mini";
import type { WorkResult } from "../../../engine/index.ts";
import { blocks } from "../../../system/markdown.ts";
import { some } from "../../../system/wording.ts";
import { enterFeatureBranch, requireClean, tipOf } from "../checkout.ts";
import type { Context } from "../context.ts";
import { historyOf } from "../review-history.ts";
import { review } from "../rounds.ts";
import { noticeForReviewer, testChanges } from "./test-changes.ts";

export async function codeReview(context: Context): Promise<WorkResult<"signed off" | "findings open" | "moved">> {
  const { work, loop } = context;
  const { rounds, rung, commit } = historyOf(work);
  await enterFeatureBranch(context);
  const isVerified = await work.step({ id: "verified", title: "", result: z.boolean() }, async () => {
    await requireClean(context, "the code under review");
    return (await tipOf(work.git, loop.branch)) === commit;
  });
  if (!isVerified) {
    work.warn(`${loop.branch} has moved since it was verified, so it goes back to the Coder.`);
    return { outcome: "moved" };
  }
  const seen = rounds.findLast(({ round }) => round < rung)?.commit;
  const changes = seen ? `To see what has changed since your last review: \`git diff ${seen} ${commit}\`` : "";
  const toTests = await work.step({ id: "test-changes", title: "", result: z.array(z.string()) }, async () => {
    const found = await testChanges(context, `refs/heads/${loop.branch}`);
    if (found.length > 0) work.warn(`The branch changes its own checks: ${some(found, 3)}`);
    return found;
  });
  return review(context, "Code-Reviewer", blocks(changes, noticeForReviewer(toTests)));
}
