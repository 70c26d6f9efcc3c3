import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import type { Work } from "../../../engine/index.ts";
import { type Assessed, assess } from "../../../jvm/assessed.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { type PackageVersion, scanArchive, scanOnline } from "../../../osv/index.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { count } from "../../../system/wording.ts";
import { settingsOf } from "../settings.ts";
import { optionalTask, runTask } from "./task.ts";

export const SEVERITIES = ["critical", "high", "moderate", "low", "unknown"] as const;

const Vulnerability = z.object({
  id: z.string(),
  aliases: z.array(z.string()),
  summary: z.string(),
  severity: z.enum(SEVERITIES),
  fixedIn: z.optional(z.string()),
});

export const Scan = z.object({
  source: z.string(),
  dataDate: z.string(),
  findings: z.array(z.object({ name: z.string(), version: z.string(), vulnerabilities: z.array(Vulnerability) })),
});
export type Scan = z.infer<typeof Scan>;

export const VULNERABILITIES_TASK = "dependency-vulnerabilities";

/** Absent when they were not assessed. */
export function vulnerabilityCount({ value }: Assessed<Scan>): number | undefined {
  return value && new Set(value.findings.flatMap(({ vulnerabilities }) => vulnerabilities.map(({ id }) => id))).size;
}

/** `3 known (1 critical, 2 low)`. An advisory that affects several packages counts once. */
export function describeVulnerabilities({ findings }: Scan): string {
  const all = new Map(
    findings.flatMap(({ vulnerabilities }) => vulnerabilities).map(({ id, severity }) => [id, severity]),
  );
  const bySeverity = SEVERITIES.map(
    (severity) => [[...all.values()].filter((each) => each === severity).length, severity] as const,
  )
    .filter(([amount]) => amount > 0)
    .map(([amount, severity]) => `${amount} ${severity}`);
  return all.size === 0
    ? "none known"
    : `${all.size} known in ${count(findings.length, "package")} (${bySeverity.join(", ")})`;
}

/** The project's own modules are never looked up, since their names may be private. */
export function scanPackages(
  work: Work,
  found: readonly PackageVersion[],
  modules: readonly Module[],
): Promise<Assessed<Scan>> {
  const { VULN_SCANNER: scanner, OSV_URL: url, OSV_ARCHIVE } = settingsOf(work);
  const archive = OSV_ARCHIVE && resolve(work.project.dir, OSV_ARCHIVE);
  const outside = found.filter(({ name }) => !modules.some((module) => module.name === name));
  const packages = [...new Map(outside.map(({ name, version }) => [`${name}:${version}`, { name, version }])).values()];
  const { signal } = work.supervisor;
  const task = optionalTask({
    id: VULNERABILITIES_TASK,
    title: "Look up known vulnerabilities",
    data: Scan,
    inputs: {
      packages,
      scanner,
      url,
      archive,
      changed: archive && statSync(archive, { throwIfNoEntry: false })?.mtimeMs,
    },
    note: describeVulnerabilities,
  });
  return runTask(work, task, async (dir) => {
    const scan =
      scanner === "none"
        ? { reason: "VULN_SCANNER is none" }
        : await assess(() =>
            archive ? scanArchive(packages, archive, signal) : scanOnline(packages, { url, signal }),
          );
    const result = scan.value
      ? `${scan.value.source}: ${describeVulnerabilities(scan.value)}`
      : `Not assessed: ${scan.reason}`;
    writeAtomic(join(dir, "logs/scan.log"), `${count(packages.length, "package")} to look up\n${result}\n`);
    return scan;
  });
}
