/** Sorts a Gradle project's source folders into those of the application and those of tests. Pure. */

import { dirname, join, relative } from "node:path";
import * as z from "zod/mini";
import type { Module } from "../../jvm/build/module.ts";
import { SourceSet } from "./classpaths.ts";

/** What Gradle says about a project's sources. Paths are absolute. */
export const Sources = z.object({
  buildFile: z.string(),
  buildDir: z.string(),
  /** `sourceDirs` are those of every language, without resources. */
  sourceSets: z.array(z.extend(SourceSet, { sourceDirs: z.array(z.string()) })),
  testTasks: z.array(z.object({ name: z.string(), classesDirs: z.array(z.string()) })),
});
type Sources = z.infer<typeof Sources>;

type Folders = Pick<Module, "sourceDir" | "otherSourceDirs" | "testSourceDir" | "otherTestDirs">;

/** No task runs test fixtures and other shared test code, so only the source set's name shows that it is for tests. */
const NAMED_FOR_TESTS = /^test(?![a-z])|Test|^(it|e2e)$/;

/** `src/test/java` stands for `src/test/kotlin` too, since whatever reads one of them reads its siblings. */
function withoutSiblings(dirs: readonly string[]): string[] {
  const keys = dirs.map((dir) => dir.replace(/(?<=\/src\/[^/]+\/)(kotlin|groovy|scala)$/, "java"));
  return dirs.filter((_, index) => keys.indexOf(keys[index] ?? "") === index);
}

export function sourceFoldersOf({ buildFile, buildDir, sourceSets, testTasks }: Sources, projectDir: string): Folders {
  const isWritten = (dir: string): boolean => !dir.startsWith(`${buildDir}/`);
  const firstDirOf = (name: string): string =>
    sourceSets.find((each) => each.name === name)?.javaDirs.find(isWritten) ??
    join(dirname(buildFile), "src", name, "java");
  const dirsOf = (sets: Sources["sourceSets"]): string[] =>
    sets.flatMap(({ sourceDirs }) => sourceDirs).filter(isWritten);
  const run = new Set(testTasks.flatMap(({ classesDirs }) => classesDirs));
  const tests = sourceSets.filter(
    ({ name, classesDirs }) =>
      name !== "main" && (NAMED_FOR_TESTS.test(name) || classesDirs.some((dir) => run.has(dir))),
  );
  const mainDirs = dirsOf(sourceSets.filter(({ name }) => name === "main"));
  // A suite may compile the application's code again, which does not make that code a test.
  const testDirs = dirsOf(tests).filter((dir) => !mainDirs.some((main) => `${main}/`.startsWith(`${dir}/`)));
  const local = (dir: string): string => relative(projectDir, dir);
  const beside = (first: string, dirs: string[]): string[] =>
    withoutSiblings([first, ...dirs])
      .slice(1)
      .map(local);
  const [sourceDir, testSourceDir] = [firstDirOf("main"), firstDirOf("test")];
  return {
    sourceDir: local(sourceDir),
    otherSourceDirs: beside(sourceDir, mainDirs),
    testSourceDir: local(testSourceDir),
    otherTestDirs: beside(testSourceDir, testDirs),
  };
}
