import { DEFAULT_WORKFLOW, workflowNamed } from "../app/workflows.ts";
import { describeSpending, drawTable, type Status, statusOf } from "../engine/index.ts";
import { duration } from "../system/wording.ts";
import type { Invocation } from "./invocation.ts";
import { printable } from "./screen.ts";
import { commandsFor, subjectOf } from "./stop-screen.ts";

async function describeStatus(invocation: Invocation, status: Status): Promise<string> {
  const { screen } = invocation;
  const { next, run_id, driver_pid, steps } = status;
  if (next.action !== "RUN_AGENT") return `${await subjectOf(next, screen)}\n\n${commandsFor(status, invocation)}`;
  const titles = steps.map(({ title }) => printable(title)).join(", ");
  if (driver_pid === null) return `  Paused${titles && ` in: ${titles}`}\n\n${commandsFor(status, invocation)}`;
  const elapsed = steps[0] ? ` (${duration((Date.now() - Date.parse(steps[0].started_at)) / 1000)})` : "";
  return `  Process ${driver_pid} is working${titles && `: ${titles}`}${elapsed}\n\n  ${screen.paint("cyan", invocation.commandOn(run_id, "log --follow"))}`;
}

export async function statusCommand(invocation: Invocation): Promise<void> {
  const status = statusOf(invocation.run);
  const { paint } = invocation.screen;
  const head = `${paint("bold", status.current_state)}  ${paint("dim", `${status.workflow} run ${status.run_id}`)}`;
  const spent = status.spending.roles.length > 0 ? `\n${paint("dim", describeSpending(status.spending))}` : "";
  await invocation.outputAsync(status, async () => `${head}${spent}\n\n${await describeStatus(invocation, status)}`);
}

export function nextCommand(invocation: Invocation): void {
  const { next } = statusOf(invocation.run);
  const { action, ...fields } = next;
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined
      ? []
      : [
          `${key}: ${printable(typeof value === "object" && !Array.isArray(value) ? JSON.stringify(value) : String(value))}`,
        ],
  );
  invocation.output(next, () => [action, ...lines].join("\n"));
}

export function graphCommand(invocation: Invocation, name: string | undefined): void {
  const workflow = invocation.options.run ? invocation.run.workflow : workflowNamed(name ?? DEFAULT_WORKFLOW.name);
  const mermaid = drawTable(workflow.table);
  invocation.output({ workflow: workflow.name, mermaid }, () => mermaid);
}
