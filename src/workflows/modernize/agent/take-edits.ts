import * as z from "zod/mini";
import { BuildError } from "../../../jvm/build/failure.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { type PhaseContext, runnerFor } from "../setup/phase-context.ts";

/** The tree of a person's or an agent's edits, after the project's own formatter. */
export function formatEdits(
  phase: PhaseContext,
  modules: readonly Module[],
  step: { id: string; title: string },
  edited: string,
): Promise<string> {
  const { work, worktree } = phase;
  return work.step({ ...step, result: z.string() }, async (progress) => {
    await worktree.checkout(edited);
    // Code that does not parse fails the formatter, and the build then says where.
    await runnerFor(phase, work.dir, progress)
      .format(modules)
      .catch((error: unknown) => {
        if (!(error instanceof BuildError)) throw error;
      });
    return worktree.snapshot([]);
  });
}

/** What a turn left in the worktree, formatted. It is saved as it is, since the checks may yet refuse it. */
export async function takeEdits(
  phase: PhaseContext,
  modules: readonly Module[],
  turnId: string,
  before: string,
): Promise<string> {
  const { work, worktree } = phase;
  const edited = await work.step({ id: `${turnId}-edits`, title: "", result: z.string() }, async () => {
    const tree = await worktree.snapshot();
    if (tree !== before) await worktree.keep(tree, `${work.state.entry}-${turnId}`);
    return tree;
  });
  return edited === before ? before : formatEdits(phase, modules, { id: `${turnId}-format`, title: "" }, edited);
}
