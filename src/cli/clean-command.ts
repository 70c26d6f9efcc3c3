import { WORKFLOWS } from "../app/workflows.ts";
import { findRuns, loadDriver, statusOf } from "../engine/index.ts";
import { count } from "../system/wording.ts";
import { eventLine } from "./event-lines.ts";
import type { Invocation } from "./invocation.ts";

export async function cleanCommand(invocation: Invocation): Promise<void> {
  const { cleanRun } = await loadDriver();
  const { screen, options, dir } = invocation;
  const runs = options.run === undefined ? findRuns(WORKFLOWS, dir) : [invocation.run];
  const unfinished = runs.map(statusOf).filter(({ next }) => next.action !== "DONE");
  const removed: string[] = [];
  for (const run of runs) {
    removed.push(...(await cleanRun(run, (event) => screen.print(eventLine({ at: "", ...event }, screen) ?? ""))));
  }
  invocation.output({ removed }, () =>
    [
      removed.length === 0
        ? "There is no worktree to remove."
        : `Removed ${count(removed.length, "worktree")}. Branches and reports are kept.`,
      ...unfinished.map(
        ({ run_id }) =>
          `The run ${run_id} is unfinished, and was left alone. To end it: ${invocation.commandOn(run_id, "abort")}`,
      ),
    ].join("\n"),
  );
}
