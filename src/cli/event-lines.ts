import { DECIDED, describeSpending, type RunEvent, spendingOf } from "../engine/index.ts";
import { duration, typed } from "../system/wording.ts";
import { clip, printable, type Terminal } from "./screen.ts";

function stepLine(
  { title, status, seconds, note = "", problem }: Extract<RunEvent, { type: "step-ended" }>,
  { paint, width }: Terminal,
): string {
  const mark = status === "failed" ? paint("red", "✗") : problem ? paint("yellow", "!") : paint("green", "✓");
  const time = status === "reused" ? "reused" : seconds >= 1 ? duration(seconds) : "";
  const detail = printable(note).replace(/\s+/g, " ");
  const head = `  ${mark} ${printable(title)}`;
  const tail = time && `  ${paint("dim", time)}`;
  if (!detail) return head + tail;
  const fits = title.length + detail.length + time.length + 8 <= width;
  return fits ? `${head}: ${detail}${tail}` : `${head}${tail}\n    ${paint("dim", clip(detail, width - 5))}`;
}

/** The line that is printed for an event while a run is driven. Some events have none. */
export function eventLine(event: RunEvent, terminal: Terminal): string | undefined {
  const { paint } = terminal;
  switch (event.type) {
    case "run-started":
      return `${paint("bold", `gatewright ${event.workflow}`)} ${paint("dim", `run ${event.run_id}`)}`;
    case "step-ended":
      return stepLine(event, terminal);
    case "notice":
      return `  ${printable(event.message)}`;
    case "warning":
      return `  ${paint("yellow", "!")} ${printable(event.message)}`;
    case "work-saved":
      return `  ${paint("yellow", "!")} Saved edits from ${printable(event.folder)}. To get them back: git restore --source ${typed(event.ref)} -- PATH`;
    case "decided": {
      const who = event.automatic ? "by --yes" : `by ${printable(event.by)}`;
      return `  ${paint("cyan", "→")} ${DECIDED[event.verdict]} ${who}${event.text ? `: ${printable(event.text)}` : ""}`;
    }
    case "setting-amended":
      return `  ${paint("cyan", "→")} ${event.key} was amended`;
    default:
      return undefined;
  }
}

/** The line that `log` prints. It covers more events, because `log` has no headings or gate screens. */
export function logLine(event: RunEvent, terminal: Terminal): string | undefined {
  switch (event.type) {
    case "state-entered":
      return event.from === event.state && event.on === "start" ? undefined : terminal.paint("bold", event.state);
    case "step-started":
      return terminal.paint("dim", `  … ${printable(event.title)}`);
    case "work-failed":
      return `  ${terminal.paint("red", "✗")} ${printable(event.error)}`;
    case "gate-opened":
      return `  Waiting at the gate ${event.gate}`;
    case "turn-ended":
      return terminal.paint(
        "dim",
        `  ${event.role}: ${event.ending}, ${describeSpending(spendingOf([event]))}. See ${event.folder}`,
      );
    case "told":
      return `  ${terminal.paint("cyan", "→")} Message from ${printable(event.by)}: ${printable(event.text)}`;
    case "paused":
      return "  Paused";
    case "run-ended":
      return `  The run has ended: ${event.outcome}`;
    default:
      return eventLine(event, terminal);
  }
}
