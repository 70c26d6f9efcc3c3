/**
 * One round of the Test phase. The agent writes tests. Those that pass twice, and cover or detect something new, are
 * kept.
 */

import * as z from "zod/mini";
import { type Role, Suspension } from "../../../engine/index.ts";
import { sourceDirsOf } from "../../../jvm/build/module.ts";
import { withSimpleAnnotations } from "../../../jvm/sources/annotation-names.ts";
import { loadJavaParser } from "../../../jvm/sources/java/parser.ts";
import { decimal } from "../../../system/markdown.ts";
import { count, some } from "../../../system/wording.ts";
import { testFoldersOf } from "../agent/briefing.ts";
import { fetchForOffline } from "../agent/offline.ts";
import { formatEdits, takeEdits } from "../agent/take-edits.ts";
import type { Facts } from "../discover/facts.ts";
import { agentBuildEnvironment, lentFiles, type PhaseContext } from "../setup/phase-context.ts";
import { runTask } from "../tasks/task.ts";
import { type CheckedBuild, describeBuild } from "../verify/verify.ts";
import { type Candidate, checkCandidate } from "./candidate.ts";
import { type NewTest, removeTests, revert } from "./new-tests.ts";
import { remeasure } from "./remeasure.ts";
import { routeCallers } from "./route-callers.ts";
import { RoundSummary, TestedCommit, testabilityAt } from "./tested-commit.ts";
import { fixingPrompt, needsContextTest, writingPrompt } from "./tester-prompts.ts";
import { uselessTests } from "./useless-tests.ts";

export interface Round {
  phase: PhaseContext;
  facts: Facts;
  role: Role;
  iteration: number;
  from: TestedCommit;
  last: RoundSummary | undefined;
  actsOnRejection: boolean;
  /** It is only for routes that no test calls, so the score does not count. */
  onlyRoutes?: boolean;
}

/** `standing` is the tested commit after the round. */
const RoundResult = z.object({ standing: TestedCommit, summary: RoundSummary });
type RoundResult = z.infer<typeof RoundResult>;
type Dropped = RoundSummary["dropped"];
type Green = Candidate & { checked: CheckedBuild };

export const NOTHING_WRITTEN = "the agent changed nothing";
const ADDS_NOTHING = "it covers no new line, kills no new mutant and calls no new route";
/** Removing files that do not compile can reveal failing tests, and removing those can reveal more. */
const MAX_PRUNINGS = 3;

/** Thrown to end a round and keep none of its tests. The phase itself does not fail. */
class Discarded extends Error {}

/**
 * Each round starts a new conversation, since the files show all earlier work. The turn that fixes the new tests
 * continues that conversation.
 */
async function askTester(round: Round, tree: string, problems?: string): Promise<string> {
  const { phase, facts, role, iteration } = round;
  const { modules } = facts;
  const id = `round-${iteration}-${problems ? "mend" : "write"}`;
  const prompt = problems ? fixingPrompt(round, problems) : writingPrompt(round);
  const { faults } = await phase.work.turn({
    id,
    title: problems
      ? "Fix the new tests"
      : round.onlyRoutes
        ? "Write requests for routes that no test calls"
        : `Write tests, round ${iteration}`,
    role,
    prompt,
    followUp: problems && prompt,
    scope: {
      worktree: { own: phase.worktree, tree },
      writes: [...testFoldersOf(modules), ...modules.map(({ buildFile }) => buildFile)],
      except: modules.flatMap(sourceDirsOf),
      secrets: lentFiles(phase.work),
      builds: true,
      caches: phase.tool.offlineCaches(),
      env: agentBuildEnvironment(phase),
    },
  });
  if (faults.length > 0) throw new Discarded(`the agent ${some(faults, 3)}`);
  return takeEdits(phase, modules, id, tree);
}

/** The candidate without some of its tests, and without the files that do not compile. */
async function prune(
  round: Round,
  candidate: Candidate,
  unwanted: Map<NewTest, string>,
  dropped: Dropped,
): Promise<Candidate> {
  const { phase, facts, iteration, from } = round;
  const { work, worktree } = phase;
  const errors = candidate.checked?.build.failure?.errors ?? [];
  const broken = candidate.files.filter(({ path }) => errors.some(({ file }) => file === path));
  if (unwanted.size + broken.length === 0) throw new Discarded(candidate.problems.replace(/\s+/g, " ").slice(0, 400));
  dropped.push(
    ...[...unwanted].map(([{ id }, reason]) => ({ test: id, reason })),
    ...broken.map(({ path }) => ({ test: path, reason: "it does not compile" })),
  );
  const id = `round-${iteration}-prune-${candidate.tree.slice(0, 12)}`;
  const pruned = await work.step({ id, title: "", result: z.string() }, async () => {
    await worktree.checkout(candidate.tree);
    removeTests(await loadJavaParser(), worktree.projectDir, candidate.tests, [...unwanted.keys()]);
    for (const file of broken) revert(worktree.projectDir, file);
    return worktree.snapshot();
  });
  if (pruned === from.build.tree) throw new Discarded("every new test was dropped");
  return checkCandidate(
    round,
    await formatEdits(phase, facts.modules, { id: `${id}-format`, title: "" }, pruned),
    candidate.touched,
  );
}

async function pruneToGreen(round: Round, first: Candidate, dropped: Dropped): Promise<Green> {
  let candidate = first;
  for (let pruning = 0; candidate.problems && pruning < MAX_PRUNINGS; pruning++)
    candidate = await prune(round, candidate, candidate.failing, dropped);
  const { checked, problems, tests, rewrites } = candidate;
  if (problems || !checked) throw new Discarded(checked?.red ?? problems);
  if (tests.length === 0 && !rewrites && !round.actsOnRejection) throw new Discarded("no new test is left");
  return { ...candidate, checked };
}

async function writeAndCommit(round: Round, dropped: Dropped): Promise<{ tested: TestedCommit; kept: number }> {
  const { phase, facts, from, iteration } = round;
  await fetchForOffline(phase, from.build, facts.modules);
  const written = await askTester(round, from.build.tree);
  if (written === from.build.tree) throw new Discarded(NOTHING_WRITTEN);
  let candidate = await checkCandidate(round, written);
  if (candidate.problems) candidate = await checkCandidate(round, await askTester(round, written, candidate.problems));
  let green = await pruneToGreen(round, candidate, dropped);

  let measured = await remeasure(round, green);
  const before = { coverage: from.build.coverage.value ?? [], mutants: from.mutants.value ?? [] };
  const gains = { before, coverage: green.checked.build.coverage.value ?? [], traced: measured.traced };
  const startsContext = ({ file }: NewTest): boolean =>
    needsContextTest(round) && /@SpringBootTest\b/.test(withSimpleAnnotations(file.after ?? ""));
  const contextTest = green.tests.find(startsContext);
  // Rewritten tests replace earlier ones, so they need not cover anything new.
  const useless = green.rewrites ? [] : round.onlyRoutes ? green.tests : uselessTests(green.tests, gains);
  const wanted = [contextTest, ...routeCallers(phase.work, green.tests, from.build, green.checked.build)];
  const unwanted = useless.filter((test) => !wanted.includes(test));
  if (unwanted.length > 0) {
    const pruned = await prune(round, green, new Map(unwanted.map((test) => [test, ADDS_NOTHING])), dropped);
    green = await pruneToGreen(round, pruned, dropped);
    measured = await remeasure(round, green);
  }

  const { checked, tree, tests } = green;
  const tested = { ...from, build: checked.build, mutants: measured.mutants };
  const scores = [from, tested].map((each) => decimal(testabilityAt(phase.work, each).total.score));
  const subject = tests.length > 0 ? `add ${count(tests.length, "test")}` : "revise the added tests";
  const message = `test: ${subject} ahead of the upgrade\n\nWritten by an agent. Score: ${scores.join(" to ")}\n\nBuild: ${describeBuild(checked)}`;
  const commit = await phase.work.commit(phase.worktree, `round-${iteration}-commit`, {
    parent: from.commit,
    tree,
    message,
  });
  return { tested: { ...tested, commit: commit ?? from.commit }, kept: tests.length };
}

export function runRound(round: Round): Promise<RoundResult> {
  const { phase, iteration, from } = round;
  const task = {
    id: `iterations/${iteration}`,
    title: "",
    data: RoundResult,
    inputs: undefined,
    describe: () => ({ note: "" }),
  };
  return runTask(phase.work, task, async () => {
    const dropped: Dropped = [];
    const summary = (tested: TestedCommit, kept: number, discarded?: string): RoundResult => ({
      standing: tested,
      summary: { iteration, score: testabilityAt(phase.work, tested).total.score, kept, dropped, discarded },
    });
    try {
      const { tested, kept } = await writeAndCommit(round, dropped);
      return summary(tested, kept);
    } catch (error) {
      if (error instanceof Suspension || phase.work.supervisor.signal.aborted) throw error;
      // Clean the worktree, or the next entry would treat the leftovers as a person's tests.
      await phase.worktree.checkout(from.commit);
      if (!(error instanceof Discarded)) throw error;
      phase.work.warn(`Nothing of round ${iteration} is kept: ${error.message}`);
      return summary(from, 0, error.message);
    }
  });
}
