import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { scratchRepository } from "../scripts/scratch-repository.ts";
import { againstTarget, ENV, GATEWRIGHT, timed } from "./measure.ts";

const FILES = {
  "pom.xml": `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>bench</groupId><artifactId>noisy</artifactId><version>1</version>
  <properties><maven.compiler.release>17</maven.compiler.release></properties>
  <dependencies>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.12.2</version><scope>test</scope></dependency>
  </dependencies>
  <build><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin>
  </plugins></build>
</project>`,
  "src/test/java/NoisyTest.java": `class NoisyTest {
  @org.junit.jupiter.api.Test
  void prints() {
    String line = "x".repeat(1023);
    for (int count = 0; count < 500 * 1024; count++) System.out.println(line);
  }
}`,
};

/** The driver's peak memory through Discover, where a test prints 500 MB into the log and into its Surefire report. */
export function benchNoisyBuild(): void {
  const scratch = mkdtempSync(join(tmpdir(), "gatewright-noisy-"));
  for (const [name, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(scratch, "noisy", name)), { recursive: true });
    writeFileSync(join(scratch, "noisy", name), content);
  }
  const dir = scratchRepository(join(scratch, "noisy"), "bench");
  const [probe, peak] = [join(scratch, "probe.cjs"), join(scratch, "peak")];
  writeFileSync(
    probe,
    'process.on("exit", () => require("fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)));',
  );
  const env = { ...ENV, MODERNIZATION_JACOCO_WEIGHT: "1", MODERNIZATION_PIT_WEIGHT: "0" };
  timed(process.execPath, ["--require", probe, GATEWRIGHT, "-C", dir, "modernize"], { env }, [3]);
  const logs = join(dir, ".modernization/discover/coverage-jacoco/logs");
  const printed = Math.max(...readdirSync(logs).map((name) => statSync(join(logs, name)).size)) / 2 ** 20;
  console.log(
    `Driver's peak memory while a build prints ${printed.toFixed(0)} MB: ${againstTarget(Number(readFileSync(peak, "utf8")) / 1024, 150, " MB")}`,
  );
  for (const folder of [scratch, dirname(dir)]) rmSync(folder, { recursive: true, force: true });
}
