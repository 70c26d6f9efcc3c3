/** Work that was done earlier, or beside a build, is not done again. With real Maven. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { bootParent, dependency, pom } from "../support/poms.ts";
import { repository, scratch, until, write } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { NO_PIT, upgradeIn } from "../support/upgrade.ts";

const project = (test) => ({
  "pom.xml": pom(`${bootParent("3.5.16")}
    <dependencies>${dependency("org.springframework.boot:spring-boot-starter-test", "<scope>test</scope>")}</dependencies>`),
  "src/main/java/app/Sum.java": "package app;\nclass Sum { static int of(int a, int b) { return a + b; } }\n",
  "src/test/java/app/SumTest.java": `package app;\nimport org.junit.jupiter.api.*;\nclass SumTest { @Test void adds() throws Exception { ${test} } }\n`,
});
const entriesOf = (...path) => (existsSync(join(...path)) ? readdirSync(join(...path), { recursive: true }) : []);

describe.runIf(requireTools("java", "mvn"))("a run", () => {
  it("reuses the mutation testing of the same code, and not after a test has changed", async () => {
    const cache = scratch();
    const discover = async (files) => {
      const dir = repository(files);
      const said = await upgradeIn(dir, { XDG_CACHE_HOME: cache }).start(3);
      const ranPit = entriesOf(dir, ".modernization/discover/coverage-pitest/logs").length > 0;
      return [/\d+ of \d+ mutants/.exec(said)?.[0], ranPit];
    };
    const strong = project("Assertions.assertEquals(3, Sum.of(1, 2));");
    expect(await discover(strong)).toEqual(["2 of 2 mutants", true]);
    expect(await discover({ ...strong, "README.md": "Adds.\n" })).toEqual(["2 of 2 mutants", false]);
    expect(await discover(project("Sum.of(1, 2);"))).toEqual(["0 of 2 mutants", true]);
  });

  it("resolves the target during the first build, so that the plan starts no Maven for it", async () => {
    const [cache, signals] = [scratch(), scratch()];
    const go = JSON.stringify(join(signals, "go"));
    const dir = repository(project(`while (!new java.io.File(${go}).exists()) Thread.sleep(100);`));
    const { start, decide, file } = upgradeIn(dir, { ...NO_PIT, XDG_CACHE_HOME: cache });
    const discovering = start(3, "--spring-boot", "4.0");
    try {
      await until(
        () => entriesOf(cache, "gatewright/models").some((name) => name.endsWith(".json")),
        "the new model",
        300,
      );
    } finally {
      write(signals, { go: "" });
      await discovering;
    }
    await decide(3, "approve");
    expect(file("determine/modernization-plan.md")).toMatch(/4\.0\.\d+/);
    const modelLogs = (phase) =>
      entriesOf(dir, ".modernization", phase).filter((name) => /migration-model.*log$/.test(name));
    expect(modelLogs("discover/look-ahead")).toHaveLength(1);
    expect(modelLogs("determine")).toEqual([]);
  });
});
