/** The Maven plugins that Gatewright calls, and the properties that skip the plugins it does not need. */

/** The first release that these plugins, and those of Boot 3, run on. */
export const OLDEST_MAVEN = "3.6.3";

/** These versions are fixed, so that a project's own cannot change what we read. */
export const HELP_PLUGIN = "org.apache.maven.plugins:maven-help-plugin:3.5.1";
export const DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";
export const VERSIONS_PLUGIN = "org.codehaus.mojo:versions-maven-plugin:2.19.1";
export const CYCLONEDX_PLUGIN = "org.cyclonedx:cyclonedx-maven-plugin:2.9.1";
export const REWRITE_PLUGIN = "org.openrewrite.maven:rewrite-maven-plugin:6.46.1";

/** The project chooses the versions of these. */
export const JACOCO_PLUGIN = "org.jacoco:jacoco-maven-plugin";
export const COMPILER_PLUGIN = "org.apache.maven.plugins:maven-compiler-plugin";
export const BUILD_HELPER_PLUGIN = "org.codehaus.mojo:build-helper-maven-plugin";
export const KOTLIN_PLUGIN = "org.jetbrains.kotlin:kotlin-maven-plugin";

/** The properties that turn plugins off. */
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

/** Plugins that only tests and packaging need. */
export const SKIP_RESOURCES = skipping([
  "jacoco.skip",
  "maven.gitcommitid.skip",
  "skip.npm",
  "skip.yarn",
  "skip.installnodenpm",
  "skip.installyarn",
]);
