/** An agent's sandbox has no network, so everything that running the tests needs is downloaded before its turn. */

import { join } from "node:path";
import * as z from "zod/mini";
import type { Module } from "../../../jvm/build/module.ts";
import { type PhaseContext, runnerFor } from "../setup/phase-context.ts";
import type { Build } from "../verify/build.ts";

/** Does nothing after a green build that ran tests, since that build has already downloaded everything. */
export async function fetchForOffline(phase: PhaseContext, build: Build, modules: readonly Module[]): Promise<void> {
  if (!build.failure && build.tests.length > 0) return;
  const { work, worktree } = phase;
  const step = {
    id: `offline-${build.tree.slice(0, 12)}`,
    title: "Fetch what an offline build needs",
    result: z.null(),
  };
  await work.step(step, async (progress) => {
    const dir = join(work.dir, "offline");
    await worktree.checkout(build.tree);
    await runnerFor(phase, dir, progress).prepareOffline(modules, dir);
    return null;
  });
}
