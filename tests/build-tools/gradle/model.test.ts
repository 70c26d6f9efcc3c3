import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { offlineTestCommand } from "../../../src/build-tools/gradle/build.ts";
import { readModel } from "../../../src/build-tools/gradle/model.ts";
import { Workspace } from "../../../src/jvm/edit/workspace.ts";
import { testFoldersOf } from "../../../src/workflows/modernize/agent/briefing.ts";
import { scratch, write } from "../../support/repository.ts";

const EMPTY = { declared: [], direct: [], libraries: [], platforms: [] };

/**
 * The modules of a project, from what the init script would write. `sets` has each source set's further folders, and
 * `tasks` the source set whose classes each `Test` task runs.
 */
async function modulesOf(sets, tasks = {}, suites = []) {
  const dir = scratch();
  const classesOf = (name) => [join(dir, "build/classes/java", name)];
  const sourceSets = Object.entries({ main: [], test: [], ...sets }).map(([name, more]) => ({
    name,
    javaDirs: [join(dir, "src", name, "java")],
    sourceDirs: [`src/${name}/java`, `src/${name}/kotlin`, ...more].map((each) => join(dir, each)),
    resourceDirs: [join(dir, "src", name, "resources")],
    classesDirs: classesOf(name),
    compile: EMPTY,
    runtime: EMPTY,
  }));
  const project = {
    path: ":",
    name: "g:app",
    version: "1",
    buildFile: join(dir, "build.gradle"),
    buildDir: join(dir, "build"),
    archiveDir: null,
    java: "17",
    isWar: false,
    hasJacoco: false,
    plugins: {},
    formatTasks: [],
    versions: {},
    managed: {},
    repositories: [],
    sourceSets,
    testTasks: Object.entries({ test: "test", ...tasks }).map(([name, set]) => ({ name, classesDirs: classesOf(set) })),
    suites: ["test", ...suites],
  };
  write(dir, { "model.json": JSON.stringify({ gradle: "8.14", projects: [project] }) });
  const gradle = { require: async () => "log", setup: { projectDir: dir } };
  return (await readModel(gradle, "model", { model: join(dir, "model.json") })).modules;
}

function scopesOf(modules, paths) {
  const dir = scratch();
  write(dir, Object.fromEntries(paths.map((path) => [path, ""])));
  const workspace = Workspace.open(dir, modules, paths);
  return paths.map((path) => workspace.source(path)?.scope);
}

describe("a source set", () => {
  it("holds tests if a Test task runs its classes, whatever its name", async () => {
    const modules = await modulesOf({ acceptance: [], apiSpec: [], latest: [] }, { accept: "acceptance" });
    expect(testFoldersOf(modules)).toEqual(["src/test", "src/acceptance"]);
    const paths = ["src/acceptance/kotlin/A.kt", "src/acceptance/resources/a.yml", "src/apiSpec/java/A.java"];
    expect(scopesOf(modules, paths)).toEqual(["test", "test", "main"]);
  });

  it("counts as tests if it only supports them, or has lost its task", async () => {
    const modules = await modulesOf({ testFixtures: [], smokeTest: [] });
    expect(testFoldersOf(modules)).toEqual(["src/test", "src/testFixtures", "src/smokeTest"]);
  });

  it("has its folders of every language, apart from generated ones", async () => {
    const modules = await modulesOf({ main: ["code", "build/made"], test: ["tests", "build/made-tests"] });
    expect(testFoldersOf(modules)).toEqual(["src/test", "tests"]);
    expect(scopesOf(modules, ["tests/A.kt", "code/B.kt", "build/made/C.kt"])).toEqual(["test", "main", undefined]);
  });

  it("never turns the application's code into tests", async () => {
    const modules = await modulesOf({ test: ["src/main/kotlin", "src", "."] }, { selfCheck: "main" });
    expect(testFoldersOf(modules)).toEqual(["src/test"]);
    expect(scopesOf(modules, ["src/main/kotlin/A.kt"])).toEqual(["main"]);
  });
});

describe("an agent's command", () => {
  const tasksOf = (modules, testClass) =>
    offlineTestCommand({ launcher: ["gradle"], args: ["-q"] }, modules, testClass)
      .join(" ")
      .split("-q ")[1];

  it("runs the tests that a build runs, and no task that is meant for a deployed service", async () => {
    const modules = await modulesOf({ web: [], live: [] }, { web: "web", live: "live" }, ["web"]);
    expect(tasksOf(modules)).toBe("--continue test :web :check");
    expect(tasksOf(modules, "ATest")).toBe("test --tests ATest");
  });

  it("runs only `test` where there is no other, and for the module of an earlier run", async () => {
    expect(tasksOf(await modulesOf({}))).toBe("test");
    expect(tasksOf([{ packaging: "jar", properties: {} }])).toBe("test");
  });
});
