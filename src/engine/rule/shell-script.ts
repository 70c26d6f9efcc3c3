/** Reads a shell script as the simple commands that it would run, and where. */
import { type AndOr, type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import type { Argument } from "./argument.ts";
import { afterCommand, dirsOf, either, type Folders, onSuccess, settled, startingIn } from "./folders.ts";
import type { StepCounter } from "./step-counter.ts";

export interface Script {
  /** Includes nested commands. Each is listed once for every folder that it may run in. */
  commands: { words: Argument[]; cwd: string }[];
  /** The targets of `>`, listed in the same way. */
  outputs: { target: Argument; cwd: string }[];
  /** Every word, also in loops, tests and assignments. */
  words: Argument[];
  /** The names of the variables that it sets. */
  variables: string[];
}

const LITERAL = ["Literal", "SingleQuoted", "AnsiCQuoted", "Glob"];
const SUBSTITUTIONS = ["CommandExpansion", "ArithmeticCommandExpansion", "ProcessSubstitution"];
const SUBSHELLS = [...SUBSTITUTIONS, "Subshell", "Coproc"];
/** Their parts may or may not run. */
const BRANCHING = ["If", "Elif", "Case", "For", "ArithmeticFor", "Select", "While", "Function"];

function argumentOf({ value, parts = [] }: Word): Argument {
  const types = parts.flatMap((part) =>
    part.type === "DoubleQuoted" ? part.parts.map(({ type }) => type) : part.type,
  );
  return {
    text: value,
    isComputed: types.some((type) => !LITERAL.includes(type)),
    isGlob: types.includes("Glob"),
    // The shell expands braces before globs, also within brackets, where the parser does not look.
    hasBraces:
      types.includes("BraceExpansion") || parts.some(({ type, text }) => type === "Glob" && /,|\.\./.test(text)),
  };
}

/** True for a pattern in `case` or `${name%.*}`. It is matched against text, so it names no files. */
function isPattern(word: Word, parent: SyntaxNode | undefined): boolean {
  return (
    parent?.type === "CaseItem" || parent?.type === "Remove" || (parent?.type === "Replace" && parent.pattern === word)
  );
}

function requireReadable(node: SyntaxNode): void {
  if (node.type === "Script" && node.errors?.[0]) throw new Error(node.errors[0].message);
  if (node.type === "ExtendedGlob") throw new Error(`${node.text} is an extended glob`);
  if (SUBSTITUTIONS.includes(node.type) && !("script" in node && node.script))
    throw new Error("it is nested too deeply");
}

class Reader {
  readonly script: Script = { commands: [], outputs: [], words: [], variables: [] };
  readonly #counter: StepCounter;

  constructor(counter: StepCounter) {
    this.#counter = counter;
  }

  /** Takes the folders before the node, and gives those after it. */
  visit(node: SyntaxNode, before: Folders, parent?: SyntaxNode): Folders {
    requireReadable(node);
    if (node.type === "AndOr") return this.#chain(node, before);
    if (node.type === "Redirected") {
      for (const redirect of node.redirects) this.visit(redirect, before);
      return this.visit(node.command, before);
    }
    if (node.type === "Word" && !isPattern(node, parent)) this.script.words.push(argumentOf(node));
    if (node.type === "Assignment") this.script.variables.push(node.name);
    if (node.type === "Redirect" && node.target && node.operator.includes(">")) {
      const isDescriptor = node.operator === ">&" && /^(\d+-?|-)$/.test(node.target.value);
      const target = argumentOf(node.target);
      if (!isDescriptor) for (const cwd of this.#dirs(before)) this.script.outputs.push({ target, cwd });
    }
    const isPipe = node.type === "Pipeline" && node.commands.length > 1;
    let folders = before;
    forEachChild(node, (child) => {
      const after = this.visit(child, folders, node);
      if (!isPipe) folders = BRANCHING.includes(node.type) ? either(folders, after) : after;
    });
    if (node.type === "Command") return this.#command(node, before);
    if (SUBSHELLS.includes(node.type) || (node.type === "Statement" && node.background)) return before;
    // Only a command directly before `&&` is known to have succeeded.
    return settled(folders);
  }

  #dirs(folders: Folders): readonly string[] {
    const dirs = dirsOf(folders);
    this.#counter.spend(dirs.length);
    return dirs;
  }

  #command({ name, args }: Command, before: Folders): Folders {
    const words = [...(name ? [name] : []), ...args].map((word) =>
      word.type === "Word" ? argumentOf(word) : { text: word.text },
    );
    for (const cwd of this.#dirs(before)) this.script.commands.push({ words, cwd });
    return afterCommand(before, words, this.#counter);
  }

  /**
   * A chain can end after any of its commands. Up to the first `||`, a command runs only if all before it succeeded.
   */
  #chain({ commands, operators }: AndOr, before: Folders): Folders {
    let [next, isStraight] = [before, true];
    let ends: Folders | undefined;
    for (const [index, command] of commands.entries()) {
      const after = this.visit(command, next);
      ends = either(ends ?? after, after);
      isStraight &&= operators[index] === "&&";
      next = isStraight ? onSuccess(after) : ends;
    }
    return ends ?? before;
  }
}

/** Throws when any part of it does not parse. */
export function readScript(source: string, cwd: string, counter: StepCounter): Script {
  counter.spend(1, source);
  const reader = new Reader(counter);
  reader.visit(parse(source), startingIn(cwd));
  return reader.script;
}
