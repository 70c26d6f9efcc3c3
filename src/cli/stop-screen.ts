/** What a person sees where a run stands still: what there is to decide, and what to type. */

import { existsSync, readFileSync } from "node:fs";
import { workflowNamed } from "../app/workflows.ts";
import { answerCommandFor, type FollowUp, type Next, type Status, type Workflow } from "../engine/index.ts";
import { typed } from "../system/wording.ts";
import type { Invocation } from "./invocation.ts";
import { type Look, printable } from "./screen.ts";

/** Paths below the working folder are shown from there. */
function shorten(text: string): string {
  return process.cwd() === "/" ? text : text.replaceAll(`${process.cwd()}/`, "");
}

async function reportText(path: string, look: Look): Promise<string> {
  if (!existsSync(path)) return `  The report ${shorten(path)} is gone.`;
  // The Markdown parser takes a while to load, and most commands show no report.
  const { summarize } = await import("./report-summary.ts");
  return `${shorten(summarize(readFileSync(path, "utf8"), look))}\n\n  ${look.paint("dim", `Full report: ${shorten(path)}`)}`;
}

function draftText(path: string | undefined, look: Look): string {
  if (!path || !existsSync(path)) return "";
  const text = printable(readFileSync(path, "utf8"))
    .trimEnd()
    .replace(/^/gm, `  ${look.paint("dim", "│")} `);
  return `\n\n${text}\n\n  ${look.paint("dim", `Draft: ${shorten(path)}`)}`;
}

export async function subjectOf(next: Next, look: Look): Promise<string> {
  const indented = (text: string): string => shorten(printable(text)).replace(/^/gm, "  ");
  switch (next.action) {
    case "AWAIT_APPROVAL":
      return (await reportText(next.report, look)) + draftText(next.draft, look);
    case "AWAIT_ANSWER":
      return indented(
        [
          next.from && `The ${next.from} ${next.gate.startsWith("blocked-") ? "is blocked" : "asks"}:\n`,
          next.question,
          next.choices && `Answers: ${next.choices.join(", ")}`,
          next.keywords && `\nYour answer has to hold one of: ${next.keywords.join(", ")}`,
        ]
          .filter(Boolean)
          .join("\n"),
      );
    case "AWAIT_MITIGATION":
      return `  ${look.paint("red", look.paint("bold", `${next.failed_state} failed`))}\n\n${indented(next.error)}`;
    case "DONE":
      if (next.report) return (await reportText(next.report, look)) + draftText(next.draft, look);
      return next.outcome === "aborted"
        ? "  The run was aborted. Its branches and reports are kept."
        : "  The run has finished.";
    case "RUN_AGENT":
      return `  Work is due in ${next.state}.`;
  }
}

function suggestionsFor(next: Next, workflow: Workflow): readonly FollowUp[] {
  switch (next.action) {
    case "AWAIT_APPROVAL":
      return [
        { command: `approve --gate ${next.gate}`, purpose: "go on" },
        { command: `reject --gate ${next.gate} --reason TEXT`, purpose: "have it done again" },
        ...(next.choices ?? []).map((choice) => ({
          command: `answer --gate ${next.gate} ${typed(choice)}`,
          purpose: "do neither",
        })),
      ];
    case "AWAIT_ANSWER": {
      const own = answerCommandFor(workflow, next.details);
      if (own)
        return [{ command: `${workflow.name} ${own.command.name} ${typed(own.argument)}`, purpose: own.command.hint }];
      return next.default === undefined
        ? [{ command: `answer --gate ${next.gate} TEXT`, purpose: "your answer" }]
        : [{ command: `answer --gate ${next.gate} ${typed(next.default)}`, purpose: "or another answer" }];
    }
    case "AWAIT_MITIGATION":
      return [
        { command: `retry --gate ${next.gate}`, purpose: "once the cause is fixed" },
        { command: `abort --gate ${next.gate}`, purpose: "end the run" },
      ];
    case "DONE":
      return workflow.command.followUps[next.outcome];
    case "RUN_AGENT":
      return [{ command: "resume", purpose: "go on from here" }];
  }
}

export function commandsFor({ next, workflow, run_id }: Status, invocation: Invocation): string {
  const { paint } = invocation.screen;
  const lines = suggestionsFor(next, workflowNamed(workflow)).map(({ command, purpose }) => ({
    // A gate's id already names its run.
    text: next.action === "RUN_AGENT" ? invocation.commandOn(run_id, command) : invocation.command(command),
    purpose,
  }));
  const width = Math.max(...lines.map(({ text }) => text.length));
  return lines
    .map(({ text, purpose }) => `  ${paint("cyan", text.padEnd(width))}  ${paint("dim", `# ${purpose}`)}`)
    .join("\n");
}
