import { describe, expect, it } from "vitest";
import { testOnlyEdits } from "../../../src/workflows/modernize/code/behaviour/test-only-edits.ts";

const moduleWith = (scopes = {}) => ({
  name: "g:app",
  testSourceDir: "src/test/java",
  testResourceDirs: ["src/test/resources", "fixtures"],
  resolved: Object.entries(scopes).map(([name, scope]) => ({ name, scope })),
});

describe("a repair of the behaviour", () => {
  it.each([
    "fixtures/application.yml",
    "src/main/resources/application-test.properties",
    "src/main/resources/config/application-integration-test.yaml",
    "src/main/resources/application-smokeTest.yml",
    "src/main/resources/bootstrap-it.yml",
  ])("gives %s to the tests alone", (path) => {
    expect(testOnlyEdits([{ path, after: "a: b" }], [moduleWith()], [moduleWith()])).toEqual([path]);
  });

  it.each(["application.yml", "application-prod.yml", "application-latest.yml", "application-audit.properties"])(
    "gives %s to the service",
    (name) => {
      const files = [{ path: `src/main/resources/${name}`, after: "a: b" }];
      expect(testOnlyEdits(files, [moduleWith()], [moduleWith()])).toEqual([]);
    },
  );

  it("gives the tests alone a library that it adds or moves to their scope", () => {
    const before = moduleWith({ "g:junit": "test", "g:json": "compile", "g:xml": "test" });
    const scopes = { "g:junit": "test", "g:json": "test", "g:xml": "compile", "g:old": "test", "g:new": "runtime" };
    expect(testOnlyEdits([], [before], [moduleWith(scopes)])).toEqual([
      "the library g:json in g:app",
      "the library g:old in g:app",
    ]);
  });
});
