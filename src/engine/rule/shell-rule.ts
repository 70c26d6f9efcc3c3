/** Checks a shell command. Throws when it cannot parse the command, and the caller then denies it. */
import { existsSync } from "node:fs";
import { LIMITS, requireWithin } from "../../system/limits.ts";
import { type Argument, isUnknowable, lineOf, programOf } from "./argument.ts";
import { foldersNamed } from "./folders.ts";
import { effectOfGit } from "./git-command.ts";
import { pathsOf } from "./named-paths.ts";
import { isSecretName, isWithin, type PathPermissions, protectedFault, readFault, writeFault } from "./paths.ts";
import { decidesGate, filesWritten, isBuild, NEUTRAL, READERS, SETTERS, searchesFolders } from "./programs.ts";
import { readScript } from "./shell-script.ts";
import { type Started, startedBy } from "./starters.ts";
import { StepCounter } from "./step-counter.ts";

export interface Permissions extends PathPermissions {
  mayCommit: boolean;
  /** The command prefixes that the user allows. */
  allowed: readonly string[];
  /** The secret files that exist now. */
  secrets: readonly string[];
  /** The names of the workflow's own commands that answer a question. */
  answerCommands: readonly string[];
}

/** A `known` command is allowed anywhere, and an `other` one only inside a sandbox. */
export type Assessment = "known" | "other" | { denied: string };

/** What is needed to check one command of a script. */
interface Context {
  cwd: string;
  permissions: Permissions;
  counter: StepCounter;
  /** How deeply it is nested in commands that start commands, such as `sh -c` and `env`. */
  depth: number;
}

/** Matches a variable that a role must not change, also in the form `env -uNAME`. */
const GUARDED_VARIABLE =
  /^(?:-[a-z]*u|--u[a-z]*=)?((?:GATEWRIGHT_|GIT_(?:CONFIG|DIR|WORK_TREE|COMMON_DIR|EXEC_PATH|SSH|EXTERNAL_DIFF))\w*)(?:\+?=|$)/;

function worst(assessments: readonly Assessment[]): Assessment {
  return assessments.find((each) => typeof each === "object") ?? (assessments.includes("other") ? "other" : "known");
}

function denyIfAny(faults: readonly (string | undefined)[]): Assessment {
  const denied = faults.find((fault) => fault !== undefined);
  return denied ? { denied } : "known";
}

function assessVariables(variables: readonly string[]): Assessment {
  const guarded = variables.flatMap((text) => GUARDED_VARIABLE.exec(text)?.[1] ?? []);
  return denyIfAny(guarded.map((name) => `${name} is not a role's to change`));
}

/** Text that only mentions a secret, such as a commit message, does not count as reading it. */
function assessRead(word: Argument, { cwd, permissions, counter }: Context): Assessment {
  const isProse = /\s/.test(word.text) || word.text === "secrets";
  const tails = isProse ? [] : word.text.split(/[=:@]/).slice(1);
  const paths = [word, ...tails.map((text) => ({ ...word, text }))].flatMap((each) => pathsOf(each, cwd, counter));
  return denyIfAny([
    ...paths.map((path) => (isProse && !existsSync(path) ? undefined : readFault(path, permissions))),
    !isProse && isSecretName(word.text.split("/").at(-1) ?? "") ? `${word.text} may hold secrets` : undefined,
  ]);
}

function assessWrite(word: Argument, { cwd, permissions, counter }: Context): Assessment {
  if (isUnknowable(word)) return "other";
  // What is written into `>(…)` goes to a command, which is judged by itself.
  if (word.isComputed && word.text.startsWith(">(")) return "known";
  return denyIfAny(pathsOf(word, cwd, counter).map((path) => writeFault(path, permissions)));
}

function assessGit(args: readonly Argument[], { cwd, permissions, counter }: Context): Assessment {
  const effect = effectOfGit(args);
  if (effect.kind === "denied") return { denied: effect.reason };
  if (effect.kind === "reads") return "known";
  const dir = effect.dirs.reduce((from, each) => pathsOf(each, from, counter)[0] ?? from, cwd);
  if (!isWithin(dir, permissions.root) || effect.dirs.some(isUnknowable))
    return { denied: "a role may change only its own worktree" };
  if (permissions.mayCommit) return "known";
  return effect.kind === "commits" ? { denied: "this role does not commit: Gatewright does" } : "other";
}

function assessStartedCommands(
  { commands = [], scripts = [], dir, isTransparent, unreadable }: Started,
  context: Context,
): Assessment {
  if (unreadable) return { denied: unreadable };
  const dirs = dir ? foldersNamed(dir, context.cwd, context.counter) : [context.cwd];
  const assessments = dirs.flatMap((cwd) => {
    const inner = { ...context, cwd, depth: context.depth + 1 };
    return [
      ...(dir ? commands.flat().map((word) => assessRead(word, inner)) : []),
      ...commands.map((words) => assessCommand(words, inner)),
      ...scripts.map((script) => assessScript(script, inner)),
    ];
  });
  return worst([...assessments, isTransparent && !(dir && isUnknowable(dir)) ? "known" : "other"]);
}

/** Checks the files named by a program that starts no other command. */
function assessFiles(program: string, args: readonly Argument[], context: Context): Assessment {
  const { cwd, permissions, counter } = context;
  const named = (): string[] => args.flatMap((word) => pathsOf(word, cwd, counter));
  const searched = searchesFolders(program, args) ? [cwd, ...named()] : [];
  const reachesSecret = permissions.secrets.some((secret) => searched.some((folder) => isWithin(secret, folder)));
  const isReader = READERS.includes(program);
  const mayChange = isReader || program === "sed" || isBuild(program, args) ? [] : named();
  return worst([
    reachesSecret || (isReader && args.some(isUnknowable)) ? "other" : "known",
    ...filesWritten(program, args).map((word) => assessWrite(word, context)),
    denyIfAny(mayChange.map((path) => (existsSync(path) ? protectedFault(path, permissions) : undefined))),
  ]);
}

function assessCommand(words: readonly Argument[], context: Context): Assessment {
  const [name, ...args] = words;
  if (!name) return "known";
  const line = `${lineOf(words)} `;
  requireWithin(LIMITS.commandNesting, context.depth);
  context.counter.spend(words.length, line);
  const program = programOf(name);
  if ((name.isComputed || name.isGlob) && program !== "[" && !/^[\w.+-]+$/.test(program))
    return { denied: "a program whose name is computed cannot be checked. Write the name out" };
  if (decidesGate(words, context.permissions.answerCommands)) return { denied: "only a person decides a gate" };
  if (program === "git") return assessGit(args, context);
  if (program.startsWith("git-")) return { denied: "run it through git, as `git COMMAND`" };

  const isListed = context.permissions.allowed.some((start) => line.startsWith(`${start} `));
  const isKnown = isListed || NEUTRAL.includes(program) || isBuild(program, args);
  const started = startedBy(program, args);
  const own = started ? assessStartedCommands(started, context) : "other";
  return worst([
    own === "other" && isKnown ? "known" : own,
    assessVariables(SETTERS.includes(program) ? args.map(({ text }) => text) : []),
    started ? "known" : assessFiles(program, args, context),
  ]);
}

function assessScript(source: string, context: Context): Assessment {
  requireWithin(LIMITS.command, source.length);
  requireWithin(LIMITS.commandNesting, context.depth);
  const { commands, outputs, words, variables } = readScript(source, context.cwd, context.counter);
  // A word can be kept in a variable, and used in another folder.
  const dirs = new Set([context.cwd, ...commands.map(({ cwd }) => cwd)]);
  return worst([
    assessVariables(variables),
    ...[...dirs].flatMap((cwd) => words.map((word) => assessRead(word, { ...context, cwd }))),
    ...outputs.map(({ target, cwd }) => assessWrite(target, { ...context, cwd })),
    ...commands.map(({ words, cwd }) => assessCommand(words, { ...context, cwd })),
  ]);
}

export function assessShellCommand(source: string, cwd: string, permissions: Permissions): Assessment {
  return assessScript(source, { cwd, permissions, counter: new StepCounter(), depth: 0 });
}
