import { compareVersions } from "../../../../jvm/version.ts";
import { descendants } from "../../../../maven/xml.ts";
import type { BuildContext } from "../context.ts";
import { editEach, type NotedSplice } from "../text-edits.ts";

/** Options with which a JVM refuses to start, by the first JDK that does. */
const FATAL_OPTIONS: readonly (readonly [jdk: number, option: RegExp])[] = [
  [
    17,
    /-XX:(Max)?PermSize=\w+|-XX:[+-](UseConcMarkSweepGC|UseParNewGC|CMS\w+|AggressiveOpts|UseSplitVerifier|PrintGCDateStamps)\b|-XX:CMS\w+=\w+/,
  ],
  [21, /-XX:[+-]UseBiasedLocking\b/],
  [24, /-Djava\.security\.manager=allow\b/],
];
const OPTION_HOLDER = /argLine$|^(jvmArguments|jvmArgs?)$/i;
const MAVEN = { needed: "3.6.3", raised: "3.9.11" };

function dropOptions(
  { workspace, jdk }: BuildContext,
  path: string,
  ranges: readonly [start: number, end: number][],
): void {
  const fatal = FATAL_OPTIONS.filter(([since]) => since <= jdk)
    .map(([, { source }]) => source)
    .join("|");
  if (fatal === "") return;
  const bytes = workspace.read(path);
  const pattern = new RegExp(`(?:${fatal})[ \\t]+|[ \\t]*(?:${fatal})`, "g");
  const edits = ranges.flatMap(([from, to]) =>
    [...bytes.slice(from, to).matchAll(pattern)].map(
      ({ 0: option, index }): NotedSplice => ({
        start: from + index,
        end: from + index + option.length,
        text: "",
        note: {
          kind: "tool",
          summary: `Drop the JVM option ${option.trim()}`,
          evidence: `JDK ${jdk} does not start with it`,
        },
      }),
    ),
  );
  editEach(workspace, path, edits);
}

/** From the JVMs of Maven itself, of the tests and of Boot's plugin. */
export function dropFatalJvmOptions(context: BuildContext): void {
  for (const { path, root } of context.poms.all()) {
    const holders = descendants(root).filter(({ name, children }) => OPTION_HOLDER.test(name) && children.length === 0);
    dropOptions(
      context,
      path,
      holders.map(({ contentStart, contentEnd }) => [contentStart, contentEnd]),
    );
  }
  for (const path of context.workspace.files(/^\.mvn\/jvm\.config$/))
    dropOptions(context, path, [[0, Number.POSITIVE_INFINITY]]);
}

/** The plugins of Boot 3 and later, and those that support a recent JDK, refuse to run on an older Maven. */
export function raiseMavenWrapper({ workspace }: BuildContext): void {
  for (const file of workspace.files(/^\.mvn\/wrapper\/maven-wrapper\.properties$/)) {
    const bytes = workspace.read(file);
    const url = /^distributionUrl\s*=.*\/apache-maven-([\d.]+)-bin.*/m.exec(bytes);
    const version = url?.[1];
    if (!version || compareVersions(version, MAVEN.needed) >= 0) continue;
    const evidence = `The new build's plugins need Maven ${MAVEN.needed} or later`;
    if (/^distributionSha256Sum/m.test(bytes))
      workspace.report({ file, message: `${evidence}: raise the wrapper's version and its checksum` });
    else {
      const splice = {
        start: url.index,
        end: url.index + url[0].length,
        text: url[0].replaceAll(version, MAVEN.raised),
      };
      workspace.edit(file, [splice], {
        kind: "tool",
        summary: `Raise the wrapper's Maven from ${version} to ${MAVEN.raised}`,
        evidence,
      });
    }
  }
}
