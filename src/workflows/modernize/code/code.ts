/** The Code phase makes one verified commit per change, on a branch of its own. */

import { join } from "node:path";
import * as z from "zod/mini";
import { Suspension, spendingOf, type Work, WorkError, type WorkResult } from "../../../engine/index.ts";
import { assessed } from "../../../jvm/assessed.ts";
import type { BuildTool } from "../../../jvm/build/build-tool.ts";
import { Releases } from "../../../jvm/build/module.ts";
import { checkJdk } from "../../../jvm/jdk.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { messageOf } from "../../../system/errors.ts";
import { roleFor } from "../agent/roles.ts";
import { DetermineOutputs } from "../determine/targets.ts";
import { openPhase, readFacts } from "../discover/facts.ts";
import { behaviourReport } from "../reports/behaviour.ts";
import { buildReport } from "../reports/build.ts";
import { changeLog } from "../reports/change-log.ts";
import { dependencyReport } from "../reports/dependencies.ts";
import { summaryReport } from "../reports/summary.ts";
import { settingsOf } from "../settings.ts";
import { locateJdks, targetJdk } from "../setup/jdks.ts";
import { RELEASES_TASK } from "../tasks/inventory.ts";
import { readTask } from "../tasks/task.ts";
import { scanPackages, vulnerabilityCount } from "../tasks/vulnerabilities.ts";
import { lineCoverageOf } from "../test/score.ts";
import { testedStart } from "../test/tested-commit.ts";
import type { Build } from "../verify/build.ts";
import { passed } from "../verify/compare-tests.ts";
import { type CheckedBuild, flakyTests, Verifier } from "../verify/verify.ts";
import { type Coding, RedBuild } from "./coding.ts";
import { confirmedModules, coverageFault } from "./final-checks.ts";
import { Found, migrateStage, readMigration } from "./migrate-stage.ts";
import { readRepairs } from "./repair.ts";
import { repairMajors } from "./worklist/major-bumps.ts";
import { ensureWorklist, workThrough } from "./worklist/work-through.ts";
import { readWorklist } from "./worklist/worklist.ts";

const Progress = z.object({
  recipes_applied: z._default(z.boolean(), false),
  migrated: z._default(z.boolean(), false),
});

/** Checks what the phase needs, and reports all problems at once, before it changes anything. */
async function preflight(work: Work, tools: readonly BuildTool[]): Promise<Coding> {
  const facts = readFacts(work, tools);
  const { target_java: java, target_spring_boot: boot } = work.in("determine").outputs(DetermineOutputs);
  const start = testedStart(work, facts);
  const problems: string[] = [];
  const jdk = await locateJdks(settingsOf(work), work.project.dir)
    .then((jdks) => targetJdk(jdks, java))
    .catch((error: unknown) => void problems.push(messageOf(error)));
  if (!(await checkJdk(facts.jdk.home)))
    problems.push(`The JDK that built the project, ${facts.jdk.home}, is gone. Put it back.`);
  if (!(await work.git.resolve(`${start.commit}^{commit}`)))
    problems.push(`The commit ${start.commit} that the run started from is gone.`);
  if (!jdk || problems.length > 0) throw new Error(problems.join("\n"));

  const branch = `modernization/coding-agent-${work.state.run_id}`;
  const phase = { ...(await openPhase(work, facts, { commit: start.commit, branch })), jdk };
  work.setOutputs({ branch });
  const verifier = new Verifier(phase, { ...facts.baseline, modules: facts.modules, build: start.build });
  return { ...phase, facts, target: { java, boot, jdk }, branch, start, verifier, repairer: roleFor(work, "Repairer") };
}

async function endCoverage({ verifier, start }: Coding, final: CheckedBuild): Promise<Build["coverage"]> {
  if (final.build.coverage.value || !start.build.coverage.value) return final.build.coverage;
  return (await verifier.verify(final.build.tree, "measured", "Measure coverage")).build.coverage;
}

/** Writes the reports that exist whether the phase succeeds or fails. */
function writeReports(coding: Coding, checked: CheckedBuild, fault: string | undefined): void {
  const { work, facts, start } = coding;
  const migration = readMigration(coding);
  writeAtomic(
    join(work.dir, "build-report.md"),
    buildReport(checked, fault, facts.modules, flakyTests(work), migration.findings),
  );
  writeAtomic(join(work.dir, "change-log.md"), changeLog(migration, readWorklist(work.dir) ?? [], readRepairs(coding)));
  writeAtomic(
    join(work.dir, "behaviour-report.md"),
    behaviourReport(start.build.behaviour, checked.behaviour, migration),
  );
}

/** Stage E: the final build, the last checks and the reports. */
async function finish(coding: Coding): Promise<WorkResult<"build green">> {
  const { work, worktree, facts, start, branch, target } = coding;
  const checked = await coding.verifier.verify(await worktree.treeOf("HEAD"), "final", "Final build");
  if (checked.red) throw new RedBuild(checked, checked.red);
  const coverage = await endCoverage(coding, checked);
  const fault = coverageFault(start.build.coverage, coverage);
  if (fault) throw new RedBuild(checked, fault);
  const modules = await confirmedModules(coding, checked);
  const scan = await scanPackages(
    work,
    modules.flatMap(({ resolved }) => resolved),
    modules,
  );
  await worktree.checkout("HEAD");

  const [migration, worklist] = [readMigration(coding), readWorklist(work.dir) ?? []];
  const releases = readTask(work, RELEASES_TASK, assessed(Releases));
  const commits = await worktree.git.list([
    "log",
    "-z",
    "--reverse",
    "--abbrev=7",
    "--format=%h %s",
    `${facts.commit}..HEAD`,
  ]);
  const report = join(work.runFolder, "modernization-summary-report.md");
  writeReports(coding, checked, undefined);
  writeAtomic(join(work.dir, "dependency-report.md"), dependencyReport({ tool: coding.tool, modules, releases, scan }));
  writeAtomic(
    report,
    summaryReport({
      facts,
      start: start.build,
      target,
      branch,
      commits,
      checked,
      coverage,
      modules,
      scan,
      migration,
      worklist,
      flaky: flakyTests(work),
      repairs: readRepairs(coding),
      spending: work.invocations().length > 0 ? spendingOf(work.invocations()) : undefined,
    }),
  );
  work.setOutputs({
    commit: await worktree.head(),
    tests_passed: checked.build.tests.filter(passed).length,
    vulnerabilities: vulnerabilityCount(scan),
    line_coverage: lineCoverageOf(coverage.value ?? []).lineCoverage,
  });
  return { outcome: "build green", report };
}

function reportRedBuild(coding: Coding, { checked, message }: RedBuild): Error {
  const { work, worktree, branch } = coding;
  writeReports(coding, checked, message);
  const report = join(work.dir, checked.red && checked.behaviour ? "behaviour-report.md" : "build-report.md");
  return new WorkError(
    [
      message,
      `Every remaining error: ${report}`,
      `Log: ${join(work.runFolder, checked.build.log)}`,
      `The work so far is on the branch ${branch}. Fix it in ${worktree.projectDir} and retry, which keeps your edits.`,
    ].join("\n"),
    message,
  );
}

export async function code(work: Work, tools: readonly BuildTool[]): Promise<WorkResult<"build green">> {
  const coding = await preflight(work, tools);
  const { worktree } = coding;
  // Edits that are in the worktree when this state is entered are a person's, and are kept.
  // Uncommitted edits that appear later are our own unfinished work.
  const found = await work.step({ id: "found", title: "", result: Found }, async () => ({
    head: await worktree.head(),
    tree: await worktree.snapshot(),
    ...work.outputs(Progress),
  }));
  try {
    const checked = await migrateStage(coding, found);
    const modules = await confirmedModules(coding, checked);
    const worklist = await workThrough(coding, await ensureWorklist(coding, checked.build.tree, modules));
    if (coding.repairer) await repairMajors(coding, coding.repairer, worklist);
    return await finish(coding);
  } catch (error) {
    if (work.supervisor.signal.aborted || error instanceof Suspension) throw error;
    await worktree.checkout((await worktree.head()) === found.head ? found.tree : "HEAD");
    throw error instanceof RedBuild ? reportRedBuild(coding, error) : error;
  }
}
