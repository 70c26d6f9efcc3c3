/** The head of a working file, down to its `Round` line. The workflow chooses its next state from this alone. */
import { labelled, readLines, withoutMarkup } from "./text.ts";

export interface Head {
  isSignedOff: boolean;
  /** Absent when the file has no `Round` line among its first lines. */
  round?: number | undefined;
  base?: string | undefined;
  branch?: string | undefined;
}

const MAX_LINES = 12;
const ROUND = /^(?:- )?round:?\s*(\d{1,4})\b/i;

export function parseHead(lines: readonly string[]): Head {
  const top = lines.filter((line) => line.trim()).slice(0, MAX_LINES);
  const end = top.findIndex((line) => ROUND.test(withoutMarkup(line)));
  const head = top.slice(0, end + 1);
  return {
    isSignedOff: /^signed off$/i.test(withoutMarkup(head[0] ?? "")),
    round: Number(ROUND.exec(withoutMarkup(head.at(-1) ?? ""))?.[1]) || undefined,
    base: labelled(head, "Base")[0],
    branch: labelled(head, "Branch")[0],
  };
}

export function readHead(path: string): Head | undefined {
  const lines = readLines(path);
  return lines && parseHead(lines);
}
