import * as z from "zod/mini";
import type { AgentTurn, AllowList, Ruling, ToolCall } from "../engine/index.ts";

export const UNREADABLE_CALL: Ruling = { allowed: false, reason: "Gatewright could not read this tool call." };

const Fetch = z.object({ url: z.string() });

export function otherTool(tool: string, input: unknown): ToolCall {
  const url = /^(web)?_?fetch$|^https?:/i.test(tool) ? Fetch.safeParse(input).data?.url : undefined;
  const host = url && URL.canParse(url) ? { host: new URL(url).hostname } : {};
  return { kind: "other", tool, input: JSON.stringify(input ?? {}), ...host };
}

export function reportAllowed(turn: AgentTurn, allowed: AllowList): void {
  if (Object.values(allowed).flat().length > 0) turn.report({ type: "allowed", allowed });
}

function describe(call: ToolCall): string {
  if (call.kind === "shell") return `$ ${call.command}`;
  return call.kind === "other" ? `${call.tool} ${call.input}` : `${call.kind} ${call.path}`;
}

/**
 * Reports and checks one use of a tool. That can be several calls, such as a patch to several files. If any of them is
 * refused, the whole use is.
 */
export function judgeCalls(turn: AgentTurn, calls: readonly ToolCall[]): Ruling {
  for (const call of calls) {
    turn.report({ type: "activity", kind: "tool", text: describe(call).replace(/\s*\n\s*/g, " ") });
    const ruling = turn.judge(call);
    if (!ruling.allowed) return ruling;
  }
  return { allowed: true };
}

/** The answer with which a PreToolUse hook denies a call. Claude Code and Codex use the same format. */
export function hookDenial(reason: string): object {
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  };
}

/**
 * The files that a patch in OpenAI's `apply_patch` format adds, changes, deletes or moves. `undefined` if it names
 * none.
 */
export function patchedPaths(patch: string): string[] | undefined {
  const headers = patch.matchAll(/^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm);
  const paths = [...headers].flatMap(([, path]) => path?.trim() ?? []);
  return paths.length > 0 ? paths : undefined;
}
