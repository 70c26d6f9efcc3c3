/** Translates an ACP tool call for the tool-call rule. Each agent has its own format for a call's input. */
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as z from "zod/mini";
import type { ToolCall } from "../../engine/index.ts";
import { shellWord } from "../../system/shell-words.ts";
import { otherTool, patchedPaths } from "../tool-calls.ts";

const PATH_FIELDS = ["filePath", "file_path", "absolute_path", "path"];
const Words = z.array(z.string());

function inputOf(call: ToolCallUpdate | undefined): Record<string, unknown> {
  return z.record(z.string(), z.unknown()).safeParse(call?.rawInput).data ?? {};
}

/** Merges two updates of one call. A permission request may hold only the id, with the details in an earlier update. */
export function mergeUpdates(earlier: ToolCallUpdate | undefined, later: ToolCallUpdate): ToolCallUpdate {
  return {
    toolCallId: later.toolCallId,
    title: later.title ?? earlier?.title,
    kind: (later.kind === "other" ? undefined : later.kind) ?? earlier?.kind,
    status: later.status ?? earlier?.status,
    rawInput: { ...inputOf(earlier), ...inputOf(later) },
    locations: later.locations?.length ? later.locations : earlier?.locations,
  };
}

/** `undefined` when the call does not say what it would do. */
export function toolCallsOf(call: ToolCallUpdate): ToolCall[] | undefined {
  const input = inputOf(call);
  const text = (field: string): string | undefined => z.string().safeParse(input[field]).data;
  const paths = new Set([
    ...(call.locations ?? []).map(({ path }) => path),
    ...PATH_FIELDS.flatMap((field) => text(field) || []),
    ...(patchedPaths(text("patchText") ?? "") ?? []),
  ]);
  const files = (kind: "read" | "write"): ToolCall[] | undefined =>
    paths.size > 0 ? [...paths].map((path) => ({ kind, path })) : undefined;
  switch (call.kind) {
    case "execute": {
      const command = text("command") ?? Words.safeParse(input.command).data?.map(shellWord).join(" ");
      return command ? [{ kind: "shell", command, cwd: text("workdir") ?? text("cwd"), sandboxed: false }] : undefined;
    }
    case "read":
      return files("read");
    case "search":
      return files("read") ?? (Object.keys(input).length > 0 ? [{ kind: "read", path: "." }] : undefined);
    case "edit":
    case "delete":
    case "move":
      return files("write");
    default:
      return [otherTool(call.title ?? "a tool", input)];
  }
}
