/** The recording comes from the tests. An edit that only they see would change it, and leave the service as it is. Pure. */

import type { ChangedFile } from "../../../../jvm/build/build-tool.ts";
import type { Module } from "../../../../jvm/build/module.ts";
import { guardedFoldersOf } from "../../agent/briefing.ts";
import { testFilesAmong } from "../../agent/integrity/test-integrity.ts";
import { isTestProfile } from "../../agent/integrity/test-settings.ts";

function testLibrariesOf(modules: readonly Module[]): string[] {
  return modules.flatMap((module) =>
    module.resolved.filter(({ scope }) => scope === "test").map(({ name }) => `the library ${name} in ${module.name}`),
  );
}

/** Says what an edit gives to the tests alone. `before` and `after` are the modules on each side of the edit. */
export function testOnlyEdits(
  files: readonly ChangedFile[],
  before: readonly Module[],
  after: readonly Module[],
): string[] {
  const tests = testFilesAmong(files, guardedFoldersOf(before));
  const had = new Set(testLibrariesOf(before));
  return [
    ...files.filter((file) => tests.includes(file) || isTestProfile(file.path)).map(({ path }) => path),
    ...testLibrariesOf(after).filter((library) => !had.has(library)),
  ];
}
