/** How people and coding assistants start and answer a workflow. Each front end renders this in its own way. */
import type { Run } from "./runs.ts";
import type { SettingInput } from "./settings.ts";
import type { Workflow } from "./workflow.ts";

/** The command `gatewright NAME`, where NAME is the workflow's name. */
export interface WorkflowCommand {
  /** For `--help`. */
  help: string;
  /** For a coding assistant. It continues a sentence that starts with the workflow's name: "upgrades a project". */
  purpose: string;
  /** One optional argument. */
  argument?: { name: string; description: string };
  /** Flags that only this command takes. */
  startFlags?: readonly Flag[];
  /** Flags that later commands take too, such as `resume` and `approve`, to amend the run's settings. */
  settingFlags?: readonly SettingFlag[];
  /** Finds or sets up the run to drive. By default that is the run of the folder in which the command was typed. */
  prepare?(request: StartRequest): Promise<PreparedRun>;
  answerCommands?: readonly AnswerCommand[];
  /** The commands to suggest once a run has ended. */
  followUps: Record<"finished" | "aborted", readonly FollowUp[]>;
}

export interface Flag {
  /** With its dashes: `--spring-boot`. */
  name: string;
  /** What `--help` calls the value. A flag without one is a switch. */
  value?: string;
  help: string;
  /** It may be given several times, and its values are then joined by commas. */
  repeatable?: boolean;
  /** The setting that it sets. A switch sets it to "yes". */
  setting?: string;
  /**
   * Lets a coding assistant pass this flag, with one of `choices` if there are any. Leave it out for a flag that
   * passes a gate, raises a limit, or names a command that no person would see first.
   */
  assistant?: { description?: string; choices?: readonly [string, ...string[]] };
}

export interface SettingFlag extends Flag {
  setting: string;
}

export interface FollowUp {
  /** What to type after `gatewright`. */
  command: string;
  purpose: string;
}

export interface StartRequest {
  workflow: Workflow;
  dir: string;
  argument: string | undefined;
  /** The flags that were given, by name. A switch has the value "yes". */
  flags: ReadonlyMap<string, string>;
  input: SettingInput;
  /** Absent when no person is there to ask. */
  ask: Ask | undefined;
}

export interface StartQuestion {
  text: string;
  default?: string | undefined;
  /** Each answer, with what it means. */
  choices?: Record<string, string>;
}

/** Asks a person something before a run exists. Throws `InputError` when they leave without answering. */
export type Ask = (question: StartQuestion) => Promise<string>;

export interface PreparedRun {
  run: Run;
  /** The settings input to start it with. */
  input: SettingInput;
  /** What was created or moved on the way, for the user to know. */
  notes?: readonly string[];
  /** The run has finished: show its result, and do not start another. */
  isFinished?: boolean;
  /** The run is in a new checkout, so the commands that we suggest must name that folder. */
  isInNewCheckout?: boolean;
}

/** The command `gatewright WORKFLOW NAME ARGUMENT`, and an assistant's tool NAME, which answer one kind of question. */
export interface AnswerCommand {
  name: string;
  help: string;
  argument: { name: string; description: string };
  /** What the answer is called in messages. */
  noun: string;
  /** When to type the command. */
  hint: string;
  assistant: { description: string; instruction: string };
  /** The argument that answers the question with these details. Gives nothing for any other kind of question. */
  expected(details: Record<string, string>): string | undefined;
  /** Checks the answer and records it, from any process. Returns the run that it was for. */
  record(request: AnswerRequest): Promise<Run>;
}

export interface AnswerRequest {
  workflow: Workflow;
  dir: string;
  /** The run, if the user named one. */
  runName: string | undefined;
  argument: string;
}

/** The workflow's own command for the question with these details, and the argument to give it. */
export function answerCommandFor(
  { command }: Workflow,
  details: Record<string, string> | undefined,
): { command: AnswerCommand; argument: string } | undefined {
  for (const each of command.answerCommands ?? []) {
    const argument = details && each.expected(details);
    if (argument) return { command: each, argument };
  }
  return undefined;
}
