/** The plugins that Gatewright calls. Their versions are fixed, so that a project's own cannot change what we read. */
export const HELP_PLUGIN = "org.apache.maven.plugins:maven-help-plugin:3.5.1";
export const DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";
export const VERSIONS_PLUGIN = "org.codehaus.mojo:versions-maven-plugin:2.19.1";
export const CYCLONEDX_PLUGIN = "org.cyclonedx:cyclonedx-maven-plugin:2.9.1";
export const REWRITE_PLUGIN = "org.openrewrite.maven:rewrite-maven-plugin:6.46.1";

/** The project chooses the versions of these. */
export const JACOCO_PLUGIN = "org.jacoco:jacoco-maven-plugin";
export const COMPILER_PLUGIN = "org.apache.maven.plugins:maven-compiler-plugin";
