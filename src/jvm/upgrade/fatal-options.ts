import { editEach, type NotedSplice } from "../edit/text-edits.ts";
import type { BuildContext } from "./context.ts";

/** Options that keep a JVM from starting, each with the first JDK that refuses it. */
const FATAL_OPTIONS: readonly (readonly [jdk: number, option: RegExp])[] = [
  [
    17,
    /-XX:(Max)?PermSize=\w+|-XX:[+-](UseConcMarkSweepGC|UseParNewGC|CMS\w+|AggressiveOpts|UseSplitVerifier|PrintGCDateStamps)\b|-XX:CMS\w+=\w+/,
  ],
  [21, /-XX:[+-]UseBiasedLocking\b/],
  [24, /-Djava\.security\.manager=allow\b/],
];

/** Removes those options from the given ranges of a file. */
export function dropFatalOptions(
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
