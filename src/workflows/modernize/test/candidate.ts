/** Checks the tree that the Tester left: by its diff, by a whole build, and by a second run of its new tests. */

import * as z from "zod/mini";
import type { ChangedFile } from "../../../jvm/build/build-tool.ts";
import { TestCase } from "../../../jvm/results/test-reports.ts";
import { loadJavaParser } from "../../../jvm/sources/java/parser.ts";
import { count } from "../../../system/wording.ts";
import { testFoldersOf } from "../agent/briefing.ts";
import { errorsByCause } from "../agent/evidence.ts";
import { changedFiles } from "../agent/integrity/changed-files.ts";
import { testChanges, testFilesAmong } from "../agent/integrity/test-integrity.ts";
import { runBuild } from "../verify/build.ts";
import { passed } from "../verify/compare-tests.ts";
import { type CheckedBuild, Verifier } from "../verify/verify.ts";
import { idOf, isNamed, type NewTest, newTestsIn } from "./new-tests.ts";
import type { Round } from "./round.ts";

export interface Candidate {
  tree: string;
  files: ChangedFile[];
  tests: NewTest[];
  /** Whether it changed tests from earlier rounds. If so, their measurements are out of date. */
  rewrites: boolean;
  /** Absent when the diff breaks a limit, and was not built. */
  checked?: CheckedBuild;
  /** New tests that failed in any run or never ran, each with the reason. */
  failing: Map<NewTest, string>;
  /** The classes that its new tests run, if that could be measured. */
  touched?: string[] | undefined;
  /** Every reason why it cannot be committed. Empty when there is none. */
  problems: string;
}

const SecondRun = z.object({ tests: z.array(TestCase), touched: z.optional(z.array(z.string())) });

async function violations({ phase, facts }: Round, from: string, tree: string): Promise<string[]> {
  const files = await changedFiles(phase, from, tree);
  const tests = testFilesAmong(files, testFoldersOf(facts.modules));
  const { losses, expectations } = testChanges(await loadJavaParser(), tests);
  const buildFiles = files.filter(({ path }) => phase.tool.isBuildFile(path, facts.modules));
  return [...losses, ...expectations, ...buildFiles.flatMap((file) => phase.tool.changesBeyondTests(file))];
}

function runAgain(
  { phase, facts, iteration }: Round,
  tree: string,
  tests: readonly NewTest[],
): Promise<z.infer<typeof SecondRun>> {
  const id = `iterations/${iteration}/again-${tree.slice(0, 12)}`;
  return phase.work.step(
    { id, title: `Run ${count(tests.length, "new test")} again`, result: SecondRun },
    async (progress) => {
      const only = [...new Set(tests.map(({ suite }) => suite))];
      const request = {
        tree,
        only,
        modules: facts.modules,
        coverage: facts.baseline.coverage,
        recorder: { reason: "not asked for" },
      };
      const build = await runBuild(phase, { ...request, dir: `${phase.work.dir}/${id}`, logName: "again" }, progress);
      const ran = build.coverage.value?.filter(({ covered }) => covered > 0);
      return { tests: build.tests, touched: ran?.map(({ name }) => name) };
    },
  );
}

function failuresOf(tests: readonly NewTest[], cases: readonly TestCase[], what: string): [NewTest, string][] {
  return tests.flatMap((test): [NewTest, string][] => {
    // When a class's set-up fails, the class has a single result with no method name.
    const own = cases.filter(
      (each) => isNamed(test, idOf(each)) || (each.suite === test.suite && !passed(each) && !/^\w/.test(each.name)),
    );
    const bad = own.find(({ status }) => status === "failed" || status === "flaky");
    return bad ? [[test, bad.status === "flaky" ? "it is flaky" : `${what}: ${bad.message}`]] : [];
  });
}

function verifierOf({ phase, facts, from, actsOnRejection }: Round): Verifier {
  const { build } = actsOnRejection ? facts.baseline : from;
  return new Verifier(phase, { ...facts.baseline, modules: facts.modules, build });
}

/**
 * The agent may change its own earlier tests if a rejection asks for that, but never the user's tests. Pass `touched`
 * when `tree` is a subset of a candidate whose tests have already run twice.
 */
export async function checkCandidate(round: Round, tree: string, touched?: string[]): Promise<Candidate> {
  const { phase, facts, from, actsOnRejection } = round;
  const files = await changedFiles(phase, from.build.tree, tree);
  const tests = newTestsIn(await loadJavaParser(), files, facts.modules);
  const sinceLast = await violations(round, from.build.tree, tree);
  const refused = actsOnRejection ? await violations(round, facts.tree, tree) : sinceLast;
  const candidate = {
    tree,
    files,
    tests,
    rewrites: sinceLast.length > 0,
    failing: new Map<NewTest, string>(),
  };
  if (refused.length > 0) return { ...candidate, problems: refused.join("\n") };

  const checked = await verifierOf(round).verify(tree, "measured", "Build with the new tests");
  const again = checked.build.failure || touched || tests.length === 0 ? undefined : await runAgain(round, tree, tests);
  const failing = new Map([
    ...failuresOf(tests, again?.tests ?? [], "it failed on a second run"),
    ...failuresOf(tests, checked.build.tests, "it failed"),
  ]);
  const listed = [...failing].map(([{ id }, reason]) => `${id}: ${reason}`).join("\n");
  const problems = listed || (checked.red ? errorsByCause(checked, facts.modules) : "");
  return { ...candidate, checked, failing, touched: touched ?? again?.touched, problems };
}
