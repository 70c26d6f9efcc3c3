/** Charts of a loop's reviews. They use only the stored counts, and never read a review's text. */
import type { Display, RunRecord } from "../../engine/index.ts";
import type { Chart } from "../../system/chart.ts";
import { Setup } from "./context.ts";
import { SEVERITIES } from "./files/finding-words.ts";
import { ReviewHistory } from "./review-history.ts";

const TONES = { blocker: "bad", major: "warning", minor: "note" } as const;

function findings(record: RunRecord, loop: "plan" | "code"): Chart[] {
  const rows = record.outputs(loop, ReviewHistory).rounds.map((review) => ({
    label: `Round ${review.round}${review.signed_off ? ", signed off" : ""}`,
    values: SEVERITIES.map((severity) => review[severity]),
  }));
  const series = SEVERITIES.map((name) => ({ name, tone: TONES[name] }));
  return rows.length === 0
    ? []
    : [{ kind: "bars", title: `Open findings of the ${loop}`, note: "By severity, after each review.", series, rows }];
}

export const DISPLAY: Display = {
  charts: (record) => [...findings(record, "plan"), ...findings(record, "code")],
  changes(record) {
    const { loop } = record.outputs("setup", Setup);
    const { commit, fork } = record.outputs("code", ReviewHistory);
    return loop && commit ? { base: fork ?? `refs/heads/${loop.base}`, head: commit } : undefined;
  },
};
