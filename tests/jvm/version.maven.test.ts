import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { compareVersions } from "../../src/jvm/version.ts";
import { requireTools } from "../support/tools.ts";

type Pair = [string, string];

const MAVEN_VERSION = "3.9.16";

const ORACLE = `
import java.io.*;
import org.apache.maven.artifact.versioning.ComparableVersion;

class Oracle {
  public static void main(String[] args) {
    StringBuilder signs = new StringBuilder();
    new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
      String[] pair = line.split(" ", -1);
      int order = new ComparableVersion(pair[0]).compareTo(new ComparableVersion(pair[1]));
      signs.append(Integer.signum(order)).append(" ");
    });
    System.out.print(signs);
  }
}`;

function mavenOrder(pairs: readonly Pair[]): number[] {
  const cwd = mkdtempSync(join(tmpdir(), "gatewright-version-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const copy = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";
  const artifact = `-Dartifact=org.apache.maven:maven-artifact:${MAVEN_VERSION}`;
  execFileSync("mvn", ["-B", "-q", copy, artifact, `-DoutputDirectory=${cwd}`], { cwd, stdio: "inherit" });
  writeFileSync(join(cwd, "Oracle.java"), ORACLE);
  const input = pairs.map((pair) => `${pair.join(" ")}\n`).join("");
  const args = ["-cp", `maven-artifact-${MAVEN_VERSION}.jar`, "Oracle.java"];
  return execFileSync("java", args, { cwd, input, encoding: "utf8" }).trim().split(" ").map(Number);
}

const number = fc.constantFrom("0", "0", "00", "1", "01", "2", "10", "2147483648", "99999999999999999999");
const qualifier = fc.constantFrom(
  ..."a b m M alpha beta milestone rc CR SNAPSHOT ga Final RELEASE sp jre v x _ +".split(" "),
);
const separator = fc.constantFrom(".", ".", ".", "-", "-", "", "", "..", "-.");
const tail = fc
  .array(fc.tuple(separator, fc.oneof(number, qualifier)), { maxLength: 3 })
  .map((parts) => parts.flat().join(""));

// A shared start makes the later parts decide, which two unrelated versions seldom let them do.
const pair = fc
  .tuple(fc.constantFrom("1", "1.0", "0", ""), tail, tail, tail, fc.constantFrom("", "", "", ".", "-"))
  .map(([first, shared, left, right, end]): Pair => [first + shared + left + end, first + shared + right]);

describe.runIf(requireTools("java", "mvn"))("compareVersions", () => {
  it(`orders generated versions as Maven ${MAVEN_VERSION} does`, () => {
    const pairs = fc.sample(pair, { seed: 39, numRuns: 100_000 });
    const expected = mavenOrder(pairs);
    const disagreements = pairs
      .map(([a, b], index) => ({ a, b, ours: compareVersions(a, b), maven: expected[index] }))
      .filter(({ ours, maven }) => ours !== maven)
      .sort((x, y) => (x.a + x.b).length - (y.a + y.b).length);
    expect(new Set(expected)).toEqual(new Set([-1, 0, 1]));
    expect(disagreements.slice(0, 10), `${disagreements.length} pairs disagree`).toEqual([]);
  });
});
