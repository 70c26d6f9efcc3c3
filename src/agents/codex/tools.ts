/** Translates Codex's tool calls for the tool-call rule. */
import { resolve } from "node:path";
import * as z from "zod/mini";
import type { AgentTurn, Ruling, ToolCall } from "../../engine/index.ts";
import { judgeCalls, otherTool, patchedPaths, UNREADABLE_CALL } from "../tool-calls.ts";

/**
 * These tools affect only the conversation. A subagent's tool calls reach the hook separately. Codex puts a tool's
 * namespace directly before its name, with no separator.
 */
const INTERNAL_TOOLS = [
  /^(update_plan|tool_search|list_mcp_resource(_template)?s)$/,
  /^(clock)?(sleep|curr_time)$/,
  /^(collaboration|multi_agent_v\d)?((spawn|wait|close|resume|interrupt)_agent|list_agents|send_(input|message)|followup_task)$/,
];

const NO_QUESTIONS: Ruling = { allowed: false, reason: "Nobody can answer during a turn. Ask in your last message." };

const HookInput = z.object({ cwd: z.string(), tool_name: z.string(), tool_input: z.unknown() });
const Fields = z.object({
  command: z.optional(z.string()),
  path: z.optional(z.string()),
});

function parse(text: string): z.infer<typeof HookInput> | undefined {
  try {
    return HookInput.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function judgeHookInput(turn: AgentTurn, hookInput: string, sandboxed: boolean): Ruling {
  const input = parse(hookInput);
  if (input?.tool_name.startsWith("request_user_input")) return NO_QUESTIONS;
  const calls = input && toolCallsOf(input, sandboxed);
  return calls ? judgeCalls(turn, calls) : UNREADABLE_CALL;
}

function toolCallsOf(input: z.infer<typeof HookInput>, sandboxed: boolean): ToolCall[] | undefined {
  const { cwd, tool_name: tool, tool_input } = input;
  const { command, path } = Fields.safeParse(tool_input).data ?? {};
  switch (tool) {
    case "Bash":
      return command === undefined ? undefined : [{ kind: "shell", command, cwd, sandboxed }];
    case "apply_patch":
      return patchedPaths(command ?? "")?.map((file) => ({ kind: "write", path: resolve(cwd, file) }));
    case "view_image":
      return path === undefined ? undefined : [{ kind: "read", path: resolve(cwd, path) }];
    default:
      return INTERNAL_TOOLS.some((names) => names.test(tool)) ? [] : [otherTool(tool, tool_input)];
  }
}
