import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Span } from "../views.ts";

/** Where to read: up to a byte, from a byte, or by default the file's end. */
export interface FilePosition {
  before?: number | undefined;
  after?: number | undefined;
}

/** Reads whole lines from a file of any size. The cost depends only on `maxBytes`, and a longer line comes in parts. */
export function readWindow(path: string, { before, after }: FilePosition, maxBytes: number): Span & { text: string } {
  const descriptor = openSync(path, "r");
  try {
    const { size } = fstatSync(descriptor);
    const end = Math.min(after === undefined ? (before ?? size) : after + maxBytes, size);
    const start = Math.min(after ?? Math.max(end - maxBytes, 0), end);
    const bytes = Buffer.alloc(end - start);
    readSync(descriptor, bytes, 0, bytes.length, start);
    const from = after === undefined && start > 0 ? bytes.subarray(0, -1).indexOf("\n") + 1 : 0;
    const to = (after !== undefined && end < size && bytes.lastIndexOf("\n") + 1) || bytes.length;
    return { start: start + from, end: start + to, size, text: bytes.toString("utf8", from, to) };
  } finally {
    closeSync(descriptor);
  }
}
