/** The round that the Coder gets when the base has moved, and the signed-off branch no longer fits it. */
import * as z from "zod/mini";
import { asData } from "../../../agents/prompt.ts";
import type { Work } from "../../../engine/index.ts";
import { some } from "../../../system/wording.ts";
import type { Context } from "../context.ts";
import type { FailedCheck } from "../roles/run-role.ts";

const Conflict = z.object({
  /** The round that has to settle it. */
  round: z.int(),
  /** The commit of the base that was merged. */
  base: z.string(),
  /** The files that git could not merge. */
  files: z.array(z.string()),
  /** With no such files: why the merged branch failed its checks. */
  failure: z.optional(z.string()),
});
type Conflict = z.infer<typeof Conflict>;

export function recordConflict(work: Work, conflict: Conflict | undefined): void {
  work.in("code").setOutputs({ conflict });
}

export function conflictFor(work: Work, round: number): Conflict | undefined {
  const { conflict } = work.outputs(z.object({ conflict: z.optional(Conflict) }));
  return conflict?.round === round ? conflict : undefined;
}

export function conflictMessage({ loop }: Context, { files, failure }: Conflict): string {
  const merged = `The code was signed off. Then \`${loop.base}\` moved, and Gatewright merged it into the branch.`;
  const account = "Keep what both sides meant to do, and say in `FIXES.md` what you changed and why.";
  if (failure) return `${merged} The result does not pass. ${failure}\n\nFix that in a new commit. ${account}`;
  return [
    `${merged} These files conflict, and the merge commit has them as git left them:`,
    asData("git", files.join("\n")),
    "A file with no conflict markers is binary, or was deleted or renamed on one side. The branch's side is `HEAD^1`, and the base's is `HEAD^2`.",
    `Resolve each. This once, amend the merge commit (\`git commit --amend --no-edit\`), so that no commit keeps the markers. ${account}`,
  ].join("\n\n");
}

/** The verify command may not read every file, so it cannot be relied on to find a marker. */
export async function checkResolved({ work }: Context, { base, files }: Conflict): Promise<FailedCheck | undefined> {
  if (files.length === 0) return undefined;
  const paths = files.map((file) => `:(top,literal)${file}`);
  const found = await work.git.ask(["grep", "-lzE", `^(<{7,} HEAD|>{7,} ${base})`, "--", ...paths]);
  const marked = found?.split("\0").filter(Boolean);
  return marked && { kind: "claim", text: `There are still conflict markers in ${some(marked, 10)}.` };
}
