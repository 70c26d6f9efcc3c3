import { readFileSync, writeFileSync } from "node:fs";
import { BOM } from "./byte-text.ts";

/** Replaces `[start, end)` of a text. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/**
 * Reads a file that will be edited, one character per byte. Whatever its encoding, byte order mark or line ends,
 * `writeBytes` puts back exactly the bytes that no splice touched.
 */
export function readBytes(path: string): string {
  return readFileSync(path, "latin1");
}

export function writeBytes(path: string, bytes: string): void {
  writeFileSync(path, bytes, "latin1");
}

/**
 * Applies splices whose offsets all refer to the original `text`. Identical splices count once. Overlapping ones throw.
 */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const distinct = new Map(splices.map((splice) => [`${splice.start}:${splice.end}:${splice.text}`, splice]));
  let result = "";
  let position = 0;
  for (const splice of [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < position) throw new Error(`Two edits overlap at line ${lineAt(text, splice.start)}`);
    result += text.slice(position, splice.start) + splice.text;
    position = splice.end;
  }
  return result + text.slice(position);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** `lineAt` for many offsets of one text, which it reads only once. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** The offset at which the line of `offset` starts. The first line starts after the byte order mark. */
export function lineStart(bytes: string, offset: number): number {
  const start = offset === 0 ? 0 : bytes.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && bytes.startsWith(BOM) ? BOM.length : start;
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** The line break to insert before a new line at `offset`. Empty when `offset` is already at the start of a line. */
export function breakBefore(bytes: string, offset: number): string {
  return lineStart(bytes, offset) === offset ? "" : lineEnding(bytes);
}
