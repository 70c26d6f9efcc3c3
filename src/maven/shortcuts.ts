/** Ways to make a Maven run cheaper that leave its result as it is. The final build takes none of them. */
import type { Module } from "./effective-pom.ts";
import type { Jdk } from "./jdk.ts";
import { JACOCO_PLUGIN } from "./plugins.ts";

/** The flags below are on their way out of the JDK, and an unknown one would stop the JVM. */
function isTried({ version }: Jdk): boolean {
  return version >= 17 && version <= 25;
}

/**
 * The optimizing compiler and a concurrent collector cost more than they return in a JVM that lives for a minute. The
 * second flag changes only the default, where `UseSerialGC` would clash with a collector that the project names.
 */
export function quickStart(jdk: Jdk): string[] {
  return ["-XX:TieredStopAtLevel=1", ...(isTried(jdk) ? ["-XX:+NeverActAsServerClassMachine"] : [])];
}

const PROFILES = ["Calls", "VirtualCalls", "InlinedCalls", "Branches", "Checkcasts"];

/**
 * For Maven's own JVM, where it writes an SBOM. That hashes every jar eight ways, which the quick compiler's code does
 * slowly. So the optimizing one is back on, with no profiling, and with room for nothing but the digests.
 */
export function quickHashing(jdk: Jdk): string[] {
  if (!isTried(jdk)) return [];
  return [
    "-XX:TieredStopAtLevel=4",
    "-XX:+UnlockDiagnosticVMOptions",
    ...PROFILES.map((kind) => `-XX:-C1Profile${kind}`),
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=MaxNodeLimit,*.*,1",
    "-XX:CompileCommand=MaxNodeLimit,sun.security.provider.*::*,80000",
  ];
}

/**
 * For a build whose coverage nobody reads. The project's own JaCoCo still starts and reports, so a version that is too
 * old still fails, but it no longer rewrites each class of each library as that is loaded.
 */
export function idleJacoco(modules: readonly Module[]): string[] {
  const goals = modules
    .flatMap(({ plugins }) => plugins)
    .flatMap(({ name, goals }) => (name === JACOCO_PLUGIN ? goals : []));
  return goals.length === 0 || goals.includes("check") ? [] : ["-Djacoco.exclClassLoaders=*"];
}

/** For the many JVMs that load again, each from nothing, the classes that a build has just verified. */
export function withoutVerifier(jdk: Jdk): string[] {
  return isTried(jdk) ? ["-Xverify:none"] : [];
}

const skipping = (names: readonly string[]): string[] => names.map((name) => `-D${name}=true`);

/** Checks and reports that the verifying build runs anyway, and that no compilation depends on. */
export const SKIP_CHECKS = skipping([
  "checkstyle.skip",
  "enforcer.skip",
  "pmd.skip",
  "cpd.skip",
  "spotbugs.skip",
  "cyclonedx.skip",
  "license.skip",
]);

export const SKIP_FORMAT_CHECKS = skipping([
  "spring-javaformat.skip",
  "spotless.check.skip",
  "fmt.skip",
  "formatter.skip",
  "impsort.skip",
]);

/** What only tests and packages need. */
export const SKIP_RESOURCES = skipping([
  "jacoco.skip",
  "maven.gitcommitid.skip",
  "skip.npm",
  "skip.yarn",
  "skip.installnodenpm",
  "skip.installyarn",
]);
