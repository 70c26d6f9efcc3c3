/** The findings of one file: one for each message and line, however often the rules look at the file. */

import { applySplices, type Splice } from "../../system/splice.ts";
import type { Finding } from "./change.ts";
import { followLine } from "./findings.ts";

interface Entry {
  finding: Finding;
  /** The text whose removal settles the finding. */
  subject: string | undefined;
  /** The subject was on the finding's own line. */
  isOnLine: boolean;
  /** An edit has rearranged its line, so the number is a guess. The next report of its message corrects it. */
  isLineGuessed: boolean;
}

function textOfLine(text: string, line: number | undefined): string {
  return line === undefined ? "" : (text.split("\n", line)[line - 1] ?? "");
}

/** Where a line's first word is once the splices have been applied. */
function lineAfter(text: string, splices: readonly Splice[], line: number): { line: number; isExact: boolean } {
  const own = textOfLine(text, line);
  const lineEnd = text.split("\n", line).join("\n").length;
  const first = lineEnd - own.trimStart().length;
  const lineAt = (offset: number): number => {
    const above = splices.filter(({ end }) => end <= offset);
    return applySplices(text.slice(0, offset), above).split("\n").length;
  };
  // A line inside replaced text cannot end up below its replacement.
  const latest = splices.find(({ start, end }) => start <= first && first < end)?.end ?? first;
  const rearranges = ({ start, end, text: added }: Splice): boolean =>
    end > first && start < lineEnd && (added + text.slice(start, end)).includes("\n");
  return { line: Math.min(lineAt(first), lineAt(latest)), isExact: !splices.some(rearranges) };
}

export class FileFindings {
  readonly #read: () => string;
  readonly #byMessage = new Map<string, Entry[]>();

  /** `read` gives the file's text as it is now. */
  constructor(read: () => string) {
    this.#read = read;
  }

  add(finding: Finding, subject: string | undefined): void {
    const { message, line } = finding;
    const entries = this.#byMessage.get(message) ?? [];
    this.#byMessage.set(message, entries);
    const distance = (entry: Entry): number => Math.abs((entry.finding.line ?? 0) - (line ?? 0));
    const same = entries.find((each) => each.finding.line === line);
    if (line === undefined && !same && entries.length > 0) return;
    const unplaced = entries.filter((each) => each.isLineGuessed || each.finding.line === undefined);
    const earlier = same ?? unplaced.toSorted((a, b) => distance(a) - distance(b))[0];
    const isOnLine = subject !== undefined && textOfLine(this.#read(), line).includes(subject);
    entries[earlier ? entries.indexOf(earlier) : entries.length] = { finding, subject, isOnLine, isLineGuessed: false };
  }

  /** Drops those whose message has this text. */
  withdraw(text: string): void {
    for (const message of this.#byMessage.keys()) if (message.includes(text)) this.#byMessage.delete(message);
  }

  followEdit(before: string, splices: readonly Splice[]): void {
    this.#move((line) => lineAfter(before, splices, line));
  }

  /** Follows a change that another program made. */
  followRewrite(before: string, after: string): void {
    this.#move((old) => {
      const line = followLine(before, after, old);
      return { line, isExact: textOfLine(before, old).trim() === textOfLine(after, line).trim() };
    });
  }

  #move(follow: (line: number) => { line: number; isExact: boolean }): void {
    for (const entry of [...this.#byMessage.values()].flat()) {
      if (entry.finding.line === undefined) continue;
      const { line, isExact } = follow(entry.finding.line);
      entry.finding.line = line;
      entry.isLineGuessed ||= !isExact;
    }
  }

  /** Copies of those that still hold. */
  list(): Finding[] {
    return [...this.#byMessage.values()].flatMap((entries) => {
      const holds = ({ finding, subject, isOnLine, isLineGuessed }: Entry): boolean => {
        if (subject === undefined) return true;
        // The subject of one line may be gone while another line still has it.
        const isByLine = entries.length > 1 && isOnLine && !isLineGuessed;
        return (isByLine ? textOfLine(this.#read(), finding.line) : this.#read()).includes(subject);
      };
      // An edit may have joined two lines.
      return [...new Map(entries.filter(holds).map(({ finding }) => [finding.line, { ...finding }])).values()];
    });
  }
}
