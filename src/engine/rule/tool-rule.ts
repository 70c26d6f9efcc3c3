/** The second layer of least privilege: a rule for each tool call. A call that cannot be checked is denied. */
import { messageOf } from "../../system/errors.ts";
import type { ToolCall } from "../agent.ts";
import { isSecretName, readFault, resolvePath, writeFault } from "./paths.ts";
import { type Assessment, assessShellCommand, type Permissions } from "./shell-rule.ts";

export type { Permissions };

export type RuleResult = { kind: "allow" } | { kind: "ask" } | { kind: "deny"; reason: string };

/** The text of a call that is shown to a person, and stored when they allow it. */
export function describeCall(call: ToolCall): string {
  if (call.kind === "shell") return call.command;
  return call.kind === "other" ? `${call.tool} ${call.input}` : `${call.kind} ${call.path}`;
}

function assessCall(call: ToolCall, cwd: string, permissions: Permissions): Assessment {
  if (call.kind === "other")
    return /gatewright/i.test(call.tool) ? { denied: "only a person decides a gate" } : "other";
  if (call.kind === "shell") {
    const assessment = assessShellCommand(call.command, resolvePath(cwd, call.cwd ?? "."), permissions);
    return assessment === "other" && call.sandboxed ? "known" : assessment;
  }
  const denied = (call.kind === "read" ? readFault : writeFault)(resolvePath(cwd, call.path), permissions);
  if (denied) return { denied };
  // The path as written counts too: a link named `.env` may point to a file with a harmless name.
  return isSecretName(call.path.split("/").at(-1) ?? "") ? { denied: `${call.path} may hold secrets` } : "known";
}

export function ruleOn(call: ToolCall, cwd: string, permissions: Permissions): RuleResult {
  try {
    const assessment = assessCall(call, cwd, permissions);
    if (typeof assessment === "object") return { kind: "deny", reason: assessment.denied };
    return { kind: assessment === "known" ? "allow" : "ask" };
  } catch (error) {
    return { kind: "deny", reason: `it cannot be checked: ${messageOf(error)}` };
  }
}
