import { join } from "node:path";
import { spendingByRole, spendingOf, type WorkResult } from "../../../engine/index.ts";
import { Delivery, draftLeft } from "../../../pull-request/index.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import type { Context } from "../context.ts";
import { historyOf } from "../review-history.ts";
import { summaryReport } from "./summary-report.ts";

export async function closing({ work, loop }: Context): Promise<WorkResult<"finished" | "aborted">> {
  const code = historyOf(work.in("code")).rounds;
  const isSignedOff = code.at(-1)?.signed_off ?? false;
  const invocations = work.invocations();
  const report = join(work.runFolder, "summary.md");
  writeAtomic(
    report,
    summaryReport({
      loop,
      commits: Number(
        (await work.git.ask(["rev-list", "--count", `refs/heads/${loop.base}..refs/heads/${loop.branch}`])) ?? 0,
      ),
      plan: historyOf(work.in("plan")).rounds,
      code,
      roles: spendingByRole(invocations),
      total: spendingOf(invocations),
      delivery: isSignedOff ? work.outputs(Delivery) : undefined,
    }),
  );
  return isSignedOff ? { outcome: "finished", report, draft: draftLeft(work) } : { outcome: "aborted", report };
}
