/** Shows what the working role does, from its transcript as that grows. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { RunEvent } from "../engine/index.ts";
import { confined } from "../system/confined.ts";
import { clip, printable, type Terminal } from "./screen.ts";

const Entry = z.object({ at: z.string(), kind: z.enum(["message", "tool", "asked", "denied"]), text: z.string() });
type Activity = z.infer<typeof Entry> & { type: "activity"; role: string };

const MESSAGE_LINES = 3;
const MAX_WIDTH = 200;
const MARKS = { message: "│", tool: "›", asked: "? Needs your permission:", denied: "✗ Denied:" };

function parseEntry(line: string): z.infer<typeof Entry> | undefined {
  try {
    return Entry.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

function readFrom(path: string, offset: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - offset));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(descriptor);
  }
}

export class ActivityReader {
  readonly #runFolder: string;
  #turn: { role: string; transcript: string; offset: number } | undefined;

  constructor(runFolder: string) {
    this.#runFolder = runFolder;
  }

  /** Give it every event, so that it knows which turn is under way. */
  follow(event: RunEvent): void {
    if (event.type === "turn-ended") this.#turn = undefined;
    if (event.type === "turn-started")
      this.#turn = { role: event.role, transcript: join(event.folder, "transcript.jsonl"), offset: 0 };
  }

  /** What the role has done since the last call. */
  read(): Activity[] {
    const turn = this.#turn;
    if (!turn) return [];
    let bytes: Buffer;
    try {
      const path = confined(this.#runFolder, turn.transcript);
      if (!path) return [];
      bytes = readFrom(path, turn.offset);
    } catch {
      // A transcript that cannot be shown is no reason to stop the run that writes it.
      return [];
    }
    const whole = bytes.lastIndexOf("\n") + 1;
    turn.offset += whole;
    const entries = bytes.toString("utf8", 0, whole).split("\n").map(parseEntry);
    return entries.flatMap((entry) => (entry ? { ...entry, type: "activity", role: turn.role } : []));
  }
}

/** One line for a tool call, and the start of a message. The transcript has the rest. */
export function activityLines({ kind, text }: Activity, { paint, width }: Terminal): string[] {
  const all = printable(text)
    .replaceAll("\t", " ")
    .split("\n")
    .filter((line) => line.trim());
  const shown = all.slice(0, kind === "message" ? MESSAGE_LINES : 1);
  return shown.map((line, index) => {
    const more = kind === "message" && index === shown.length - 1 && all.length > shown.length ? " …" : "";
    const clipped = clip(`    ${MARKS[kind]} ${line}${more}`, Math.min(width - 1, MAX_WIDTH));
    return paint(kind === "asked" || kind === "denied" ? "yellow" : "dim", clipped);
  });
}
