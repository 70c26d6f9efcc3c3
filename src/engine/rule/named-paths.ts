/** The paths that a word of a command may stand for. */
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, sep } from "node:path";
import { type Argument, HERE, HOME } from "./argument.ts";
import { resolvePath } from "./paths.ts";
import type { StepCounter } from "./step-counter.ts";

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // As in the shell, a glob matches nothing in a folder that cannot be read.
    return [];
  }
}

/** Treats `[…]` as `?`. That can match more than the shell would, but never less. */
function simplified(pattern: string): string {
  const closed = pattern.lastIndexOf("]") + 1;
  return (pattern.slice(0, closed).replace(/\[.[^\]]*\]+/gs, "?") + pattern.slice(closed)).replace(/\*+/g, "*");
}

function matches(name: string, pattern: string): boolean {
  if (name.startsWith(".") && !pattern.startsWith(".")) return false;
  let ends = [0];
  for (let at = 0; at < pattern.length; at++) {
    const [symbol, first] = [pattern[at], ends[0]];
    if (first === undefined) return false;
    ends =
      symbol === "*"
        ? Array.from({ length: name.length - first + 1 }, (_, index) => first + index)
        : ends.filter((end) => (symbol === "?" ? end < name.length : name[end] === symbol)).map((end) => end + 1);
  }
  return ends.includes(name.length);
}

/**
 * As in the shell, a pattern that matches nothing is kept as it is. `..` is not simplified, because it may follow a
 * link.
 */
function expandGlob(pattern: string, cwd: string, counter: StepCounter): string[] {
  const base = isAbsolute(pattern) ? "" : cwd + sep;
  let found = [""];
  for (const [index, part] of pattern.split(sep).entries()) {
    const glob = /[*?[]/.test(part) ? simplified(part) : undefined;
    found = found.flatMap((path) => {
      const folder = index === 0 ? "" : path + sep;
      const entries = glob ? entriesOf(base + folder) : [part];
      counter.spend(1 + entries.length, folder);
      return entries.filter((name) => !glob || matches(name, glob)).map((name) => folder + name);
    });
  }
  return found.length === 0 || existsSync(base + pattern) ? [...found, pattern] : found;
}

const INNERMOST_BRACES = /\{([^{}]*)\}/;

/** For a range of numbers, only the two ends are returned, because no rule depends on the number. */
function choicesOf(list: string): string[] {
  const [, from, to] = /^([a-z]|-?\d+)\.\.([a-z]|-?\d+)(?:\.\.-?\d+)?$/i.exec(list) ?? [];
  if (from === undefined || to === undefined) return list.split(",");
  if (/\d/.test(from + to)) return [from, to];
  const codes = [from.charCodeAt(0), to.charCodeAt(0)];
  const low = Math.min(...codes);
  return Array.from({ length: Math.max(...codes) - low + 1 }, (_, index) => String.fromCharCode(low + index));
}

/** Braces that hold no choice are dropped, so that those around them can be expanded. */
function expandBraces(text: string, counter: StepCounter): string[] {
  const pending = new Set([text]);
  const words: string[] = [];
  for (const word of pending) {
    const braces = INNERMOST_BRACES.exec(word);
    if (!braces) {
      words.push(word);
      continue;
    }
    for (const choice of choicesOf(braces[1] ?? "")) {
      counter.spend(1, word);
      pending.add(word.slice(0, braces.index) + choice + word.slice(braces.index + braces[0].length));
    }
  }
  return words;
}

export function pathsOf(
  { text, isGlob, isComputed, hasBraces }: Argument,
  cwd: string,
  counter: StepCounter,
): string[] {
  const anchored = (word: string): string => word.replace(HERE, ".").replace(HOME, () => homedir());
  return (hasBraces ? expandBraces(anchored(text), counter) : [text])
    .map(anchored)
    .flatMap((each) => (isGlob || isComputed ? expandGlob(each, cwd, counter) : [each]))
    .map((path) => {
      counter.spend(path.split(sep).length, path);
      return resolvePath(cwd, path);
    });
}
