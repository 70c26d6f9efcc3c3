/** What a run's agent turns have used. It only reads. */
import { join } from "node:path";
import * as z from "zod/mini";
import { readJson } from "../../system/json-file.ts";
import { type AgentInvocation, type PhaseState, Usage } from "../state.ts";

/**
 * What a running program has used so far. It has its own file, because the engine must not write the phase's state
 * during a turn.
 */
export const LiveUsage = z.object({ conversation: z.optional(z.string()), usage: Usage });
export type LiveUsage = z.infer<typeof LiveUsage>;

export interface Spending {
  /** Read and written, not counting reads from the model's cache. */
  tokens: number;
  /** The sum of what the programs reported. */
  dollars: number;
  /** False when some tokens have no price, as under Codex. */
  dollars_complete: boolean;
}

export type RoleSpending = Spending & { role: string; turns: number; seconds: number };

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0 };

function liveFile(runFolder: string, { folder }: Pick<AgentInvocation, "folder">): string {
  return join(runFolder, folder, "live.json");
}

/** Oldest first. An invocation that is running, or was interrupted, has its latest figures. */
export function invocationsOf(runFolder: string, phases: readonly PhaseState[]): AgentInvocation[] {
  return phases
    .flatMap(({ agent_invocations }) => agent_invocations)
    .map((each) => (each.ending ? each : { ...each, ...LiveUsage.safeParse(readJson(liveFile(runFolder, each))).data }))
    .sort((a, b) => a.number - b.number);
}

/** The same for all invocations of one turn. A step's id is unique only in its phase, with which `folder` starts. */
export function turnKey({ folder, entry, step }: Pick<AgentInvocation, "folder" | "entry" | "step">): string {
  return `${folder.split("/")[0]} ${entry} ${step}`;
}

export function sumOf(all: readonly { usage: Usage }[]): Usage {
  const sum = (field: keyof Usage): number => all.reduce((total, { usage }) => total + (usage[field] ?? 0), 0);
  const isPriced = all.some(({ usage }) => usage.dollars !== undefined);
  return {
    input: sum("input"),
    cached: sum("cached"),
    output: sum("output"),
    dollars: isPriced ? sum("dollars") : undefined,
  };
}

export function spendingOf(all: readonly { usage: Usage }[]): Spending {
  const { input, output, dollars = 0 } = sumOf(all);
  const dollars_complete = all.every(({ usage }) => usage.dollars !== undefined || usage.input + usage.output === 0);
  return { tokens: input + output, dollars, dollars_complete };
}

export function spendingByRole(all: readonly AgentInvocation[]): RoleSpending[] {
  return [...new Set(all.map(({ role }) => role))].map((role) => {
    const own = all.filter((each) => each.role === role);
    const turns = new Set(own.map(turnKey)).size;
    return { role, turns, seconds: own.reduce((sum, { seconds = 0 }) => sum + seconds, 0), ...spendingOf(own) };
  });
}

/** `12,400 tokens, $0.31` */
export function describeSpending({ tokens, dollars, dollars_complete }: Spending): string {
  const known = `$${dollars.toFixed(2)}`;
  const cost = dollars_complete ? known : dollars === 0 ? "cost unknown" : `${known} and an unknown part`;
  return `${String(tokens).replace(/\B(?=(\d{3})+$)/g, ",")} tokens, ${cost}`;
}
