/** Tries the known edits that bring back old behaviour, and keeps those that a new recording proves. */

import { join } from "node:path";
import * as z from "zod/mini";
import { type BehaviourComparison, placeOf } from "../../../../behaviour/comparison.ts";
import { restoresFor, type Symptom, type WantedRestore } from "../../../../migration/index.ts";
import { testLabel } from "../../verify/compare-tests.ts";
import type { CheckedBuild } from "../../verify/verify.ts";
import type { Coding } from "../coding.ts";
import { type Migrated, runMigration } from "../migration-task.ts";
import { failuresOf } from "./failures.ts";
import { curesAny, setbacks, symptomsOf } from "./progress.ts";

/** A migration, and the build of its tree with any later repairs. */
export interface Upgrade {
  migrated: Migrated;
  checked: CheckedBuild;
}

type Stacks = Parameters<typeof restoresFor>[1];

/** One restored request can show what its failure hid. Each round costs a migration and a build. */
const MAX_ROUNDS = 4;

/** Applies what differs between two migrations to the repaired tree. Gives `null` if a repair touched the same lines. */
async function carryOver(
  { work, worktree }: Coding,
  { migrated, checked }: Upgrade,
  next: Migrated,
): Promise<string | null> {
  const { tree } = checked.build;
  if (tree === migrated.tree) return next.tree;
  const id = `carry-${tree.slice(0, 12)}-${next.tree.slice(0, 12)}`;
  return work.step({ id, title: "", result: z.nullable(z.string()) }, async () => {
    const patch = join(work.dir, next.task, "restores.patch");
    await worktree.checkout(tree);
    await worktree.git.run(["diff-tree", "-p", "--binary", "-U1", `--output=${patch}`, migrated.tree, next.tree]);
    const applied = await worktree.git.ask(["apply", "--index", "--whitespace=nowarn", patch]);
    return applied === undefined ? null : worktree.snapshot([]);
  });
}

function breaksTheBuild(before: CheckedBuild, after: CheckedBuild): boolean {
  // A build that stopped has not shown what else is wrong, so only an edit that does not compile or resolve is worse.
  if (before.build.failure) return after.build.failure !== undefined && after.build.failure.kind !== "build";
  const failed = new Set(before.comparison.failed.map(testLabel));
  return (
    after.build.failure !== undefined ||
    (after.red !== undefined && before.red === undefined) ||
    after.comparison.lost.length > before.comparison.lost.length ||
    after.comparison.failed.some((test) => !failed.has(testLabel(test)))
  );
}

/** Migrates again with `wanted`, and builds that. `built` is absent if the result is worse. Nothing if no restore acted. */
async function buildWith(
  coding: Coding,
  current: Upgrade,
  wanted: readonly WantedRestore[],
): Promise<{ acted: WantedRestore[]; built: Upgrade | undefined } | undefined> {
  const { from, restores, tree: migratedTree } = current.migrated;
  if (from === undefined || wanted.length === 0) return undefined;
  const migrated = await runMigration(coding, from, [...restores, ...wanted]);
  const acted = wanted.filter(({ id }) => migrated.migration.changes.some(({ restore }) => restore === id));
  if (migrated.tree === migratedTree || acted.length === 0) return undefined;
  // A migration that does not compile can still be right, when a repair has made the first one compile.
  const isBuildable = !migrated.migration.unresolved || current.migrated.migration.unresolved;
  const tree = isBuildable && (await carryOver(coding, current, migrated));
  const checked = tree && (await coding.verifier.verify(tree, "quick", "Build with the restored behaviour"));
  return { acted, built: checked && !breaksTheBuild(current.checked, checked) ? { migrated, checked } : undefined };
}

/** Gives the upgrade with `wanted`, if at least one of the failures that they fit has gone. */
async function endingAny(
  coding: Coding,
  current: Upgrade,
  wanted: readonly WantedRestore[],
): Promise<Upgrade | undefined> {
  const built = (await buildWith(coding, current, wanted))?.built;
  const left = new Set(built && failuresOf(built.checked, coding.facts).map(({ thrown }) => thrown));
  return wanted.some(({ symptoms }) => symptoms.some(({ thrown }) => !left.has(thrown))) ? built : undefined;
}

/**
 * Keeps the restores that end the error of a test or a plugin. The comparison has no say here: a context that did not start has hidden
 * its differences, and those are looked at afterwards.
 */
async function endFailures(coding: Coding, first: Upgrade, stacks: Stacks): Promise<Upgrade> {
  let upgrade = first;
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const fitting = restoresFor(failuresOf(upgrade.checked, coding.facts), stacks);
    const narrow = fitting.filter(({ isFallback }) => !isFallback);
    // The fallback for a failed test waits for the comparison, which a failed plugin does not let run.
    const broad = fitting.filter(({ isFallback, symptoms }) => isFallback && symptoms[0]?.probe === "plugins");
    const built = (await endingAny(coding, upgrade, narrow)) ?? (await endingAny(coding, upgrade, broad));
    if (!built) break;
    upgrade = built;
  }
  return upgrade;
}

/** Gives the upgrade with those of `wanted` that cure a symptom and break nothing. */
async function tryRestores(
  coding: Coding,
  current: Upgrade,
  seen: BehaviourComparison,
  wanted: readonly WantedRestore[],
  accepted: readonly string[],
): Promise<Upgrade> {
  const { comparer } = coding;
  const tried = await buildWith(coding, current, wanted);
  if (!tried) return current;
  const { acted, built } = tried;
  const checked = built?.checked;
  let after = checked && (await comparer.firstLook(checked.build));
  if (checked && after && setbacks(seen, after).length > 0) after = await comparer.confirmed(checked.build, accepted);

  if (built && after && setbacks(seen, after).length === 0) {
    const proved = acted.filter(({ symptoms }) => curesAny(symptoms, after));
    if (proved.length > 0 && proved.length === acted.length) return built;
    return proved.length < wanted.length ? tryRestores(coding, current, seen, proved, accepted) : current;
  }
  // Together they did harm, so each gets a try of its own.
  let upgrade = current;
  for (const one of acted.length > 1 ? acted : []) {
    const now = (await comparer.firstLook(upgrade.checked.build)) ?? seen;
    upgrade = await tryRestores(coding, upgrade, now, [one], accepted);
  }
  return upgrade;
}

/** A build with failed tests counts too: a test may fail because it expects the old behaviour. */
export async function restoreBehaviour(coding: Coding, first: Upgrade, accepted: readonly string[]): Promise<Upgrade> {
  const { comparer, facts, target } = coding;
  const from = { java: facts.java ?? 8, boot: facts.spring_boot };
  const to = { java: target.java, boot: target.boot ?? from.boot };
  const tried = new Set<string>();
  const keyOf = (id: string, symptom: Symptom): string => `${id} ${placeOf(symptom, symptom.part)}`;
  const untried = (comparison: BehaviourComparison | undefined, isFallback: boolean): WantedRestore[] =>
    restoresFor(comparison ? symptomsOf(comparison, accepted) : [], { from, to })
      .filter((each) => each.isFallback === isFallback)
      .filter(({ id, symptoms }) => symptoms.some((symptom) => !tried.has(keyOf(id, symptom))));
  let upgrade = await endFailures(coding, first, { from, to });
  for (let round = 1; round <= MAX_ROUNDS && !upgrade.checked.build.failure; round++) {
    let seen = await comparer.firstLook(upgrade.checked.build);
    let wanted = untried(seen, false);
    // A fallback is a large change, so it is not tried on what may be noise.
    if (wanted.length === 0 && untried(seen, true).length > 0) {
      seen = await comparer.confirmed(upgrade.checked.build, accepted);
      wanted = untried(seen, true).slice(0, 1);
    }
    if (!seen || wanted.length === 0) break;
    for (const { id, symptoms } of wanted) for (const symptom of symptoms) tried.add(keyOf(id, symptom));
    upgrade = await tryRestores(coding, upgrade, seen, wanted, accepted);
  }
  return upgrade;
}
