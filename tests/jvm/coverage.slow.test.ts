import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { MAVEN } from "../../src/build-tools/maven/index.ts";
import { fetchJacoco, measureCoverage } from "../../src/jvm/results/coverage.ts";
import { Supervisor } from "../../src/system/supervisor.ts";
import { scratch, write } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { NEWEST } from "../support/upgrade.ts";

const source = (name, word) => `package shop;
public class ${name} {
  public static void main(String[] args) { System.out.println("${word}"); }
}
`;

describe.runIf(requireTools("java", "mvn"))("coverage of two modules, of which one ran", () => {
  it.each([
    ["is read in one JVM", "Other", "Unused", ["jacoco.log"]],
    ["keeps two source files of one name apart", "Main", "Unused", ["jacoco-a.log", "jacoco-b.log"]],
    ["keeps a generated class from its namesake", "Other", "Main", ["jacoco-a.log", "jacoco-b.log", "jacoco.log"]],
  ])("%s", async (_, second, generated, logs) => {
    const [projectDir, logDir, reportDir] = [scratch(), scratch(), scratch()];
    const sources = { "a/src/shop/Main.java": source("Main", "a"), [`b/src/shop/${second}.java`]: source(second, "b") };
    write(projectDir, { ...sources, [`b/gen/${generated}.java`]: source(generated, "generated") });
    const supervisor = await Supervisor.start(join(scratch(), "record.json"), new AbortController().signal);
    onTestFinished(() => supervisor.stop());
    const setup = { supervisor, projectDir, logDir, jdk: NEWEST, launcher: ["mvn"], args: [] };
    const maven = MAVEN.open({ ...setup, timeoutSeconds: 600, progress() {} });
    const jars = await fetchJacoco(maven.with({ logDir: scratch() }), []);
    const jdk = (tool, ...args) => execFileSync(join(NEWEST.home, "bin", tool), args, { cwd: projectDir });
    const files = Object.keys(sources);
    for (const file of [...files, `b/gen/${generated}.java`]) jdk("javac", "-d", `${file[0]}/classes`, file);
    jdk("java", `-javaagent:${jars.agent}=includes=shop.*`, "-cp", "a/classes", "shop.Main");

    const modules = ["a", "b"].map((name) => ({ name, sourceDir: `${name}/src`, classesDir: `${name}/classes` }));
    const dataFiles = [join(projectDir, "jacoco.exec")];
    expect(await measureCoverage(maven.setup, { jars, dataFiles, modules, files, reportDir })).toEqual([
      { module: "a", name: "shop.Main", covered: 1, missedLines: [2] },
      { module: "b", name: `shop.${second}`, covered: 0, missedLines: [2, 3] },
    ]);
    expect(readdirSync(logDir).sort()).toEqual(logs);
  });
});
