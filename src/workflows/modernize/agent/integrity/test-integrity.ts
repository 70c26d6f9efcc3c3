/** Checks whether an edit made existing tests weaker. A test can still pass after losing its assertions. Pure. */

import type { ChangedFile } from "../../../../jvm/build/build-tool.ts";
import type { ParseJava } from "../../../../jvm/sources/java/parser.ts";
import { count } from "../../../../system/wording.ts";
import { isBelow } from "./changed-files.ts";
import { readTestSource, type TestMethod, type TestSource } from "./test-source.ts";
import { readTokenTestSource } from "./token-test-source.ts";

interface TestChanges {
  /** Tests that were removed or disabled, or that lost assertions. */
  losses: string[];
  /** Assertions and test data that were changed. */
  expectations: string[];
}

/** Each entry of `present` accounts for one equal entry of `wanted`. */
function missingFrom(wanted: readonly string[], present: readonly string[]): string[] {
  const left = [...present];
  return wanted.filter((each) => !left.includes(each) || left.splice(left.indexOf(each), 1).length === 0);
}

/** Overloads, and methods with the same name in nested classes, are compared as one group. */
function methodChanges(place: string, before: readonly TestMethod[], after: readonly TestMethod[]): TestChanges {
  const tests = (methods: readonly TestMethod[]): number => methods.filter(({ isTest }) => isTest).length;
  const escapes = (methods: readonly TestMethod[]): number => methods.reduce((sum, each) => sum + each.escapes, 0);
  const [had, has] = [before.flatMap(({ assertions }) => assertions), after.flatMap(({ assertions }) => assertions)];
  const loss = [
    tests(after) < tests(before) && `${place} was removed, or is no longer a test`,
    has.length < had.length && `${place} lost ${count(had.length - has.length, "assertion")}`,
    had.length + tests(before) > 0 &&
      escapes(after) > escapes(before) &&
      `${place} has a new way to skip its assertions`,
  ].find((each) => each !== false);
  const [gone, added] = [missingFrom(had, has), missingFrom(has, had)];
  if (loss) return { losses: [loss], expectations: [] };
  return { losses: [], expectations: gone.map((old, index) => `${place}: ${old} is now ${added[index]}`) };
}

function sourceChanges(path: string, old: TestSource, now: TestSource): TestChanges[] {
  // The build reports a syntax error better than we could.
  if (old.parses && !now.parses) return [];
  const named = (methods: readonly TestMethod[], name: string): TestMethod[] =>
    methods.filter((each) => each.name === name);
  return [
    { losses: now.disablers > old.disablers ? [`${path} disables a test`] : [], expectations: [] },
    ...[...new Set(old.methods.map(({ name }) => name))].map((name) =>
      methodChanges(`${path}#${name}`, named(old.methods, name), named(now.methods, name)),
    ),
  ];
}

/** Files that cannot be parsed, such as Scala or test data, are compared line by line. */
function otherChanges(path: string, before: string, after: string): TestChanges {
  const checks = (text: string): number => text.match(/assert|should|expect|verify|@Test/gi)?.length ?? 0;
  if (/\.(kt|groovy|scala)$/.test(path) && checks(after) < checks(before))
    return { losses: [`${path} lost tests or assertions`], expectations: [] };
  const lines = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  const gone = missingFrom(lines(before), lines(after)).length;
  return { losses: [], expectations: gone > 0 ? [`${path}: ${count(gone, "line")} changed or removed`] : [] };
}

const USES_TEST_LIBRARY =
  /(\bimport\s+(static\s+)?|@)(org\.(junit|testng|assertj|hamcrest|mockito|scalatest)|junit|spock|kotlin\.test|io\.(kotest|cucumber))\./;

/** Any plugin can add a folder of tests that the model does not name, so a source that uses a test library counts too. */
export function testFilesAmong(files: readonly ChangedFile[], testFolders: readonly string[]): ChangedFile[] {
  return files.filter(
    ({ path, before = "" }) =>
      isBelow(path, testFolders) || (/\.(java|kt|groovy|scala)$/.test(path) && USES_TEST_LIBRARY.test(before)),
  );
}

/** `files` are those of `testFilesAmong`. */
export function testChanges(parse: ParseJava, files: readonly ChangedFile[]): TestChanges {
  const all = files.flatMap(({ path, before, after = "" }) => {
    if (before === undefined) return [];
    const [old, now] = [before, after].map((bytes) =>
      path.endsWith(".java") ? readTestSource(parse, bytes) : readTokenTestSource(path, bytes),
    );
    return old && now ? sourceChanges(path, old, now) : otherChanges(path, before, after);
  });
  return { losses: all.flatMap(({ losses }) => losses), expectations: all.flatMap(({ expectations }) => expectations) };
}
