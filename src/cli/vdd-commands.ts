import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadDriver } from "../engine/index.ts";
import { InputError, messageOf } from "../system/errors.ts";
import { ring, runRungBy } from "../workflows/vdd/plan/ring.ts";
import { prepareLoop } from "../workflows/vdd/start/prepare.ts";
import type { Ask } from "../workflows/vdd/start/request.ts";
import { prepareRestart } from "../workflows/vdd/start/restart.ts";
import { drive, goOn } from "./drive-commands.ts";
import { Invocation } from "./invocation.ts";
import { printable } from "./screen.ts";
import { settingInput } from "./setting-input.ts";

const NEW_LOOP_FLAGS = ["slug", "base", "branch", "minors", "pr", "tracker", "worktree"] as const;

function taskOf({ options: { taskFile }, dir }: Invocation, typedTask: string | undefined): string | undefined {
  if (taskFile === undefined) return typedTask;
  if (typedTask !== undefined) throw new InputError("Give the task as an argument or with --task-file, not both.");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(resolve(dir, taskFile)));
  } catch (error) {
    throw new InputError(`The task file ${taskFile} cannot be read as UTF-8 text: ${messageOf(error)}`);
  }
}

const askAtTerminal: Ask = async ({ text, default: offered, choices }) => {
  const { pick, write } = await import("./prompts.ts");
  const { signal } = new AbortController();
  const answer = await (choices ? pick(text, choices, signal, offered) : write(text, signal, offered));
  if (answer === undefined) throw new InputError("No loop was started.");
  return answer;
};

async function restart(invocation: Invocation): Promise<number> {
  const { start, resume } = await loadDriver();
  const stray = NEW_LOOP_FLAGS.find((flag) => invocation.options[flag] !== undefined);
  if (stray)
    throw new InputError(`--${stray} belongs to a new loop, and needs its task. For the loop under way, edit LOOP.md.`);
  const { run, isFinished } = await prepareRestart(invocation.dir);
  return drive(invocation, run, (options) => (isFinished ? resume : start)(run, settingInput(invocation), options));
}

export async function vddCommand(invocation: Invocation, typedTask: string | undefined): Promise<number> {
  const { start, refuseInTurn } = await loadDriver();
  const { options, dir, screen } = invocation;
  refuseInTurn();
  const task = taskOf(invocation, typedTask);
  if (task === undefined) return restart(invocation);
  const ask = invocation.isAttended && !options.yes ? askAtTerminal : undefined;
  const { run, input, notes } = await prepareLoop(dir, { ...options, task }, settingInput(invocation), ask);
  for (const note of notes) screen.print(printable(note));
  const there = options.worktree ? new Invocation({ ...options, C: [run.projectDir] }) : invocation;
  return drive(there, run, (driving) => start(run, input, driving));
}

export async function ringCommand(invocation: Invocation, line: string): Promise<number> {
  const { dir, options } = invocation;
  const run = runRungBy(line, dir, options.run);
  await ring(run, line);
  return goOn(invocation, run, "the Planner's Doorbell");
}
