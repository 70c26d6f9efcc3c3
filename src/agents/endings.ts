/** Builds the ending of a failed turn. Its message has the program's own error text, and then what the user can do. */
import type { AgentEnding, Child, FailureCause } from "../engine/index.ts";
import { closeInputAndWait } from "./json-lines.ts";

export interface Program {
  /** The name shown to the user. */
  title: string;
  command: string;
  /** Advice for the user, in full sentences: how to install the program, and how to log in. */
  install: string;
  logIn: string;
  /** The oldest version that we can use, and the command that updates the program. */
  oldest?: { version: string; update: string };
}

/** If a program would wait longer than this before a retry, we end it and let the engine wait instead. */
export const LONGEST_RETRY_MS = 10_000;

function adviceOn(cause: FailureCause, { title, command, install, logIn, oldest }: Program): [string, string] {
  switch (cause) {
    case "auth":
      return [`${title} was refused by its provider`, `${logIn} Then retry.`];
    case "missing-program":
      return [`${title} could not be started`, install];
    case "lost-conversation":
      return [
        `${title} cannot resume the conversation`,
        "The role starts a new conversation and reads the files again.",
      ];
    case "unprotected":
      return [
        `${title} was not given the prompt`,
        `Gatewright needs version ${oldest?.version} or newer (${oldest?.update}), and no managed setting that turns off hooks or the sandbox.`,
      ];
    case "unfinished":
      return [`${title} stopped before the turn was finished`, "Retry, perhaps with another model or a smaller task."];
    case "crash":
      return [`${title} failed`, `Check that \`${command}\` works by itself and knows the model, then retry.`];
  }
}

export function failed(program: Program, cause: FailureCause, detail: string): AgentEnding {
  const [what, advice] = adviceOn(cause, program);
  return { kind: "failed", cause, message: `${what}: ${detail.trim().replace(/\.$/, "")}. ${advice}` };
}

export function rateLimited({ title }: Program, detail: string, until?: number): AgentEnding {
  return { kind: "rate-limited", until, message: `${title} is rate-limited or overloaded: ${detail.trim()}` };
}

/** The ending for a program that exited, or closed its output, in the middle of a turn. */
export async function endedEarly(program: Program, child: Child): Promise<AgentEnding> {
  await closeInputAndWait(child);
  const ending = await Promise.race([child.exited, undefined]);
  if (ending?.kind === "not-started") return failed(program, "missing-program", ending.reason);
  const how = ending?.kind === "exited" ? `it exited with code ${ending.code}` : "it closed its output";
  const stderr = child.stderr().trim().split("\n").slice(-8).join("\n");
  return failed(program, "crash", `${how} before the turn ended${stderr && `, saying:\n${stderr}`}`);
}

export type ProviderErrorKind = "auth" | "rate-limit";

/** Classifies an HTTP status from the model's provider. */
export function errorKindOfStatus(status: number | null | undefined): ProviderErrorKind | undefined {
  if (status === 401 || status === 402 || status === 403) return "auth";
  return status === 429 || status === 503 || status === 529 ? "rate-limit" : undefined;
}
