/** A run's reports, logs and transcripts. No other file is ever served. */
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod/mini";
import { confined } from "../../system/confined.ts";
import { InputError } from "../../system/errors.ts";
import type { Activity, FileEntry, FileView } from "../views.ts";
import { proseOf } from "./prose.ts";
import { type FilePosition, readWindow } from "./window.ts";

const PAGE_BYTES = 64 * 1024;
/** A longer report is shown as text, a page at a time: parsing takes hundreds of times its size in memory. */
const MAX_MARKDOWN_BYTES = 128 * 1024;
const MAX_LISTED = 1000;

/**
 * Folders that are never served. A worktree holds the project's files, including secrets, and `program` holds an agent
 * program's configuration.
 */
const PRIVATE = /(^|\/)(archive|worktree[^/]*|program)(\/|$)/i;
const READABLE = /\.(md|log|csv|txt|xml|jsonl?)$/;

const TranscriptLine = z.object({ at: z.string(), kind: z.string(), text: z.string() });

/** The path to read, or `undefined` when there is no such file. Throws `InputError` for one that is not served. */
export function servablePath(folder: string, name: string): string | undefined {
  const path = confined(folder, name);
  if (path === undefined) return undefined;
  const real = relative(realpathSync(folder), path);
  if (PRIVATE.test(real) || !READABLE.test(real) || !statSync(path).isFile())
    throw new InputError(`${JSON.stringify(name)} is not a report, log or transcript of this run, so it is not shown.`);
  return path;
}

function kindOf(name: string): FileEntry["kind"] | undefined {
  if (name.endsWith("/transcript.jsonl")) return "transcript";
  return name.endsWith(".log") ? "log" : /\.(md|csv)$/.test(name) ? "report" : undefined;
}

function filesBelow(folder: string, below: string): FileEntry[] {
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const path = join(below, entry.name);
    if (PRIVATE.test(path)) return [];
    if (entry.isDirectory()) return filesBelow(folder, path);
    const kind = kindOf(path);
    const stat = kind && entry.isFile() && statSync(join(folder, path), { throwIfNoEntry: false });
    return stat ? [{ path, kind, size: stat.size, changedAt: stat.mtimeMs }] : [];
  });
}

/** The last to change comes first. */
export function listFiles(folder: string): FileEntry[] {
  return filesBelow(folder, "")
    .sort((a, b) => b.changedAt - a.changedAt)
    .slice(0, MAX_LISTED);
}

function activityOf(line: string): Activity {
  try {
    return TranscriptLine.parse(JSON.parse(line));
  } catch {
    return { at: "", kind: "part of a long entry", text: line };
  }
}

export function fileView(folder: string, name: string, position: FilePosition): FileView {
  const path = servablePath(folder, name);
  if (path === undefined) throw new InputError(`The run has no file ${JSON.stringify(name)}.`);
  const { size } = statSync(path);
  const kind = kindOf(name);
  if (name.endsWith(".md") && size <= MAX_MARKDOWN_BYTES)
    return { start: 0, end: size, size, prose: proseOf(readFileSync(path, "utf8"), name) };
  const opensAtStart = kind !== "log" && kind !== "transcript" && position.before === undefined;
  const { text, ...span } = readWindow(path, opensAtStart ? { after: position.after ?? 0 } : position, PAGE_BYTES);
  if (kind === "transcript") return { ...span, activity: text.split("\n").filter(Boolean).map(activityOf) };
  return { ...span, text: stripVTControlCharacters(text) };
}
