/** Matches the tests that a build reported with the sources of every suite. */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Module, testDirsOf } from "../../../jvm/build/module.ts";
import { readSources } from "../../../jvm/results/build-output.ts";
import type { TestCase } from "../../../jvm/results/test-reports.ts";
import { withSimpleAnnotations } from "../../../jvm/sources/annotation-names.ts";
import { readTopLevel } from "../../../jvm/sources/tokenized/top-level.ts";
import { distinctBy } from "../../../system/collections.ts";

/** `files` are the tracked ones. */
interface Project {
  projectDir: string;
  files: readonly string[];
  modules: readonly Module[];
}

function testSourcesOf({ projectDir, files }: Project, module: Module): ReturnType<typeof readSources> {
  const sources = testDirsOf(module).flatMap((dir) => readSources(projectDir, files, dir));
  return distinctBy(sources, ({ file }) => file);
}

/** The test classes that the build did not run. A build can be green without running its JUnit 4 tests, or a whole suite. */
export function neverRun(project: Project, tests: readonly TestCase[]): string[] {
  return project.modules.flatMap((module) => {
    const ran = new Set(tests.filter((test) => test.module === module.name).map(({ suite }) => suite));
    return testSourcesOf(project, module).flatMap(({ file, classes }) => {
      if (classes.every((each) => ran.has(each))) return [];
      const text = readFileSync(join(project.projectDir, file), "latin1");
      if (!file.endsWith(".java")) return readTopLevel(file, text)?.testClasses.filter((each) => !ran.has(each)) ?? [];
      const hasTests =
        /^\s*@(Parameterized|Repeated)?Test\b/m.test(withSimpleAnnotations(text)) &&
        !/^(public\s+)?(abstract\s+class|@?interface)\b/m.test(text);
      // The compiler does not need a file's folder to match its package.
      const name = [/^\s*package\s+([\w.]+)/m.exec(text)?.[1] ?? [], basename(file, ".java")].flat().join(".");
      return hasTests && !ran.has(name) ? [name] : [];
    });
  });
}

/** Gives each failed test of a further suite its file, since a report does not say which folder a class came from. */
export function withSuiteFiles(project: Project, tests: readonly TestCase[]): TestCase[] {
  const lacksFile = ({ status, file }: TestCase): boolean => status === "failed" && !file;
  const sources = new Map(
    project.modules
      .filter(
        ({ name, otherTestDirs }) =>
          otherTestDirs?.length && tests.some((test) => test.module === name && lacksFile(test)),
      )
      .map((module) => [module.name, testSourcesOf(project, module)]),
  );
  return tests.map((test) => {
    const source = lacksFile(test) && sources.get(test.module)?.find(({ classes }) => classes.includes(test.suite));
    return source ? { ...test, file: source.file } : test;
  });
}
