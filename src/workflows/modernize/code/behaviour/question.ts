/** Puts the differences and the blocking findings that are left to a person, until each is accepted or fixed. */

import { join } from "node:path";
import * as z from "zod/mini";
import {
  describeChange,
  describeKind,
  describePlace,
  excerpts,
  factsOf,
} from "../../../../behaviour/comparison-text.ts";
import { type Kind, kindsOf } from "../../../../behaviour/kinds.ts";
import { withCauses } from "../../../../behaviour/likely-cause.ts";
import { acceptedItems, ITEM_KEYWORDS, type Question, type QuestionItem } from "../../../../engine/index.ts";
import type { Module } from "../../../../jvm/build/module.ts";
import { count, fileAndLine } from "../../../../system/wording.ts";
import { changedFiles } from "../../agent/integrity/changed-files.ts";
import { formatEdits } from "../../agent/take-edits.ts";
import type { Answers } from "../../reports/behaviour.ts";
import type { BuildKind, CheckedBuild } from "../../verify/verify.ts";
import { type Blocker, blockersIn } from "../blockers.ts";
import { type Coding, RedBuild } from "../coding.ts";
import { BY_HAND, commitMessage } from "../commit-message.ts";
import { confirmedModules } from "../final-checks.ts";
import { takeHandFixes } from "../hand-fixes.ts";
import { readMigrated } from "../migration-task.ts";
import { BEHAVIOUR_REPORT, writeReports } from "../write-reports.ts";
import { acceptedIds, readAcceptances, recordAcceptances } from "./acceptances.ts";

/** An answer covers only what its question listed. The rest is asked next. */
const MAX_ITEMS = 40;

const Answered = z.object({ head: z.string(), tree: z.string(), accepted: z.array(z.string()) });

function itemOf(kind: Kind): QuestionItem {
  const [before, after] = excerpts(kind.change);
  const changes = [{ name: kind.change.part, before, after }];
  return { id: kind.id, title: describeKind(kind), facts: factsOf(kind), changes };
}

function blockerItem({ id, finding: { file, line, message, link } }: Blocker): QuestionItem {
  const facts = [{ label: "place", text: fileAndLine(file, line) }, ...(link ? [{ label: "source", text: link }] : [])];
  return { id, title: message, facts, changes: [] };
}

function questionAbout(
  { work, worktree }: Coding,
  id: string,
  open: readonly Kind[],
  blocking: readonly Blocker[],
): Question & { items: QuestionItem[] } {
  const blockers = blocking.slice(0, MAX_ITEMS);
  const kinds = open.slice(0, MAX_ITEMS - blockers.length);
  const items = [...blockers.map(blockerItem), ...kinds.map(itemOf)];
  const unlisted = blocking.length + open.length - items.length;
  const problems = [
    blocking.length > 0 && `has ${count(blocking.length, "blocking finding")} that no build rules out`,
    open.length > 0 && `behaves differently in ${count(open.length, "way")}`,
  ];
  const text = [
    `The tests pass, but the upgraded service ${problems.filter(Boolean).join(", and ")}.`,
    "",
    ...blockers.flatMap(({ id, finding: { file, line, message } }) => [
      `${id}  ${fileAndLine(file, line)}`,
      `          ${message}`,
    ]),
    ...kinds.flatMap((kind) => [`${kind.id}  ${describePlace(kind)}`, `          ${describeChange(kind.change)}`]),
    ...(unlisted > 0 ? [`The other ${unlisted} are asked next.`] : []),
    "",
    ...(open.length > 0 ? [`The requests and likely causes: ${join(work.dir, BEHAVIOUR_REPORT)}`] : []),
    `Fix them in ${worktree.projectDir}, or accept them. The pull request will name what you accept.`,
    ...(blocking.length > 0 ? ["If a finding is still listed after you have fixed it in another way, accept it."] : []),
  ].join("\n");
  return { id, topic: "behaviour", text, keywords: ITEM_KEYWORDS, items };
}

async function blockersAt(coding: Coding, tree: string, after: Module[], differences: Kind[]): Promise<Blocker[]> {
  const { tool, facts, work } = coding;
  const migrated = readMigrated(coding);
  const findings = migrated.migration.findings.filter(({ grade }) => grade === "blocks");
  // Git may have pruned a tree that was repaired before its commit. Every line then counts as unchanged.
  const canCompare = findings.length > 0 && (await work.git.resolve(`${migrated.tree}^{tree}`));
  const edits = canCompare ? await changedFiles(coding, migrated.tree, tree) : [];
  return blockersIn(findings, { tool, modules: { before: facts.modules, after }, edits, differences });
}

interface Settled {
  checked: CheckedBuild;
  answers: Answers | undefined;
  /** The blocking findings that still hold. Each has been accepted. */
  blockers: Blocker[];
}

/**
 * Returns the green build of the branch, which has a person's fixes committed, and its comparison. The question has no
 * default, so `--yes` accepts nothing.
 */
export async function settleDifferences(
  coding: Coding,
  first: CheckedBuild,
  kind: BuildKind,
  acceptedAtFirst: readonly string[],
): Promise<Settled> {
  const { work, worktree, verifier, comparer, facts } = coding;
  let [checked, accepted] = [first, acceptedAtFirst];
  let seen = await comparer.confirmed(checked.build, accepted);
  for (let round = 1; ; round++) {
    const modules = await confirmedModules(coding, checked);
    const comparison = seen && withCauses(seen, facts.modules, modules);
    const answers = comparison && { comparison, accepted, acceptances: readAcceptances(work) };
    const open = comparison ? kindsOf(comparison, accepted) : [];
    const blockers = await blockersAt(coding, checked.build.tree, modules, comparison ? kindsOf(comparison) : []);
    const blocking = blockers.filter(({ id }) => !accepted.includes(id));
    if (open.length + blocking.length === 0) return { checked, answers, blockers };

    const id = `behaviour-${kind}-${round}`;
    await work.step({ id: `${id}-show`, title: "", result: z.null() }, async () => {
      await worktree.checkout("HEAD");
      writeReports(coding, checked, undefined, answers);
      return null;
    });
    const question = questionAbout(coding, id, open, blocking);
    const answer = work.ask(question);
    const answered = await work.step({ id: `${id}-answer`, title: "", result: Answered }, async () => {
      recordAcceptances(
        work,
        acceptedItems(question.items, answer).map((item) => item.id),
      );
      return { ...(await takeHandFixes(coding)), accepted: acceptedIds(work) };
    });
    accepted = answered.accepted;
    if (answered.tree === checked.build.tree) continue;

    const tree = await formatEdits(
      coding,
      facts.modules,
      { id: `${id}-format`, title: "Include your edits" },
      answered.tree,
    );
    checked = await verifier.verify(tree, kind, "Build your edits");
    const message = commitMessage(`fix: correct the behaviour ${BY_HAND}`, [], checked);
    await work.commit(worktree, `commit-${id}`, { parent: answered.head, tree, message });
    if (checked.red) throw new RedBuild(checked, checked.red);
    seen = await comparer.confirmed(checked.build, accepted);
  }
}
