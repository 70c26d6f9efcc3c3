/** Finds the tests that a change deletes or skips, by the names and marks that test frameworks use. Pure. */
import { count, some } from "../../../system/wording.ts";
import type { ChangedFile } from "./changed-files.ts";

const TEST_FOLDER = /(^|\/)((\w+[._-])?(tests?|specs?)|__tests__|e2e|t|\w+Tests?)\//i;
const TEST_NAME =
  /(^|[/._-])(tests?|specs?|cy)[._-][^/]*$|(Tests?|Spec|IT|Suite|_SUITE)\.\w+$|\.(t|bats|feature|tftest\.hcl)$/;
/** A runner finds a test by its file's name, so some renames take it out of the run. */
const DISABLED_NAME = /\.(bak|disabled|skip|off|old|orig|txt)$/;

/** Each gives a test's name. */
const DECLARATIONS = [
  /^(?:\w+\.)?[xf]?(?:it|test|specify|scenario|testcase|test_that|test_case|@test|@testset)(?:\.\w+)*[\s(]+(["'`])(?<name>.+?)\1/i,
  /^(?:(?:async|public|static|pub)\s+)*(?:def|func|function|fun|fn|void|sub)\s+(?:\([^)]*\)\s*)?(?<name>test\w*)/i,
  /^(?:TEST(?:_[FP])?|BOOST_AUTO_TEST_CASE)\((?<name>[^)]+)\)/,
  /^(?:\(deftest|Scenario(?: Outline)?:)\s+(?<name>.+)/,
];
/** Marks that make a test of the function below them. */
const TEST_MARK =
  /^(?:@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b|#\[(?:\w+::)?(?:rs)?test\b|\[<?(?:Fact|Theory|Test|TestCase|TestMethod)\b|(?:it|test)\.each\b)/;
/** These mean the same in any file, since some languages keep tests beside the code. */
const SKIP_ANYWHERE =
  /^(?:#\[ignore\b|@(?:Disabled\w*|Ignore)\b|@(?:pytest\.mark\.(?:skip|xfail)|unittest\.(?:skip|expectedFailure))|(?:it|test|describe)\.(?:skip|only)\b)/;
const SKIP_IN_TEST = [
  /\b(?:it|test|describe|suite|context|this|t|ctx)(?:\.\w+)?\.(?:skip|only|todo|fixme|failing|fails)/i,
  /^(?:x(?:it|test|describe|context|specify)|f(?:it|describe)|skip\w*|pending)\b\s*(?:[("'.]|$)/,
  /\b(?:skip|only|todo|ignore|pending)\s*:\s*(?:true|["'])|\benabled\s*=\s*false|\bSkip\s*=/,
  /\bpytest\.(?:mark\.)?(?:skip|xfail|importorskip)|\b[sS]kipTest\b|^@(?:skip|ignore|wip|(?:module)?tag :skip)/,
  /\bmarkTest(?:Skipped|Incomplete)|\bGTEST_SKIP|\bDISABLED_|\bXCTSkip|\bassume(?:True\(false|False\(true)|\bAssert\.Ignore|\bSkipZigTest/,
  /^\[.*\b(?:Ignore|Explicit)\b|^\/\/\s*(?:go:build|\+build)\s+ignore/,
];

export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path) && !DISABLED_NAME.test(path);
}

function isTestFile(path: string): boolean {
  return TEST_NAME.test(path) || TEST_FOLDER.test(path);
}

function namesIn(lines: readonly string[]): string[] {
  return lines.flatMap((line) => DECLARATIONS.flatMap((each) => each.exec(line)?.groups?.name ?? []).slice(0, 1));
}

/** Each entry of `others` cancels one equal entry of `items`. */
function without(items: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const other of others) left.set(other, (left.get(other) ?? 0) + 1);
  return items.filter((item) => (left.set(item, (left.get(item) ?? 0) - 1).get(item) ?? 0) < 0);
}

function quotedList(texts: readonly string[]): string {
  return some(
    texts.map((text) => JSON.stringify(text.slice(0, 80))),
    3,
  );
}

function lossIn({ before, after, added, removed }: ChangedFile): string | undefined {
  if (before === undefined) return undefined;
  const isTest = isTestFile(before);
  if (after === undefined && isTest) return `${before} was deleted`;
  if (after && (hasTestName(before) ? !hasTestName(after) : isTest && !isTestFile(after)))
    return `${before} was renamed to ${after}, which may no longer run as a test`;
  const path = after ?? before;
  const names = isTest ? without(namesIn(removed), namesIn(added)) : [];
  if (names.length > 0) return `${path} lost or renamed ${count(names.length, "test")}: ${quotedList(names)}`;
  const marks = (lines: readonly string[]): number => lines.filter((line) => TEST_MARK.test(line)).length;
  if (marks(removed) > marks(added)) return `${path} lost ${count(marks(removed) - marks(added), "test")}`;
  // This also covers a framework that we do not know, and checks that were removed or commented out.
  const code = (lines: readonly string[]): number =>
    lines.filter((line) => !/^(\/\/|#|--|;|\/?\*|$)/.test(line)).length;
  const fewer = code(removed) - code(added);
  return isTest && fewer > 0 ? `${path} lost ${count(fewer, "line")} of test code` : undefined;
}

function skipsIn({ after, added, removed }: ChangedFile): string | undefined {
  if (after === undefined) return undefined;
  const marks = isTestFile(after) ? [SKIP_ANYWHERE, ...SKIP_IN_TEST] : [SKIP_ANYWHERE];
  const skips = without(added, removed).filter((line) => marks.some((mark) => mark.test(line)));
  return skips.length > 0 ? `${after} now skips tests: ${quotedList(skips)}` : undefined;
}

export function lostTests(files: readonly ChangedFile[]): string[] {
  return files.flatMap((file) => [lossIn(file), skipsIn(file)].flatMap((sentence) => sentence ?? []));
}
