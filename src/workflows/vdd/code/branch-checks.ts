/** Checks what the Coder's turns did to the branches. */
import * as z from "zod/mini";
import { some } from "../../../system/wording.ts";
import { forkOf, tipOf, uncommitted } from "../checkout.ts";
import type { Context } from "../context.ts";
import { ticketsFingerprint } from "../files/tickets.ts";
import type { FailedCheck } from "../roles/run-role.ts";
import { verify } from "./verify.ts";

const BranchSnapshot = z.object({ base: z.string(), fork: z.string(), tickets: z.string() });
type BranchSnapshot = z.infer<typeof BranchSnapshot>;

async function snapshotOf(context: Context): Promise<BranchSnapshot> {
  const { work, loop, tracker } = context;
  const fork = await forkOf(context);
  return { base: (await tipOf(work.git, loop.base)) ?? "", fork: fork ?? "", tickets: ticketsFingerprint(tracker) };
}

/**
 * The user may move the base from another checkout at any time. This checkout's reflog shows whether the Coder did it.
 */
async function changesOutsideScope(context: Context, before: BranchSnapshot): Promise<string[]> {
  const { git } = context.work;
  const { base } = context.loop;
  const after = await snapshotOf(context);
  const visited =
    after.base === before.base ? [] : ((await git.ask(["reflog", "--format=%H", "HEAD", "--"]))?.split("\n") ?? []);
  const [was, is] = [before, after].map(({ fork }) => fork.slice(0, 7) || "nothing");
  return [
    ...(visited.includes(after.base) ? [`committed to ${base}, which was at ${before.base.slice(0, 7)}`] : []),
    ...(after.fork === before.fork ? [] : [`moved the merge base with ${base} from ${was} to ${is}`]),
    ...(after.tickets === before.tickets ? [] : ["changed a Ticket, beyond ticking its boxes"]),
  ];
}

export async function watchCoder(context: Context, turn: number): Promise<() => Promise<string[]>> {
  const { work } = context;
  const before = await work.step({ id: `before-${turn}`, title: "", result: BranchSnapshot }, () =>
    snapshotOf(context),
  );
  return () =>
    work.step({ id: `after-${turn}`, title: "", result: z.array(z.string()) }, () =>
      changesOutsideScope(context, before),
    );
}

/**
 * Returns why the feature branch is not ready for review. If it returns nothing, the branch's tip has been verified.
 */
export async function checkBranch(context: Context, id: string): Promise<FailedCheck | undefined> {
  const { git } = context.work;
  const { base, branch } = context.loop;
  const dirty = await uncommitted(git);
  if (dirty.length > 0)
    return { kind: "claim", text: `The checkout has changes that are not committed: ${some(dirty, 10)}.` };
  if (!(await git.run(["diff", "--name-only", `refs/heads/${base}...refs/heads/${branch}`, "--"])))
    return { kind: "claim", text: `No work is committed on ${branch}: it changes nothing against ${base}.` };
  const tip = await tipOf(git, branch);
  const failure = await verify(context, id);
  if (failure) return { kind: "verify", text: failure };
  const left = await uncommitted(git);
  if (left.length > 0)
    return {
      kind: "verify",
      text: `The verify command changes files: ${some(left, 10)}. Commit them, or have git ignore them.`,
    };
  return tip === (await tipOf(git, branch))
    ? undefined
    : { kind: "verify", text: `${branch} moved while it was being verified.` };
}
