/** Describes a red build for a prompt: briefly, with its errors grouped by cause. Pure. */

import { kindLines } from "../../../behaviour/comparison-text.ts";
import type { Kind } from "../../../behaviour/kinds.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { count, fileAndLine, some } from "../../../system/wording.ts";
import { sourceOfTest, testLabel } from "../verify/compare-tests.ts";
import type { CheckedBuild } from "../verify/verify.ts";

const MAX_CAUSES = 25;
const MAX_PLACES = 8;

function grouped(noun: string, errors: readonly { cause: string; place: string }[]): string[] {
  const causes = new Map<string, string[]>();
  for (const { cause, place } of errors) causes.set(cause, [...(causes.get(cause) ?? []), place]);
  const lines = [...causes]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([cause, places]) => `${count(places.length, noun)}: ${cause}\n  at ${some(places, MAX_PLACES)}`);
  return lines.length > MAX_CAUSES
    ? [...lines.slice(0, MAX_CAUSES), `and ${lines.length - MAX_CAUSES} more causes`]
    : lines;
}

export function errorsByCause({ build, comparison, red }: CheckedBuild, modules: readonly Module[]): string {
  const compiler = (build.failure?.errors ?? []).map(({ file, line, message }) => ({
    // For a missing class, the location is not part of the cause. For a missing method it is, since it names the type.
    cause: message.replace(/(?<=symbol: class \w+); location: .*|; location: (class|interface|enum) .*/, ""),
    place: `${file}:${line}`,
  }));
  const tests = comparison.failed.map((test) => {
    const file = sourceOfTest(test, modules);
    return { cause: test.message ?? "", place: `${testLabel(test)} (${fileAndLine(file, test.line)})` };
  });
  const causes = [...grouped("compiler error", compiler), ...grouped("failed test", tests)];
  return causes.length > 0 ? causes.join("\n") : (red ?? "");
}

/** Each kind of difference, with its request and both answers. */
export function differencesText(kinds: readonly Kind[]): string {
  const more = kinds.length > MAX_CAUSES ? [`and ${kinds.length - MAX_CAUSES} more`] : [];
  return [...kinds.slice(0, MAX_CAUSES).map((kind) => kindLines(kind).join("\n")), ...more].join("\n\n");
}
