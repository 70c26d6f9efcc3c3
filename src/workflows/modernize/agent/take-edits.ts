import * as z from "zod/mini";
import { BuildError } from "../../../jvm/build/failure.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { type PhaseContext, runnerFor } from "../setup/phase-context.ts";

/** Runs the project's own formatter on a person's or an agent's edits, and returns the resulting tree. */
export function formatEdits(
  phase: PhaseContext,
  modules: readonly Module[],
  step: { id: string; title: string },
  edited: string,
): Promise<string> {
  const { work, worktree } = phase;
  return work.step({ ...step, result: z.string() }, async (progress) => {
    await worktree.checkout(edited);
    // The formatter fails on code that does not parse. Ignore that here: the build reports the error with its place.
    await runnerFor(phase, work.dir, progress)
      .format(modules)
      .catch((error: unknown) => {
        if (!(error instanceof BuildError)) throw error;
      });
    return worktree.snapshot([]);
  });
}

/**
 * Formats the edits that a turn left in the worktree. They are also saved unchanged, since the checks may still refuse
 * them.
 */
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
