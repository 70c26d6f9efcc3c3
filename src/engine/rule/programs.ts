/** What the rule knows of programs other than git and those that start others. */
import { type Argument, lineOf, names } from "./argument.ts";
import { type Options, readOptions } from "./options.ts";

/** These programs change nothing by themselves. */
export const NEUTRAL = names("cd pushd true false : exit set test [");
/** These programs change no file, so their arguments may name a protected one. */
export const READERS = names("cat ls head tail wc grep rg stat file diff cmp nl echo printf cd pushd test [ du tree");
/** The arguments of these programs set or unset variables. */
export const SETTERS = names("env sudo unset export declare typeset local readonly read");

const BUILDS: [programs: string[], args: RegExp][] = [
  [names("mvn mvnw gradle gradlew"), /^(?!.*(^| |:)(install|deploy|release|publish|exec|scm))/s],
  [names("npm pnpm yarn bun"), /^(test|(run )?(test|build|lint|check|typecheck)[\w:-]*)( |$)/],
  [names("cargo go dotnet swift"), /^(build|test|check|clippy|vet)( |$)/],
  [names("make"), /^((all|build|test|check|lint)( |$))*$/],
  [names("python python3"), /^-m (pytest|unittest)( |$)/],
  [names("node"), /^--test( |$)/],
  [names("pytest javac tsc"), /^/],
];

export function isBuild(program: string, args: readonly Argument[]): boolean {
  return BUILDS.some(([programs, pattern]) => programs.includes(program) && pattern.test(lineOf(args)));
}

export function decidesGate(command: readonly Argument[], answerCommands: readonly string[]): boolean {
  const at = command.findIndex(({ text }) => /(^|\/)gatewright(\.js|@[^/]*)?$/i.test(text));
  const deciding = /^(approve|reject|answer|retry|abort|--yes|--confirm(=.*)?|ui|mcp)$/;
  const mayDecide = ({ text, isComputed, isGlob }: Argument): boolean =>
    isComputed || isGlob || deciding.test(text) || answerCommands.includes(text);
  return at >= 0 && command.slice(at + 1).some(mayDecide);
}

export function searchesFolders(program: string, args: readonly Argument[]): boolean {
  return program === "rg" || (program === "grep" && args.some(({ text }) => /^-\w*[rRd]|recurs/.test(text)));
}

const TARGET = "-t --target-directory";
const SED_SCRIPT = "-e --expression -f --file";

function destination({ operands, values, has }: Options): Argument[] {
  return has(TARGET) ? values(TARGET) : operands.slice(-1);
}

/** The script is the first operand, unless an option gives it. macOS has an empty word after `-i`. */
function editedInPlace(scriptOptions: string): (options: Options) => Argument[] {
  return ({ operands, has }) =>
    has("-i --in-place") ? operands.filter(({ text }) => text !== "").slice(has(scriptOptions) ? 0 : 1) : [];
}

const WRITERS: [programs: string[], valued: string, written: (options: Options) => Argument[]][] = [
  [names("rm rmdir tee unlink"), "", ({ operands }) => operands],
  [names("touch truncate"), "-d --date -r --reference -t -s --size", ({ operands }) => operands],
  [["mv"], `${TARGET} -S --suffix`, ({ operands, values }) => [...operands, ...values(TARGET)]],
  [names("cp ln install"), `${TARGET} -S --suffix -m --mode -o --owner -g --group`, destination],
  [["sed"], `${SED_SCRIPT} -l --line-length`, editedInPlace(SED_SCRIPT)],
  [["perl"], "-e -E -I -M -m", editedInPlace("-e -E")],
  [
    ["dd"],
    "",
    ({ operands }) => operands.flatMap((word) => (/^of=/.test(word.text) ? { ...word, text: word.text.slice(3) } : [])),
  ],
];

/** The words that name files which the command would change. */
export function filesWritten(program: string, args: readonly Argument[]): Argument[] {
  const [, valued, written] = WRITERS.find(([programs]) => programs.includes(program)) ?? [];
  return written?.(readOptions(args, valued)) ?? [];
}
