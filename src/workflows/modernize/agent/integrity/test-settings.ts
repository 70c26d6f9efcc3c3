/**
 * Finds the Spring properties that a repair gives to the tests alone. With one, the tests and their recording can look
 * as before while the service has changed.
 */

import { basename, join } from "node:path";
import type { ChangedFile } from "../../../../jvm/build/build-tool.ts";
import { canonicalKey } from "../../../../jvm/config/config-file.ts";
import { formatOf, isBootConfig } from "../../../../jvm/config/configuration.ts";
import { groupBy } from "../../../../system/collections.ts";
import type { PhaseContext } from "../../setup/phase-context.ts";
import { isBelow } from "./changed-files.ts";
import { testFilesAmong } from "./test-integrity.ts";

/** `value` is absent where a test computes it. */
interface Property {
  path: string;
  key: string;
  value: string | undefined;
}

const PROFILE_FILE = /^(?:application|bootstrap)-(.+)\.(?:properties|ya?ml)$/;
const TEST_WORD = /^(it|e2e|junit|(unit|integration)?test(s|ing)?)$/i;
const SOURCE_FILE = /\.(java|kt|groovy|scala)$/;
/** As in `@SpringBootTest(properties = "spring.a=b")` and `registry.add("spring.a", …)`. */
const QUOTED_PROPERTY = /["']((?:spring|server|management)\.[\w.[\]-]+)\s*(?:[=:]\s*([^"'\n]*))?["']/g;
/** These do not change what the service does. */
const HARMLESS = /^(logging\.|spring\.test\.|debug$)/;

/** Such a file may be among the application's resources. */
export function isTestProfile(path: string): boolean {
  const [, profile = ""] = PROFILE_FILE.exec(basename(path)) ?? [];
  return profile.split(/[-_.]|(?=Test)/).some((word) => TEST_WORD.test(word));
}

function propertiesIn(path: string, text = ""): Property[] {
  if (SOURCE_FILE.test(path))
    return [...text.matchAll(QUOTED_PROPERTY)].map(([, key = "", value]) => ({ path, key, value }));
  const settings = isBootConfig(path, () => text) ? formatOf(path).read(text) : [];
  return (settings ?? []).map(({ key, value }) => ({ path, key, value }));
}

function keyOf({ key }: Property): string {
  return canonicalKey(key);
}

/** A new value for a key that the tests had does not count. Nor does a key that takes over the value of a removed one. */
function addedToTests(files: readonly ChangedFile[], testFolders: readonly string[]): Property[] {
  const tests = testFilesAmong(files, testFolders);
  // A new test class was not recorded at the start, so it can hide nothing.
  const changed = files
    .filter((file) => tests.includes(file) || isTestProfile(file.path))
    .filter(({ path, before }) => before !== undefined || !SOURCE_FILE.test(path));
  const lacking = (path: string, text: string | undefined, other: string | undefined): Property[] => {
    const others = new Set(propertiesIn(path, other).map(keyOf));
    return propertiesIn(path, text).filter((property) => !others.has(keyOf(property)));
  };
  const freed = changed.flatMap(({ path, before, after }) => lacking(path, before, after)).map(({ value }) => value);
  const takesOver = ({ value }: Property): boolean =>
    freed.includes(value) && freed.splice(freed.indexOf(value), 1).length > 0;
  return changed
    .flatMap(({ path, before, after }) => lacking(path, after, before))
    .filter((added) => !takesOver(added) && !HARMLESS.test(added.key));
}

async function serviceProperties(
  { work, worktree: { git } }: PhaseContext,
  tree: string,
  testFolders: readonly string[],
): Promise<Property[]> {
  const project = `${tree}:${work.project.subfolder}`;
  const paths = (await git.list(["ls-tree", "-z", "-r", "--name-only", "--full-tree", project])).filter(
    (path) => isBootConfig(path, () => "") && !isBelow(path, testFolders) && !isTestProfile(path),
  );
  const properties: Property[] = [];
  for (const path of paths) {
    const blob = `${tree}:${join(work.project.subfolder, path)}`;
    properties.push(...propertiesIn(path, await git.raw(["cat-file", "blob", blob], { encoding: "latin1" })));
  }
  return properties;
}

/** `files` are those that the repair changed, and `tree` is its result. A property that the service has too is fine. */
export async function propertiesOnlyForTests(
  phase: PhaseContext,
  tree: string,
  files: readonly ChangedFile[],
  testFolders: readonly string[],
): Promise<string[]> {
  const added = addedToTests(files, testFolders);
  const service = groupBy(added.length > 0 ? await serviceProperties(phase, tree, testFolders) : [], keyOf);
  return added
    .filter((test) => !service.get(keyOf(test))?.some(({ value }) => test.value === undefined || test.value === value))
    .map(({ path, key }) => `${path} gives only the tests ${key}. The service needs the same setting, or another fix`);
}
