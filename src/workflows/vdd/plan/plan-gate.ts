/** `--approve-plan`: the signed-off plan, shown to a person. None of it reaches a prompt. */
import { join } from "node:path";
import type { WorkResult } from "../../../engine/index.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { bullets, mono, plain, report } from "../../../system/markdown.ts";
import { count } from "../../../system/wording.ts";
import type { Context } from "../context.ts";
import { SPEC, trackerOf } from "../files/paths.ts";
import { readLines, withoutMarkup } from "../files/text.ts";
import { ticketsIn } from "../files/tickets.ts";
import { historyOf, type Review } from "../review-history.ts";

interface PlanFile {
  path: string;
  lines: string[];
}

function planReport(slug: string, signOff: Review | undefined, spec: PlanFile, tickets: readonly PlanFile[]): string {
  const titleOf = ({ lines }: PlanFile): string => plain(withoutMarkup(lines.find((line) => line.trim()) ?? ""));
  return report(
    `The plan for ${slug}`,
    signOff && `**Signed off in round ${signOff.round}**, with ${count(signOff.minor, "minor finding")} open.`,
    `The Spec is ${mono(spec.path)}, and it is split into ${count(tickets.length, "Ticket")}:`,
    bullets(tickets.map(titleOf)),
    "Approving starts the Coder. Rejecting sends your reason to the Planner.",
    ...[spec, ...tickets].map(({ path, lines }) => `## ${mono(path)}\n\n${lines.join("\n").trim()}`),
  );
}

export async function planGate({
  work,
  loop,
  tracker,
  settings,
}: Context): Promise<WorkResult<"go on" | "approval wanted">> {
  if (settings.VDD_APPROVE_PLAN === "no") return { outcome: "go on" };
  const read = (name: string): PlanFile => ({
    path: trackerOf(loop.slug) + name,
    lines: readLines(join(tracker, name)) ?? [],
  });
  const path = join(work.dir, "plan-report.md");
  writeAtomic(path, planReport(loop.slug, historyOf(work).rounds.at(-1), read(SPEC), ticketsIn(tracker).map(read)));
  return {
    outcome: "approval wanted",
    report: path,
    review: { tree: await work.git.run(["rev-parse", "HEAD^{tree}"]) },
  };
}
