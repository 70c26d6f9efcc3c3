/** Properties that turn off the plugins which a run does not need. */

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
