import { expect, it } from "vitest";
import { sourceOfTest } from "../../../src/workflows/modernize/verify/compare-tests.ts";
import { neverRun, withSuiteFiles } from "../../../src/workflows/modernize/verify/test-sources.ts";
import { scratch, write } from "../../support/repository.ts";

const FILES = {
  "src/test/java/a/UnitTest.java": "package a;\nclass UnitTest {\n  @Test void runs() {}\n}",
  "src/integration/java/a/WebTest.java": "package a;\nclass WebTest {\n  @Test void runs() {}\n}",
  "src/integration/java/a/Base.java": "package a;\nabstract class Base {\n  @Test void runs() {}\n}",
  "tests/Cats.kt": "package a\nclass CatTest {\n  @Test fun eats() {}\n}",
};
const MODULE = { name: "g:a", testSourceDir: "src/test/java", otherTestDirs: ["src/integration/java", "tests"] };
const result = (suite, status) => ({ module: "g:a", suite, className: suite, name: "runs", status });

function projectOf(module, files = FILES) {
  const projectDir = scratch();
  write(projectDir, files);
  return { projectDir, files: Object.keys(files), modules: [module] };
}

it("names the test classes of every suite that did not run", () => {
  expect(neverRun(projectOf(MODULE), [result("a.UnitTest", "passed")])).toEqual(["a.WebTest", "a.CatTest"]);
  expect(neverRun(projectOf({ ...MODULE, otherTestDirs: undefined }), [])).toEqual(["a.UnitTest"]);
});

it("knows a test whose annotation is written with its package", () => {
  const files = Object.entries(FILES).map(([path, code]) => [path, code.replace("@Test", "@org.junit.Test")]);
  expect(neverRun(projectOf(MODULE, Object.fromEntries(files)), [])).toEqual(["a.UnitTest", "a.WebTest", "a.CatTest"]);
});

it("traces a failed test to the folder of its own suite", () => {
  const failed = ["a.UnitTest", "a.WebTest", "a.CatTest"].map((suite) => result(suite, "failed"));
  expect(withSuiteFiles(projectOf(MODULE), failed).map((test) => sourceOfTest(test, [MODULE]))).toEqual([
    "src/test/java/a/UnitTest.java",
    "src/integration/java/a/WebTest.java",
    "tests/Cats.kt",
  ]);
});

it("names a Java test by its package, whatever its folder", () => {
  const project = projectOf({ ...MODULE, otherTestDirs: ["src/integration"] });
  expect(neverRun(project, [result("a.UnitTest", "passed")])).toEqual(["a.WebTest"]);
  expect(neverRun(project, [result("a.WebTest", "passed")])).toEqual(["a.UnitTest"]);
});
