/** Code and tests outside the usual folders, with the real tools. */

import { describe, expect, it } from "vitest";
import { BUILD_TOOLS } from "../../src/app/build-tools.ts";
import { GRADLE } from "../../src/build-tools/gradle/index.ts";
import { MAVEN } from "../../src/build-tools/maven/index.ts";
import { buildAndMeasure } from "../../src/jvm/build/build-result.ts";
import { repositoriesOf } from "../../src/jvm/build/module.ts";
import { fetchJacoco } from "../../src/jvm/results/coverage.ts";
import { mavenRelease } from "../support/maven-release.ts";
import { addedFolders, pom } from "../support/poms.ts";
import { scratch } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { openProject } from "./open-project.ts";
import { ADDER, SAMPLES, SOURCES } from "./samples.ts";

const MOVED = {
  "src/extra/java/app/Adder.java": SOURCES[ADDER],
  "src/it/java/app/AdderTest.java": SOURCES["src/test/java/app/AdderTest.java"],
};
const gradleWith = (lines) => ({
  ...SAMPLES.gradle.files,
  "build.gradle": `${SAMPLES.gradle.files["build.gradle"]}${lines}\n`,
});
const BUILD_FILES = {
  maven: {
    "pom.xml": SAMPLES.maven.files["pom.xml"].replace(
      "</plugins>",
      `${addedFolders({ "add-source": ["src/extra/java"], "add-test-source": ["${project.basedir}/src/it/java"] })}</plugins>`,
    ),
  },
  gradle: gradleWith("sourceSets.main.java.srcDir 'src/extra/java'\nsourceSets.test.java.srcDir 'src/it/java'"),
};

describe.runIf(requireTools("java", "mvn", "gradle"))("further source folders", () => {
  it.each(BUILD_TOOLS)("count for the Java release, coverage and mutation testing under $name", async (tool) => {
    const { runner, modules, dir, files } = await openProject(tool, { ...BUILD_FILES[tool.id], ...MOVED });
    expect(modules).toMatchObject([{ otherSourceDirs: ["src/extra/java"], otherTestDirs: ["src/it/java"] }]);

    const coverage = { value: { jars: await fetchJacoco(runner, repositoriesOf(modules)), agent: "attached" } };
    const request = { logName: "build", modules, files, dir, coverage, jvmOptions: ["-Dextra=yes"] };
    expect(await buildAndMeasure(runner, { ...request, pastFailedTests: true })).toMatchObject({
      failure: undefined,
      releases: { "com.example:app": 17 },
      coverage: { value: [{ name: "app.Adder", covered: 2, missedLines: [] }] },
    });
    const { mutants } = await runner.mutate({ modules, files, reportDir: scratch() });
    expect(mutants.map(({ status }) => status)).toEqual(["detected", "detected"]);
  });

  it("give no mutants where Gradle's `test` task runs none of their tests", async () => {
    const build = gradleWith("sourceSets.main.java.srcDir 'src/extra/java'\nsourceSets.create('it')");
    const { runner, modules, files } = await openProject(GRADLE, { ...build, ...MOVED });
    expect(modules[0].otherTestDirs).toEqual(["src/it/java"]);
    expect((await runner.mutate({ modules, files, reportDir: scratch() })).mutants).toEqual([]);
  });

  it("are read from the options of Maven's plugins, without generated code or another module's", async () => {
    const helper = addedFolders({
      "add-source": ["legacy", "${project.build.directory}/generated-sources", "src", "src/test/kotlin"],
      "add-test-source": ["src/it/java", "../core/src/test/java", "src/main/kotlin"],
    });
    const body = `<build><plugins>${helper}
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version><executions>
        <execution><id>default-testCompile</id><configuration>
          <compileSourceRoots>src/test/java, contracts</compileSourceRoots></configuration></execution>
        <execution><id>off</id><phase>none</phase><goals><goal>compile</goal></goals><configuration>
          <compileSourceRoots><root>unused</root></compileSourceRoots></configuration></execution>
      </executions></plugin>
      <plugin><groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId><version>1.9.25</version>
        <configuration><sourceDirs><sourceDir>specs</sourceDir></sourceDirs></configuration>
        <executions><execution><goals><goal>test-compile</goal></goals></execution></executions></plugin>
    </plugins></build>`;
    const { modules } = await openProject(MAVEN, { "pom.xml": pom(body) });
    expect(modules).toMatchObject([
      { otherSourceDirs: ["legacy"], otherTestDirs: ["src/it/java", "contracts", "specs"] },
    ]);
  });

  it("hold test resources, unless the application has them too", async () => {
    const list = (item, ...dirs) => dirs.map((dir) => `<${item}><directory>${dir}</directory></${item}>`).join("");
    const helper = addedFolders({ "add-test-resource": [] }).replace(
      "<sources></sources>",
      `<resources>${list("resource", "golden")}</resources>`,
    );
    const dirs = ["fixtures", "src/main/resources", "src/main/resources/db", "${project.basedir}", "target/made"];
    const body = `<build><testResources>${list("testResource", ...dirs)}</testResources><plugins>${helper}</plugins></build>`;
    expect((await openProject(MAVEN, { "pom.xml": pom(body) })).modules[0].testResourceDirs).toEqual([
      "fixtures",
      "golden",
    ]);
  });

  it("are read from Maven 4's own list", async () => {
    const sources = [
      "<scope>main</scope>",
      "<directory>legacy</directory>",
      "<scope>test</scope><directory>checks</directory>",
      "<scope>test</scope><lang>resources</lang><directory>samples</directory>",
    ];
    const text = pom(`<build><sources>${sources.map((each) => `<source>${each}</source>`).join("")}</sources></build>`)
      .replace("<project>", '<project xmlns="http://maven.apache.org/POM/4.1.0" root="true">')
      .replace("4.0.0", "4.1.0");
    const { modules } = await openProject(MAVEN, { "pom.xml": text }, mavenRelease("4.0.0-rc-5"));
    expect(modules).toMatchObject([{ otherSourceDirs: ["legacy"], otherTestDirs: ["checks"] }]);
    expect(modules[0].testResourceDirs).toContain("samples");
  });
});
