/** Phrases that several reports share. Pure. */

import type { Assessed } from "../../../jvm/assessed.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { folderOf } from "../../../jvm/build/module.ts";
import { artifactOf } from "../../../jvm/coordinates.ts";
import type { TestCase } from "../../../jvm/results/test-reports.ts";
import { percent, plain } from "../../../system/markdown.ts";
import { count } from "../../../system/wording.ts";
import { describeVulnerabilities, type Scan } from "../tasks/vulnerabilities.ts";
import type { Figures, Measurements } from "../test/score.ts";
import { passed } from "../verify/compare-tests.ts";

export function notAssessed(reason: string): string {
  return `not assessed (${plain(reason)})`;
}

export function projectName(modules: readonly Module[]): string {
  return plain(artifactOf(modules.find((module) => folderOf(module) === ".")?.name ?? ":project"));
}

export function stackPhrase(java: number | undefined, boot: string | undefined): string {
  return `${java ? `Java ${java}` : "Java (no release set)"}${boot ? ` and Spring Boot ${plain(boot)}` : ""}`;
}

export function coveragePhrase(
  { coverage }: Pick<Measurements, "coverage">,
  total: Pick<Figures, "lines" | "coveredLines" | "lineCoverage">,
): string {
  if (total.lineCoverage === undefined) return notAssessed(coverage.reason ?? "there is no line to cover");
  return `${percent(total.lineCoverage)} (${total.coveredLines} of ${total.lines} lines)`;
}

export function strengthPhrase({ mutants }: Measurements, total: Figures): string {
  if (total.strength === undefined) return notAssessed(mutants.reason ?? "no mutant is covered by a test");
  const detected = `${total.detectedMutants} of ${total.coveredMutants} covered mutants detected`;
  return `${percent(total.strength)} (${detected}; mutation coverage ${percent(total.mutationCoverage)})`;
}

export function vulnerabilityPhrase(scan: Assessed<Scan>): string {
  return scan.reason === undefined
    ? `${describeVulnerabilities(scan.value)}, by OSV data of ${scan.value.dataDate}`
    : notAssessed(scan.reason);
}

export function describeTests(tests: readonly TestCase[]): string {
  if (tests.length === 0) return "no test ran";
  const others = (["failed", "skipped"] as const)
    .map((status) => [tests.filter((test) => test.status === status).length, status] as const)
    .filter(([amount]) => amount > 0);
  return [`${count(tests.filter(passed).length, "test")} passed`, ...others.map((each) => each.join(" "))].join(", ");
}

export function keptTests(kept: number): string {
  return kept === 0
    ? "no test to keep"
    : kept === 1
      ? "the one test that passed before"
      : `all ${kept} tests that passed before`;
}

export function changesPhrase(changes: readonly { file: string }[]): string {
  return `${count(changes.length, "change")} in ${count(new Set(changes.map(({ file }) => file)).size, "file")}`;
}

export function rejectionPhrase(reason: string | undefined, hasAgent: boolean): string | undefined {
  return (
    reason &&
    `Written again after a rejection: "${plain(reason)}". ${hasAgent ? "The agent is given that reason." : "With no agent, the reason is recorded and not acted on."}`
  );
}
