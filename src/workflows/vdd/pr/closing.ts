import { join } from "node:path";
import { spendingByRole, spendingOf, type WorkResult } from "../../../engine/index.ts";
import { Delivery, draftLeft, Offered } from "../../../pull-request/index.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { noticeForPerson, testChanges } from "../code/test-changes.ts";
import type { Context } from "../context.ts";
import { historyOf } from "../review-history.ts";
import { summaryReport } from "./summary-report.ts";

export async function closing(context: Context): Promise<WorkResult<"finished" | "aborted">> {
  const { work, loop } = context;
  const tip = `refs/heads/${loop.branch}`;
  const pushed = work.outputs(Delivery).pushed_to && work.outputs(Offered).change.commit;
  const commitsSince = async (start: string): Promise<number> =>
    Number((await work.git.ask(["rev-list", "--count", `${start}..${tip}`])) ?? 0);
  const code = historyOf(work.in("code")).rounds;
  const isSignedOff = code.at(-1)?.signed_off ?? false;
  const invocations = work.invocations();
  const report = join(work.runFolder, "summary.md");
  writeAtomic(
    report,
    summaryReport({
      loop,
      commits: await commitsSince(`refs/heads/${loop.base}`),
      unpushed: pushed ? await commitsSince(pushed) : 0,
      notice: noticeForPerson(await testChanges(context, pushed || tip)),
      plan: historyOf(work.in("plan")).rounds,
      code,
      roles: spendingByRole(invocations),
      total: spendingOf(invocations),
      delivery: isSignedOff ? work.outputs(Delivery) : undefined,
    }),
  );
  return isSignedOff ? { outcome: "finished", report, draft: draftLeft(work) } : { outcome: "aborted", report };
}
