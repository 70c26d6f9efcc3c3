/** What the plan loop and the code loop have in common. */
import { join } from "node:path";
import * as z from "zod/mini";
import type { WorkResult } from "../../engine/index.ts";
import type { Context } from "./context.ts";
import { trackerOf } from "./files/places.ts";
import { countsPhrase, tally } from "./files/tally.ts";
import { readLines } from "./files/text.ts";
import { ledgerOf, reasonToPause, record, recordReview } from "./ledger.ts";
import { converse } from "./roles/converse.ts";
import { doorbellLine, fileOf } from "./roles/doorbell.ts";

const GO_ON = "go on";

/** Asks a person when the loop may not be ending. With no default, `--yes` does not answer. */
export function goesOn({ work, loop, settings }: Context, name: "plan" | "code"): boolean {
  const ledger = ledgerOf(work);
  const reason = reasonToPause(ledger, settings.VDD_MAX_ROUNDS, loop.minors);
  const last = ledger.rounds.at(-1);
  if (!reason || !last) return true;
  const file = trackerOf(loop.slug) + fileOf(name === "plan" ? "Plan-Reviewer" : "Code-Reviewer", loop.slug);
  const text = `The ${name} loop ${reason}. ${file} has ${countsPhrase(last)} open. Go on, or stop?`;
  if (work.ask({ id: "rounds", topic: "rounds", text, choices: [GO_ON, "stop"] }) !== GO_ON) return false;
  record(work, { extended: last.round });
  return true;
}

/** One round of review. `changes` says where to see what has changed since the last. */
export async function review(
  context: Context,
  name: "Plan-Reviewer" | "Code-Reviewer",
  changes: string,
): Promise<WorkResult<"signed off" | "findings open">> {
  const { work, loop, tracker } = context;
  const { rung: round, commit } = ledgerOf(work);
  const author = name === "Plan-Reviewer" ? "Planner" : "Coder";
  const file = fileOf(name, loop.slug);
  const message = `${doorbellLine({ role: author, round, isSignedOff: false }, loop.slug)}\n\n${changes}`.trim();
  const { isSignedOff } = await converse(context, {
    name,
    round,
    message,
    scope: { writes: [trackerOf(loop.slug) + file] },
  });
  await work.step({ id: "record", title: "", result: z.null() }, async () => {
    const counts = tally(readLines(join(tracker, file)) ?? []);
    const doorbell = doorbellLine({ role: name, round, isSignedOff, counts }, loop.slug);
    recordReview(work, { round, ...counts, signed_off: isSignedOff, commit }, doorbell);
    await work.tell("doorbell", doorbell);
    return null;
  });
  return { outcome: isSignedOff ? "signed off" : "findings open" };
}
