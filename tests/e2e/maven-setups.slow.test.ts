/** Maven as people configure it. Its other releases are real, and come from the Maven repository. */
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { mavenRelease } from "../support/maven-release.ts";
import { bootParent, dependency, pom } from "../support/poms.ts";
import { git, read, repository, scratch, write } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { NEWEST, NO_PIT, upgradeIn } from "../support/upgrade.ts";

const newPom = (body) =>
  `<project xmlns="http://maven.apache.org/POM/4.1.0"><modelVersion>4.1.0</modelVersion>${body}</project>\n`;
const TESTS = `<dependencies>${dependency("org.springframework.boot:spring-boot-starter-test", "<scope>test</scope>")}</dependencies>`;
const SUM = "package app;\npublic class Sum { public static int of(int a, int b) { return a + b; } }\n";
const testOf = (check) =>
  `package app;\nimport org.junit.jupiter.api.*;\nclass SumTest { @Test void adds() { Assertions.assertEquals(3, Sum.of(1, 2)); ${check} } }\n`;

describe.runIf(requireTools("java", "mvn"))("an upgrade", () => {
  it("works on a quiet Maven 4, with subprojects that are listed or found", async () => {
    const dir = repository({
      ".mvn/maven.config": "-q\n",
      "pom.xml":
        newPom(`${bootParent("3.5.16")}<groupId>example</groupId><artifactId>root</artifactId><version>1</version>
        <packaging>pom</packaging><subprojects><subproject>parts</subproject></subprojects>`),
      "parts/pom.xml": newPom("<parent/><artifactId>parts</artifactId><packaging>pom</packaging>"),
      "parts/core/pom.xml": newPom(`<parent/><artifactId>core</artifactId>${TESTS}`),
      "parts/core/src/main/java/app/Sum.java": SUM,
      "parts/core/src/test/java/app/SumTest.java": testOf(""),
    });
    const settings = { MVN: mavenRelease("4.0.0-rc-5"), MODERNIZATION_TESTABILITY_THRESHOLD: "0" };
    const { start, branch } = upgradeIn(dir, { ...settings, MODERNIZATION_IGNORE: "*:*" });
    expect(await start(0, "--yes", "--spring-boot", "4.0")).toMatch(
      /Maven 4\.0\.0-rc-5[\s\S]*3 modules[\s\S]*2 of 2 mutants detected[\s\S]*green with/,
    );
    expect(git(dir, "show", `${await branch()}:pom.xml`)).toMatch(/<version>4\.0\.\d+</);
  });

  it("replaces a wrapper that is too old, and takes all but the JDK from ~/.mavenrc", async () => {
    const [home, properties] = [scratch(), ".mvn/wrapper/maven-wrapper.properties"];
    const seen = join(home, "seen");
    write(home, { ".mavenrc": `JAVA_HOME=/no/such/jdk\nREGION=eu\nMAVEN_OPTS=-Dregion=$REGION\necho Hello\n` });
    const dir = repository({
      mvnw: `exec "${mavenRelease("3.6.1")}" "$@"\n`,
      [properties]: "distributionUrl=https://repo.example/apache-maven/3.6.1/apache-maven-3.6.1-bin.zip\n",
      "pom.xml": pom(`${bootParent("3.5.16")}${TESTS}
        <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>
          <systemPropertyVariables><seen>\${region}</seen></systemPropertyVariables></configuration></plugin></plugins></build>`),
      "src/main/java/app/Sum.java": SUM,
      "src/test/java/app/SumTest.java": testOf(`Assertions.assertDoesNotThrow(() -> java.nio.file.Files.writeString(
        java.nio.file.Path.of("${seen}"), System.getProperty("seen") + Runtime.version().feature()));`),
    });
    const { start, branch } = upgradeIn(dir, { ...NO_PIT, MODERNIZATION_IGNORE: "*:*", HOME: home });
    expect(await start(0, "--yes", "--spring-boot", "4.0")).toContain(
      "runs Maven 3.6.1, and Gatewright needs 3.6.3 or later",
    );
    expect(read(home, "seen")).toBe(`eu${NEWEST.version}`);
    expect(git(dir, "show", `${await branch()}:${properties}`)).toContain("apache-maven-3.9.");

    // All is downloaded now.
    const offline = repository({
      ".mvn/maven.config": "-o\n",
      "pom.xml": read(dir, "pom.xml"),
      "src/main/java/app/Sum.java": SUM,
    });
    const second = upgradeIn(offline, { ...NO_PIT, MODERNIZATION_IGNORE: "*:*" });
    await second.start(3);
    expect((await second.json("status")).current_state).toBe("DISCOVER_AWAITING_APPROVAL");
  });
});
