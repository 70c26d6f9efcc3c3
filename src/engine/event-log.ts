import { appendFileSync, createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import { readTail } from "../system/file-tail.ts";
import { RunEvent } from "./events.ts";

function logOf(folder: string): string {
  return join(folder, "events.jsonl");
}

export function appendEvent(folder: string, event: RunEvent): void {
  const path = logOf(folder);
  // A crash can leave half a line. Start a new line, so that the next event stays readable.
  const torn = existsSync(path) && !["", "\n"].includes(readTail(path, 1));
  appendFileSync(path, `${torn ? "\n" : ""}${JSON.stringify(event)}\n`);
}

/** Returns `undefined` for an incomplete line, or for an event that this release does not know. */
export function parseEvent(line: string): RunEvent | undefined {
  try {
    return RunEvent.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

/**
 * Calls `found` for each event from a byte offset on, and returns the offset to continue from. An incomplete line is
 * skipped, which is safe because nothing is decided from this log.
 */
export async function readEvents(folder: string, offset: number, found: (event: RunEvent) => void): Promise<number> {
  if (!existsSync(logOf(folder))) return offset;
  let position = offset;
  let rest = Buffer.alloc(0);
  for await (const chunk of createReadStream(logOf(folder), { start: offset })) {
    const bytes = Buffer.concat([rest, chunk]);
    const whole = bytes.lastIndexOf("\n") + 1;
    for (const event of bytes.toString("utf8", 0, whole).split("\n").map(parseEvent)) if (event) found(event);
    position += whole;
    rest = bytes.subarray(whole);
  }
  return position;
}
