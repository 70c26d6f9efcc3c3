/** The checked rounds of the plan loop or the code loop. They are stored as the outputs of that phase. */
import * as z from "zod/mini";
import type { Work } from "../../engine/index.ts";
import { blockingCount, Counts } from "./files/findings.ts";
import type { Loop } from "./files/loop-file.ts";

export const Review = z.extend(Counts, {
  round: z.int(),
  signed_off: z.boolean(),
  /** The commit that the Code-Reviewer saw. Absent for a review that was written before this run. */
  commit: z.optional(z.string()),
});
export type Review = z.infer<typeof Review>;

export const ReviewHistory = z.object({
  rounds: z._default(z.array(Review), []),
  /** The last round in which the Planner or the Coder rang, and the commit that was verified for it. */
  rung: z._default(z.int(), 0),
  commit: z.optional(z.string()),
  /** Where that commit branched from the base. git can no longer tell once the branch is merged. */
  fork: z.optional(z.string()),
  /** The reviewer's last Doorbell, as it is passed on. */
  doorbell: z.optional(z.string()),
  /** The round after which a person last let the loop go on. */
  extended: z._default(z.int(), 0),
});
export type ReviewHistory = z.infer<typeof ReviewHistory>;

export function historyOf(work: Work): ReviewHistory {
  return work.outputs(ReviewHistory);
}

export function record(work: Work, changes: Partial<ReviewHistory>): void {
  work.setOutputs(changes);
}

export function recordReview(work: Work, review: Review, doorbell: string): void {
  record(work, { rounds: [...historyOf(work).rounds.filter(({ round }) => round < review.round), review], doorbell });
}

/** The round that the Planner or the Coder works on next. */
export function nextRound({ rounds }: ReviewHistory): number {
  return (rounds.at(-1)?.round ?? 0) + 1;
}

const STALLED_ROUNDS = 3;

/**
 * The reason to ask a person whether the loop should continue, if there is one. Rounds are counted from their last
 * answer, or from the last sign-off.
 */
export function reasonToPause(
  { rounds, extended }: ReviewHistory,
  cap: number,
  minors: Loop["minors"],
): string | undefined {
  const since = Math.max(extended, rounds.findLast(({ signed_off }) => signed_off)?.round ?? 0);
  const recent = rounds.filter(({ round }) => round > since);
  const last = recent.at(-1);
  if (last && last.round - since >= cap) return `has had ${last.round} rounds without a sign-off`;
  const open = recent.slice(-STALLED_ROUNDS).map((review) => blockingCount(review, minors));
  const isStalled = open.length === STALLED_ROUNDS && Math.min(...open) === open[0];
  return isStalled ? `is making no progress: the open findings of its last rounds were ${open.join(", ")}` : undefined;
}
