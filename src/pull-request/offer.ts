/** Prepares the approval gate that comes before any push. */
import { join } from "node:path";
import type { Work, WorkResult } from "../engine/index.ts";
import { writeAtomic } from "../system/atomic-file.ts";
import { mono, plain, report, table } from "../system/markdown.ts";
import { count } from "../system/wording.ts";
import type { Change, Destination } from "./destination.ts";

export function draftFile(work: Work): string {
  return join(work.dir, "draft.md");
}

export interface OfferTexts {
  /** Completes the sentence "Rejecting sends your reason to …". */
  onRejection: string;
  /** What else the person has to know before they approve, in Markdown. */
  notice?: string;
}

function offerReport(change: Change, destination: Destination, { onRejection, notice }: OfferTexts): string {
  const { branch, base, commit } = change;
  const { remote, github, reason = "", unpushed } = destination;
  const target = github && [github.repository.host, github.repository.owner, github.repository.name].join("/");
  return report(
    github ? "Open this pull request?" : "Push this branch?",
    table(
      ["", ""],
      [
        ["Push", `${mono(commit.slice(0, 7))} to ${mono(branch)} on ${mono(remote)}`],
        [
          "Pull request",
          target
            ? `into ${mono(base)} of ${plain(target)}`
            : `none, since ${plain(reason)}. You can paste the draft into one yourself`,
        ],
      ],
    ),
    unpushed > 0 &&
      `**The push also publishes ${count(unpushed, "commit")} of ${mono(base)} that no remote is known to have.**`,
    notice,
    `You may edit the draft before you approve: its first line is the title. Rejecting sends your reason to ${onRejection}. Answering ${mono("finish")} ends the run with nothing pushed.`,
  );
}

/** Returns the outcome `drafted`. In the workflow's table, that outcome must lead to an approval. */
export async function offer(
  work: Work,
  change: Change,
  destination: Destination,
  texts: OfferTexts,
): Promise<WorkResult<"drafted">> {
  const path = join(work.dir, "offer.md");
  writeAtomic(path, offerReport(change, destination, texts));
  work.setOutputs({ change, destination });
  const tree = await work.git.run(["rev-parse", `${change.commit}^{tree}`]);
  const review = { tree, branch: change.branch, needsPerson: "only a person confirms a push" };
  return { outcome: "drafted", report: path, draft: draftFile(work), review };
}
