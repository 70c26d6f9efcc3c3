/** Reads the loop's text files. People and models write them, so formatting such as bold or line ends is ignored. */
import { statSync } from "node:fs";
import { decodeText } from "../../../system/decode-text.ts";
import { LIMITS, readWithin } from "../../../system/limits.ts";

/** Nothing when there is no such file. The decoder drops a byte order mark. */
export function readLines(path: string): string[] | undefined {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? decodeText(readWithin(LIMITS.loopFile, path)).split(/\r\n|\r|\n/) : undefined;
}

/** A line without bold, backticks, or the marks of a heading or a quotation. */
export function withoutMarkup(line: string): string {
  return line
    .replace(/[*`]|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu, "")
    .replace(/^[\s#>]+/, "")
    .trim();
}

/** The value of each line that reads `Label: value`. */
export function labelled(lines: readonly string[], label: string): string[] {
  const pattern = new RegExp(`^[\\s*_+-]*${label}[\\s*_]*:(?:\\*\\*|__)?(.*)$`, "i");
  return lines.flatMap(
    (line) =>
      pattern
        .exec(line)?.[1]
        ?.trim()
        .replace(/^[*`]+|(?<![*`])[*`]+$/g, "")
        .trim() ?? [],
  );
}
