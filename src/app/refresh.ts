/** A refresh is a run of `modernize`, and then one of `pr`. */
import { findRuns, type Run, runOf, type SettingInput, statusOf } from "../engine/index.ts";
import { Git } from "../system/git.ts";
import { lastRunOf } from "../workflows/modernize/refresh/last-run.ts";
import { prepareRefresh, type RefreshPlan } from "../workflows/modernize/refresh/prepare-refresh.ts";
import { SETTINGS as PR_SETTINGS } from "../workflows/pr/settings.ts";
import { FLEET_WORKFLOWS, modernize } from "./workflows.ts";

interface Refresh extends Pick<RefreshPlan, "branch" | "done" | "notes"> {
  upgrade: { run: Run; input: SettingInput };
  /** Gives the pull request's run, if one is due now that the upgrade's run has stopped. */
  pullRequest(): Promise<{ run: Run; input: SettingInput } | undefined>;
}

function flagsWhere({ flags }: SettingInput, fits: (key: string) => boolean): SettingInput["flags"] {
  return Object.fromEntries(Object.entries(flags).filter(([key]) => fits(key)));
}

export async function planRefresh(dir: string, given: SettingInput): Promise<Refresh> {
  const run = findRuns([modernize], dir)[0] ?? runOf(modernize, dir);
  const own = { ...given, flags: flagsWhere(given, (key) => !key.startsWith("PR_")) };
  const wantedBase = given.flags.PR_BASE?.value ?? (given.env.PR_BASE || undefined);
  const { input, base, publishes, ...plan } = await prepareRefresh(run, own, wantedBase);
  return {
    ...plan,
    upgrade: { run, input },
    async pullRequest() {
      if (!publishes || statusOf(run).next.action !== "DONE") return undefined;
      const { commit } = lastRunOf(run);
      if (!commit || (await new Git(run.projectDir).contains(`refs/heads/${base}`, commit))) return undefined;
      const flags = {
        ...flagsWhere(input, (key) => key in PR_SETTINGS),
        ...flagsWhere(given, (key) => key.startsWith("PR_")),
        PR_BASE: { flag: "--base", value: base },
      };
      return { run: runOf(FLEET_WORKFLOWS.pullRequest, run.projectDir), input: { ...input, flags } };
    },
  };
}
