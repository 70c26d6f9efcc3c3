/** Reads a `<plugin>` of an effective POM. */

import { select, textOf, type XmlElement } from "../../jvm/xml.ts";

/** `group:artifact`. Only a plugin may leave its group out, so this also names a dependency. */
export function artifactNameOf(element: XmlElement): string {
  return `${textOf(element, "groupId") ?? "org.apache.maven.plugins"}:${textOf(element, "artifactId")}`;
}

/** Leaves out those that are turned off. */
export function executionsOf(plugin: XmlElement): XmlElement[] {
  return select(plugin, "executions", "execution").filter((execution) => textOf(execution, "phase") !== "none");
}

export function goalsOf(execution: XmlElement): string[] {
  return select(execution, "goals", "goal").map(({ text }) => text);
}
