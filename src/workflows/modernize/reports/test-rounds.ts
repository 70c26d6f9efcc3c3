/** The opening of the Test phase's report, above the figures. Pure. */

import { blocks, bullets, decimal, mono, plain, section, table } from "../../../system/markdown.ts";
import { count } from "../../../system/wording.ts";
import type { Testability } from "../test/score.ts";
import type { RoundSummary } from "../test/tested-commit.ts";
import { gapsOf } from "./testability.ts";

export function shortfall(testability: Testability, worktreeDir: string, hasAgent: boolean): string {
  const gaps = gapsOf(testability)
    .slice(0, 5)
    .map(
      ({ name, missedLines, survivors }) =>
        `${mono(name)}: ${count(missedLines.length, "uncovered line")}, ${count(survivors.length, "surviving mutant")}`,
    );
  return blocks(
    hasAgent ? "The largest gaps that are left:" : "This run has no agent, so no test was written. The largest gaps:",
    bullets(gaps) || "- Nothing was measured, so every class counts as untested.",
    `Approving accepts the risk that the upgrade breaks code that no test checks. To add tests instead, write them in ${mono(worktreeDir)} and reject. Gatewright then measures and commits them.`,
    hasAgent && "Rejecting also gives the agent more rounds, with your reason.",
  );
}

export function roundsTable(rounds: readonly RoundSummary[]): string {
  return table(
    ["Round", "Score", "The agent's tests"],
    rounds.map(({ iteration, score, kept, dropped, discarded }) => [
      iteration,
      decimal(score),
      discarded ? `none kept: ${plain(discarded)}` : `${kept} kept, ${dropped.length} dropped`,
    ]),
  );
}

export function droppedTests(rounds: readonly RoundSummary[]): string {
  const lines = rounds.flatMap(({ dropped }) => dropped.map(({ test, reason }) => `${mono(test)}: ${plain(reason)}`));
  return section("Tests that were not kept", bullets(lines));
}
