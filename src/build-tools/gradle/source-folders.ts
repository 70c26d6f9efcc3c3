/** Sorts a Gradle project's source folders into those of the application and those of tests. Pure. */

import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { type SourceFolders, sourceFolders } from "../../jvm/build/source-folders.ts";
import { SourceSet } from "./classpaths.ts";

/** What Gradle says about a project's sources. Paths are absolute. */
export const Sources = z.object({
  buildFile: z.string(),
  buildDir: z.string(),
  /** `sourceDirs` are those of every language, without resources. */
  sourceSets: z.array(z.extend(SourceSet, { sourceDirs: z.array(z.string()), resourceDirs: z.array(z.string()) })),
  testTasks: z.array(z.object({ name: z.string(), classesDirs: z.array(z.string()) })),
});
type Sources = z.infer<typeof Sources>;

/** No task runs test fixtures and other shared test code, so only the source set's name shows that it is for tests. */
const NAMED_FOR_TESTS = /^test(?![a-z])|Test|^(it|e2e)$/;

export function sourceFoldersOf(
  { buildFile, buildDir, sourceSets, testTasks }: Sources,
  projectDir: string,
): SourceFolders {
  const isWritten = (dir: string): boolean => !dir.startsWith(`${buildDir}/`);
  const firstDirOf = (name: string): string =>
    sourceSets.find((each) => each.name === name)?.javaDirs.find(isWritten) ??
    join(dirname(buildFile), "src", name, "java");
  const dirsOf = (sets: Sources["sourceSets"]): { all: string[]; resources: string[] } => ({
    all: sets.flatMap(({ sourceDirs }) => sourceDirs).filter(isWritten),
    resources: sets.flatMap(({ resourceDirs }) => resourceDirs).filter(isWritten),
  });
  const run = new Set(testTasks.flatMap(({ classesDirs }) => classesDirs));
  const tests = sourceSets.filter(
    ({ name, classesDirs }) =>
      name !== "main" && (NAMED_FOR_TESTS.test(name) || classesDirs.some((dir) => run.has(dir))),
  );
  return sourceFolders(
    projectDir,
    { first: firstDirOf("main"), ...dirsOf(sourceSets.filter(({ name }) => name === "main")) },
    { first: firstDirOf("test"), ...dirsOf(tests) },
  );
}
