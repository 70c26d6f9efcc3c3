/** The runs of a folder that has several, a line for each. */
import { basename } from "node:path";
import { type Run, type Status, statusOf } from "../engine/index.ts";
import { printable, type Terminal } from "./screen.ts";

function standingOf({ next, driver_pid }: Status): string {
  switch (next.action) {
    case "RUN_AGENT":
      return driver_pid === null ? "paused" : "working";
    case "AWAIT_APPROVAL":
      return "waits for an approval";
    case "AWAIT_ANSWER":
      return "waits for an answer";
    case "AWAIT_MITIGATION":
      return "failed, and waits for retry or abort";
    case "DONE":
      return next.outcome;
  }
}

export function runList(runs: readonly Run[], { paint }: Terminal): string {
  const rows = runs.map((run) => {
    const status = statusOf(run);
    const name = run.workflow.label?.(run.folder) ?? basename(run.projectDir);
    return [printable(name), status.workflow, status.run_id, status.current_state, standingOf(status)];
  });
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))))
    .map(([name = "", ...rest]) => `  ${paint("bold", name)}  ${rest.join("  ")}`.trimEnd())
    .join("\n");
}
