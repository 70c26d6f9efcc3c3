/** The layout of a review's lines: headings, list items and table rows. */
import { withoutMarkup } from "./text.ts";

export interface ReviewLine {
  /** Its place in the file, from 1. */
  number: number;
  /** Without markup, and without its bullet or its number. */
  text: string;
  indent: number;
  isNumbered: boolean;
  /** A bullet or a table row. */
  isListed: boolean;
  /** A line that serves as a heading without being one: it is all bold, or ends in a colon. */
  isLabel: boolean;
  /** For a heading or a label. */
  level: number | undefined;
}

const LABEL_LEVEL = 7;
/** A finding is rated near its start, and the patterns that read it must stay quick. */
const MAX_TEXT = 1000;
/** Here only the bold type sets the severity off from the words after it. */
const BOLD_SEVERITY = /\*\*(blocker|critical|major|minor)\*\* (?=\w)/i;
const BULLET = /^(?:[-+•|]\s*)?(?:\[[ x]\]\s*)?(?:[^\p{ASCII}\p{L}\p{N}]+\s*)?/iu;
const NUMBER =
  /^(?:(?:finding|issue)\s*)?#?(?:[a-z]-?)?\d+(?:\s*[.):|–—-](?!\d)\s*|$|\s+(?=\[?(?:blocker|major|minor)\]?\s*[(:]))/i;

/** Empties fenced code blocks. A fence that is never closed counts as ordinary text. */
function withoutCode(lines: readonly string[]): string[] {
  const lastAt = new Map(lines.map((line, index) => [line.trim(), index]));
  let open: string | undefined;
  return lines.map((line, index) => {
    if (open) {
      if (line.trim() === open) open = undefined;
      return "";
    }
    const [start = "", fence] = /^[ \t]*(`{3,}|~{3,})/.exec(line) ?? [];
    if (fence && !line.includes("`", start.length) && (lastAt.get(fence) ?? 0) > index) open = fence;
    return open ? "" : line;
  });
}

function isTableRule(line: string): boolean {
  return line.includes("|") && line.includes("-") && !/[^\s|:-]/.test(line);
}

/** Leaves out blank lines, code blocks and the heads of tables. */
export function reviewLines(lines: readonly string[]): ReviewLine[] {
  return withoutCode(lines).flatMap((line, index) => {
    const plain = withoutMarkup(line.replace(BOLD_SEVERITY, "$1: ")).replace(/\s+/g, " ").slice(0, MAX_TEXT);
    if (!/[\p{L}\p{N}]/u.test(plain) || isTableRule(lines[index + 1] ?? "")) return [];
    const [raw, item] = [line.trim(), plain.replace(BULLET, "")];
    const indent = line.length - line.trimStart().length;
    const isListed = /^(?:[-+*•]\s|\|)/.test(raw);
    const heading = /^#{1,6}(?=\s)/.exec(raw)?.[0].length;
    const isNumbered = NUMBER.test(item);
    const isBold = /^\*\*[^*]+\*\*$/.test(raw);
    const isLabel = !heading && !isListed && indent === 0 && (isBold || (!isNumbered && plain.endsWith(":")));
    const level = isLabel ? LABEL_LEVEL : heading;
    return { number: index + 1, text: item.replace(NUMBER, ""), indent, isNumbered, isListed, isLabel, level };
  });
}
