/** Commands that start other commands, such as shells, `env` and `xargs`. */
import { type Argument, lineOf, names, programOf } from "./argument.ts";
import { type Options, readOptions } from "./options.ts";

export interface Started {
  commands?: Argument[][];
  scripts?: string[];
  /** The folder that they run in, if it differs from the starter's. */
  dir?: Argument | undefined;
  /** True when the starter does nothing but run them, so that only they need to be checked. */
  isTransparent?: boolean;
  /** Set when we cannot tell what it starts. It is the reason for the denial. */
  unreadable?: string;
}

type Starter = (args: readonly Argument[]) => Started | undefined;

const SHELLS = names("sh bash zsh dash ksh ash mksh rbash fish");
/** Stands for what `xargs` reads, and for what `find` finds. */
const INPUT: Argument = { text: "${input}", isComputed: true };

function withInput(words: readonly Argument[], placeholder: string): Argument[] {
  return words.map((word) =>
    word.text.includes(placeholder)
      ? { ...word, text: word.text.split(placeholder).join(INPUT.text), isComputed: true }
      : word,
  );
}

function scriptFile([file, ...args]: readonly Argument[]): Started {
  if (!file || /^(\/dev\/|\/proc\/|<\(|\$\{input\}$)/.test(file.text))
    return { unreadable: "a shell that reads its input cannot be checked. Write the commands out" };
  const name = /^(mvnw|gradlew)$/.test(programOf(file)) ? file : { text: "(a script)" };
  return { commands: [[name, ...args]], isTransparent: true };
}

/** Unlike other programs, a shell has options that start with `+`, and gives `-o` the next word wherever it stands. */
function shell(args: readonly Argument[]): Started {
  let [at, letters] = [0, ""];
  for (let text = args[at]?.text; text && /^[-+]/.test(text); text = args[at]?.text) {
    at++;
    if (text === "--" || text === "-") break;
    if (text === "--version") return {};
    if (text === "--rcfile" || text === "--init-file") at++;
    if (text.startsWith("--")) continue;
    letters += text;
    at += text.match(/o/gi)?.length ?? 0;
  }
  const script = args[at];
  if (script && letters.includes("c")) return { scripts: [script.text], isTransparent: true };
  return scriptFile(letters.includes("s") ? [] : args.slice(at));
}

/** A starter whose options come first. `valued` are those that take a value. */
function after(valued: string, read: (options: Options) => Started): Starter {
  return (args) => read(readOptions(args, valued, { leading: true }));
}

function withoutAssignments(words: readonly Argument[]): Argument[] {
  const first = words.findIndex(({ text }) => !/^[^=$`]+=/.test(text));
  return first < 0 ? [] : words.slice(first);
}

const transparent = ({ operands }: Options): Started => ({ commands: [operands], isTransparent: true });
const opaque = ({ operands }: Options): Started => ({ commands: [operands] });
const afterOperand = ({ operands }: Options): Started => ({ commands: [operands.slice(1)] });
const CLEARED: Started = {
  unreadable: "a command with an empty environment would lose the variables that protect this turn",
};

function env(options: Options): Started {
  if (options.has("-S --split-string")) return { unreadable: "env -S cannot be checked. Write the command out" };
  if (options.has("- -i --ignore-environment")) return CLEARED;
  const dir = options.values("-C --chdir").at(-1);
  const words = withoutAssignments(options.operands);
  // With no command it prints the environment, which may hold secrets.
  return { commands: [words], dir, isTransparent: words.length > 0 };
}

function xargs({ operands, values }: Options): Started {
  const placeholder = values("-I -J --replace").at(-1)?.text;
  if (placeholder) return { commands: [withInput(operands, placeholder)] };
  const words = withInput(operands, "{}");
  // With no input, it runs the command as it stands.
  return { commands: words.length > 0 ? [words, [...words, INPUT]] : [] };
}

function find(args: readonly Argument[]): Started {
  const commands: Argument[][] = [];
  let open: Argument[] | undefined;
  for (const word of args) {
    if (word.text === ";" || (word.text === "+" && open?.at(-1)?.text === "{}")) open = undefined;
    else if (open) open.push(word);
    else if (/^-(exec|ok)(dir)?$/.test(word.text)) {
      open = [];
      commands.push(open);
    }
  }
  return { commands: commands.map((words) => withInput(words, "{}")) };
}

function flock({ operands: [, flag, ...rest] }: Options): Started {
  if (!flag) return {};
  return /^(-c|--command)$/.test(flag.text) ? { scripts: [lineOf(rest)] } : { commands: [[flag, ...rest]] };
}

/** We do not know these programs' options, so we assume that the command begins at the first `git` or shell. */
function runner(args: readonly Argument[]): Started | undefined {
  const first = args.findIndex((word) => ["git", ...SHELLS].includes(programOf(word)));
  return first < 0 ? undefined : { commands: [args.slice(first)] };
}

const STARTERS: [programs: string[], starter: Starter][] = [
  [SHELLS, shell],
  [names("source ."), after("", ({ operands }) => scriptFile(operands))],
  [["eval"], (args) => ({ scripts: [lineOf(args.slice(args[0]?.text === "--" ? 1 : 0))], isTransparent: true })],
  [["trap"], after("", ({ operands }) => ({ scripts: [lineOf(operands.slice(0, 1))] }))],
  [["alias"], (args) => (args.length > 0 ? { unreadable: "an alias cannot be checked. Write the command out" } : {})],
  [["env"], after("-u --unset -C --chdir -S --split-string -P -a --argv0", env)],
  [["command"], after("", (options) => (options.has("-v -V") ? { isTransparent: true } : transparent(options)))],
  [["exec"], after("-a", (options) => (options.has("-c") ? CLEARED : transparent(options)))],
  [names("builtin nohup"), after("", transparent)],
  [["time"], after("-f --format -o --output", transparent)],
  [["nice"], after("-n --adjustment", transparent)],
  [["stdbuf"], after("-i --input -o --output -e --error", transparent)],
  [
    names("timeout gtimeout"),
    after("-s --signal -k --kill-after", (options) => ({ ...afterOperand(options), isTransparent: true })),
  ],
  [
    ["xargs"],
    after("-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -S -s --max-chars", xargs),
  ],
  [["find"], find],
  [
    names("sudo doas"),
    after("-u --user -g --group -h --host -p --prompt -C -D --chdir -R -r -T -t -U", ({ operands, values }) => ({
      commands: [withoutAssignments(operands)],
      dir: values("-D --chdir").at(-1),
    })),
  ],
  [names("setsid busybox"), after("", opaque)],
  [["ionice"], after("-c --class -n --classdata", opaque)],
  [["caffeinate"], after("-t -w", opaque)],
  [names("taskset chrt"), after("", afterOperand)],
  [["flock"], after("-w --timeout -E --conflict-exit-code", flock)],
  [["watch"], after("-n --interval", ({ operands }) => ({ commands: [operands], scripts: [lineOf(operands)] }))],
  [
    names("npx bunx"),
    after("-p --package -c --call -w --workspace --prefix --registry --cache", ({ operands, values }) => ({
      commands: [operands],
      scripts: values("-c --call").map(({ text }) => text),
    })),
  ],
  [names("npm pnpm yarn bun uv poetry pipenv bundle mise direnv xcrun xvfb-run strace unshare parallel"), runner],
];

/** Nothing when it starts no command. */
export function startedBy(program: string, args: readonly Argument[]): Started | undefined {
  return STARTERS.find(([programs]) => programs.includes(program))?.[1](args);
}
