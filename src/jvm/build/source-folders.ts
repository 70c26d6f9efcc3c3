/** Turns the folders that a build compiles into a module's source folders. Pure. */

import { relative } from "node:path";
import type { Module } from "./module.ts";

export type SourceFolders = Pick<Module, "sourceDir" | "otherSourceDirs" | "testSourceDir" | "otherTestDirs">;

/** The absolute folders of the application or of the tests. `all` may repeat `first`. */
interface Compiled {
  first: string;
  all: readonly string[];
}

/** `src/test/java` stands for `src/test/kotlin` too, since whatever reads one of them reads its siblings. */
function siblingKey(dir: string): string {
  return dir.replace(/(?<=\/src\/[^/]+\/)(kotlin|groovy|scala)$/, "java");
}

function holds(outer: string, inner: string): boolean {
  return `${siblingKey(inner)}/`.startsWith(`${siblingKey(outer)}/`);
}

/** A build may compile one side's code again with the other's, which does not change what that code is. */
export function sourceFolders(projectDir: string, main: Compiled, tests: Compiled): SourceFolders {
  const mainDirs = [main.first, ...main.all.filter((dir) => !holds(dir, tests.first))];
  const testDirs = [tests.first, ...tests.all.filter((dir) => !mainDirs.some((each) => holds(dir, each)))];
  const further = (dirs: readonly string[]): string[] =>
    dirs
      .filter((dir, index) => index > 0 && dirs.map(siblingKey).indexOf(siblingKey(dir)) === index)
      .map((dir) => relative(projectDir, dir));
  return {
    sourceDir: relative(projectDir, main.first),
    otherSourceDirs: further(mainDirs),
    testSourceDir: relative(projectDir, tests.first),
    otherTestDirs: further(testDirs),
  };
}
