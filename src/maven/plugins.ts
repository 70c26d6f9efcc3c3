/** Every plugin that Gatewright itself calls, pinned, so that a project's own versions do not change what we read. */
export const HELP_PLUGIN = "org.apache.maven.plugins:maven-help-plugin:3.5.1";
export const DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";
export const VERSIONS_PLUGIN = "org.codehaus.mojo:versions-maven-plugin:2.19.1";
export const CYCLONEDX_PLUGIN = "org.cyclonedx:cyclonedx-maven-plugin:2.9.1";
export const JACOCO_PLUGIN = "org.jacoco:jacoco-maven-plugin";
export const JACOCO_VERSION = "0.8.16";
export const PIT_VERSION = "1.30.2";
/** The last PIT that runs on JDK 8. */
export const PIT_VERSION_ON_JDK_8 = "1.17.4";
export const PIT_JUNIT5_VERSION = "1.2.3";
export const REWRITE_PLUGIN = "org.openrewrite.maven:rewrite-maven-plugin:6.46.1";
