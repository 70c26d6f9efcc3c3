/** Translates Claude Code's tool calls for the tool-call rule. */
import { resolve } from "node:path";
import * as z from "zod/mini";
import type { ToolCall } from "../../engine/index.ts";
import { otherTool } from "../tool-calls.ts";

/** These tools wait for a person, keep running after the turn, or leave its folder. */
export const TOOLS_TURNED_OFF = [
  "AskUserQuestion",
  "EnterPlanMode",
  "ExitPlanMode",
  "EnterWorktree",
  "ExitWorktree",
  "CronCreate",
  "CronDelete",
  "CronList",
  "ScheduleWakeup",
  "RemoteTrigger",
  "PushNotification",
  "Monitor",
  "Workflow",
];

/** These tools affect only the conversation. The tool calls of a subagent or a skill reach the hook separately. */
const INTERNAL_TOOLS =
  /^(Agent|Task|Task(Create|Get|List|Update|Stop|Output)|TodoWrite|ToolSearch|Skill|ReportFindings)$/;

const HookInput = z.object({
  cwd: z.string(),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
});

/** `undefined` when the hook's input cannot be read. */
export function toolCallsOf(hookInput: unknown, isSandboxed: (command: string) => boolean): ToolCall[] | undefined {
  const parsed = HookInput.safeParse(hookInput);
  if (!parsed.success) return undefined;
  const { cwd, tool_name: tool, tool_input: input } = parsed.data;
  const file = (kind: "read" | "write", path: unknown): ToolCall[] | undefined =>
    typeof path === "string" ? [{ kind, path: path.startsWith("~") ? path : resolve(cwd, path) }] : undefined;
  switch (tool) {
    case "Bash":
      return typeof input.command === "string"
        ? [{ kind: "shell", command: input.command, cwd, sandboxed: isSandboxed(input.command) }]
        : undefined;
    case "Read":
      return file("read", input.file_path);
    case "Glob":
    case "Grep":
      return file("read", input.path ?? cwd);
    case "Write":
    case "Edit":
    case "MultiEdit":
      return file("write", input.file_path);
    case "NotebookEdit":
      return file("write", input.notebook_path);
    default:
      // An isolated subagent gets a worktree or a machine of its own.
      return INTERNAL_TOOLS.test(tool) && !input.isolation ? [] : [otherTool(tool, input)];
  }
}
