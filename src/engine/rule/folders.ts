/** Tracks the working folder through a script. A `cd` can fail or be skipped, so several folders may be possible. */
import { existsSync } from "node:fs";
import { type Argument, isUnknowable } from "./argument.ts";
import { pathsOf } from "./named-paths.ts";
import { readOptions } from "./options.ts";
import type { StepCounter } from "./step-counter.ts";

export interface Folders {
  here: readonly string[];
  /** The working folder if the last command was a `cd` that failed. */
  ifFailed: readonly string[];
  /** Where `cd -` leads. */
  previous: readonly string[];
  /** Where `popd` leads. */
  pushed?: Folders | undefined;
}

function union(a: readonly string[], b: readonly string[]): readonly string[] {
  return a === b || b.length === 0 ? a : [...new Set([...a, ...b])];
}

export function startingIn(dir: string): Folders {
  return { here: [dir], ifFailed: [], previous: [] };
}

export function dirsOf({ here, ifFailed }: Folders): readonly string[] {
  return union(here, ifFailed);
}

export function either(a: Folders, b: Folders): Folders {
  const here = union(dirsOf(a), dirsOf(b));
  return { here, ifFailed: [], previous: union(a.previous, b.previous), pushed: a.pushed ?? b.pushed };
}

/** The possible folders when we do not know whether the last command succeeded. */
export function settled(folders: Folders): Folders {
  return { ...folders, here: dirsOf(folders), ifFailed: [] };
}

export function onSuccess(folders: Folders): Folders {
  return { ...folders, ifFailed: [] };
}

/** When the folder cannot be known, the current one is assumed. */
export function foldersNamed(word: Argument, from: string, counter: StepCounter): string[] {
  return isUnknowable(word) ? [from] : pathsOf(word, from, counter);
}

export function afterCommand(before: Folders, words: readonly Argument[], counter: StepCounter): Folders {
  const { here, previous, pushed } = before;
  counter.spend(here.length);
  const [name, ...args] = /^(builtin|command)$/.test(words[0]?.text ?? "") ? words.slice(1) : words;
  if (name?.text === "popd" && pushed) return { ...pushed, previous: here };
  if (name?.text !== "cd" && name?.text !== "pushd") return before;
  const moved = { ...before, previous: here, pushed: name.text === "pushd" ? before : pushed };
  const { operands, has } = readOptions(args);
  if (has("-")) return previous.length > 0 ? { ...moved, here: previous } : before;
  const [target = { text: "~" }] = operands;
  const ways = here.flatMap((from) => foldersNamed(target, from, counter).map((to) => ({ from, to })));
  return {
    ...moved,
    here: [...new Set(ways.map(({ to }) => to))],
    ifFailed: ways.filter(({ to }) => !existsSync(to)).map(({ from }) => from),
  };
}
