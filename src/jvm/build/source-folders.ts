/** Turns the folders that a build compiles into a module's source folders. Pure. */

import { relative } from "node:path";
import type { Module } from "./module.ts";

export type SourceFolders = Pick<
  Module,
  "sourceDir" | "otherSourceDirs" | "testSourceDir" | "otherTestDirs" | "testResourceDirs"
>;

/** The absolute folders of the application or of the tests. `all` has those of code, and may repeat `first`. */
interface Compiled {
  first: string;
  all: readonly string[];
  resources: readonly string[];
}

/** `src/test/java` stands for `src/test/kotlin` too, since whatever reads one of them reads its siblings. */
function siblingKey(dir: string): string {
  return dir.replace(/(?<=\/src\/[^/]+\/)(kotlin|groovy|scala)$/, "java");
}

function holds(outer: string, inner: string): boolean {
  return `${siblingKey(inner)}/`.startsWith(`${siblingKey(outer)}/`);
}

/** A build may give one side's folder to the other too, which does not change what that folder is. */
export function sourceFolders(projectDir: string, main: Compiled, tests: Compiled): SourceFolders {
  const mainDirs = [main.first, ...main.all.filter((dir) => !holds(dir, tests.first))];
  const testDirs = [tests.first, ...tests.all.filter((dir) => !mainDirs.some((each) => holds(dir, each)))];
  const isShared = (dir: string): boolean =>
    [...mainDirs, ...main.resources].some(
      (each) => holds(dir, each) || (holds(each, dir) && !holds(each, tests.first)),
    );
  const further = (dirs: readonly string[]): string[] =>
    dirs
      .filter((dir, index) => index > 0 && dirs.map(siblingKey).indexOf(siblingKey(dir)) === index)
      .map((dir) => relative(projectDir, dir));
  return {
    sourceDir: relative(projectDir, main.first),
    otherSourceDirs: further(mainDirs),
    testSourceDir: relative(projectDir, tests.first),
    otherTestDirs: further(testDirs),
    testResourceDirs: tests.resources
      .filter((dir) => holds(projectDir, dir) && !isShared(dir))
      .map((dir) => relative(projectDir, dir)),
  };
}
