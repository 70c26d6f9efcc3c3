/** Measures how Gatewright's own time grows from 5 modules to 50. That is the time of a whole run, minus Maven's. */

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchRepository } from "../scripts/scratch-repository.ts";
import { againstTarget, ENV, GATEWRIGHT, timed } from "./measure.ts";

const project = (body: string): string => `<project>\n<modelVersion>4.0.0</modelVersion>\n${body}\n</project>\n`;
const own = (name: string): string =>
  `<groupId>com.example</groupId><artifactId>${name}</artifactId><version>1</version>`;
const boot = (name: string): string =>
  `<groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-${name}</artifactId>`;

/** Each module depends on the one before it, and has a class to migrate and a test. */
function moduleFiles(index: number): Record<string, string> {
  const name = `m${index}`;
  const needs = index === 0 ? "" : `<dependencies><dependency>${own(`m${index - 1}`)}</dependency></dependencies>`;
  return {
    [`${name}/pom.xml`]: project(`<parent>${own("root")}</parent><artifactId>${name}</artifactId>${needs}`),
    [`${name}/src/main/java/${name}/Part.java`]: `package ${name};

import org.springframework.boot.autoconfigure.jackson.JacksonProperties;

class Part {
  Object properties() { return new JacksonProperties(); }
}
`,
    [`${name}/src/test/java/${name}/PartTest.java`]: `package ${name};

class PartTest {
  @org.junit.jupiter.api.Test void has() { org.junit.jupiter.api.Assertions.assertNotNull(new Part().properties()); }
}
`,
  };
}

function generate(dir: string, size: number): void {
  const indexes = Array.from({ length: size }, (_, index) => index);
  const root = project(`<parent>${boot("parent")}<version>3.5.16</version><relativePath/></parent>
${own("root")}<packaging>pom</packaging>
<modules>${indexes.map((index) => `<module>m${index}</module>`).join("")}</modules>
<dependencies><dependency>${boot("web")}</dependency><dependency>${boot("test")}<scope>test</scope></dependency></dependencies>`);
  const files = [[".gitignore", "target/\n"], ["pom.xml", root], ...indexes.map(moduleFiles).flatMap(Object.entries)];
  for (const [name, text] of files) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
}

function ownSeconds(size: number): number {
  const source = mkdtempSync(join(tmpdir(), "gatewright-bench-"));
  generate(source, size);
  const dir = scratchRepository(source, "bench");
  const env = {
    ...ENV,
    MAVEN_CLOCK: join(source, "clock"),
    XDG_CACHE_HOME: join(source, "cache"),
    MODERNIZATION_JACOCO_WEIGHT: "1",
    MODERNIZATION_PIT_WEIGHT: "0",
    // Maven's time does not count, so it need not start a JVM for each module's one test.
    MODERNIZATION_MAVEN_ARGS: "-DforkCount=0",
  };
  const command = [GATEWRIGHT, "-C", dir, "modernize", "--agent", "none", "--yes", "--spring-boot", "4.0"];
  const whole = timed(process.execPath, ["--require", resolve("bench/maven-clock.cjs"), ...command], { env });
  const maven = Number(readFileSync(env.MAVEN_CLOCK, "utf8"));
  console.log(`  ${size} modules: ${whole.toFixed(1)} s, of which Maven ${maven.toFixed(1)} s`);
  for (const each of [source, dirname(dir)]) rmSync(each, { recursive: true, force: true });
  return whole - maven;
}

export function benchModules(): void {
  const [few, many] = [ownSeconds(5), ownSeconds(50)];
  console.log(
    `Own time for 50 modules: ${many.toFixed(1)} s against ${few.toFixed(1)} s for 5: ${againstTarget(many / few, 10, "×")}`,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) benchModules();
