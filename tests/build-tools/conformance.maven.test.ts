/** What every build tool has to do when it runs. These tests start the real tools. */

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { BUILD_TOOLS } from "../../src/app/build-tools.ts";
import { filesIn } from "../../src/jvm/build/build-files.ts";
import { buildAndMeasure } from "../../src/jvm/build/build-result.ts";
import { repositoriesOf } from "../../src/jvm/build/module.ts";
import { fetchJacoco } from "../../src/jvm/results/coverage.ts";
import { readSbom } from "../../src/jvm/results/sbom.ts";
import { BOOT_BOM } from "../../src/jvm/stack.ts";
import { git, read, write } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { openProject } from "./open-project.ts";
import { ADDER, FORMATTED_ADDER, SAMPLES, SOURCES } from "./samples.ts";

const openSample = (tool) => openProject(tool, { ...SAMPLES[tool.id].files, ...SOURCES });

describe.runIf(requireTools("java", "mvn", "gradle")).each(BUILD_TOOLS)("$name", (tool) => {
  it("reads the model, and resolves through the project's repositories", async () => {
    const { runner, modules, projectDir, dir } = await openSample(tool);
    expect(modules).toMatchObject([{ name: "com.example:app", buildFile: tool.rootFiles[0], java: 17, boot: "3.5.6" }]);
    expect(modules[0].resolved.map(({ name, scope, via }) => [name, scope, via])).toEqual([
      ["org.apache.commons:commons-text", "compile", []],
      ["junit:junit", "test", []],
      ["org.hamcrest:hamcrest-core", "test", ["junit:junit"]],
      ["org.hamcrest:hamcrest", "test", ["junit:junit", "org.hamcrest:hamcrest-core"]],
    ]);
    expect(readSbom(join(dir, "bom.json"))).toContainEqual({ name: "junit:junit", version: "4.13.2" });

    const repositories = repositoriesOf(modules);
    const managed = await runner.managedBy("bom", { repositories, boms: [{ name: BOOT_BOM, version: "3.5.6" }] }, dir);
    expect(managed.dependencies).toContainEqual({
      name: "junit:junit",
      version: "4.13.2",
      origin: `${BOOT_BOM}:3.5.6`,
    });
    expect((await runner.listReleases("releases", ["junit:junit"], repositories))["junit:junit"]).toContain("4.12");
    const [store, artifact] = [runner.artifactStore(dir), { name: "junit:junit", version: "4.12" }];
    const paths = await store.download("junit", { repositories, dependencies: [artifact], alone: true });
    expect(paths).toEqual([store.find(artifact, "jar")]);
    expect(paths.map(store.identify)).toEqual([artifact]);
    await expect(
      runner.download("missing", { repositories, dependencies: [{ name: "junit:junit", version: "0.0.404" }] }),
    ).rejects.toMatchObject({ failure: { kind: "download" } });
    expect(git(projectDir, "status", "--porcelain")).toBe("");
  });

  it("formats and compiles, and says where the code is wrong", async () => {
    const { runner, modules, projectDir } = await openSample(tool);
    const compiler = runner.compiler(modules, await tool.readFiles(filesIn(projectDir)), () => {});
    expect(compiler.hasFormatter).toBe(true);
    write(projectDir, { [ADDER]: FORMATTED_ADDER.replace("a + b", "a+c") });
    expect(await compiler.compile({ format: true })).toMatchObject({
      formatterFailed: false,
      failure: { kind: "compile", errors: [{ file: ADDER, line: 6 }] },
    });
    write(projectDir, { [ADDER]: FORMATTED_ADDER.replace("a + b", "a+b") });
    await runner.format(modules);
    expect(read(join(projectDir, ADDER))).toBe(FORMATTED_ADDER);
  });

  it("builds with tests and coverage, and mutates, with no change to the project", async () => {
    const { runner, modules, projectDir, dir, files } = await openSample(tool);
    const coverage = { value: { jars: await fetchJacoco(runner, repositoriesOf(modules)), agent: "attached" } };
    const build = (more) => buildAndMeasure(runner, { logName: "build", modules, files, dir, coverage, ...more });
    const statuses = ({ tests }) => Object.fromEntries(tests.map(({ name, status }) => [name, status]));
    expect(tool.ownCoverage(modules).measures).toBe(false);

    const red = await build({ pastFailedTests: false });
    expect(red.failure.kind).toBe("build");
    expect(statuses(red)).toEqual({ adds: "passed", getsExtras: "failed" });

    const green = await build({ pastFailedTests: true, jvmOptions: ["-Dextra=yes"] });
    expect(statuses(green)).toEqual({ adds: "passed", getsExtras: "passed" });
    expect(green).toMatchObject({
      failure: undefined,
      releases: { "com.example:app": 17 },
      coverage: { value: [{ name: "app.Adder", covered: 2, missedLines: [] }] },
    });

    const reportDir = join(dir, "pit");
    mkdirSync(reportDir);
    const { mutants } = await runner.mutate({ modules, files, reportDir });
    expect(mutants.map(({ className, status }) => `${className} ${status}`)).toEqual([
      "app.Adder detected",
      "app.Adder detected",
    ]);
    expect(git(projectDir, "status", "--porcelain")).toBe("");
  });
});
