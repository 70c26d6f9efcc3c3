import type { AgentTurn } from "../../engine/index.ts";
import { hookDenial, judgeCalls, UNREADABLE_CALL } from "../tool-calls.ts";
import type { ControlRequest } from "./messages.ts";
import { toolCallsOf } from "./tools.ts";

/** Answers the hook that runs before every tool call, and the permission prompt that Claude Code may send after it. */
export class Permissions {
  readonly #turn: AgentTurn;
  readonly #sandboxed: boolean;
  readonly #allowed = new Set<string>();
  /** The programs that the user's settings run outside the sandbox. */
  unsandboxed: readonly string[] = [];

  constructor(turn: AgentTurn, sandboxed: boolean) {
    this.#turn = turn;
    this.#sandboxed = sandboxed;
  }

  /** `undefined` for a request of another kind. */
  answer(request: ControlRequest): object | undefined {
    if (request.subtype === "hook_callback") return this.#hook(request);
    return request.subtype === "can_use_tool" ? this.#prompt(request) : undefined;
  }

  #isSandboxed(command: string): boolean {
    const words = ["", ...command.split(/[\s;&|()]+/)];
    return this.#sandboxed && !this.unsandboxed.some((program) => words.includes(program));
  }

  #hook({ input, tool_use_id }: ControlRequest): object {
    const calls = toolCallsOf(input, (command) => this.#isSandboxed(command));
    const ruling = calls ? judgeCalls(this.#turn, calls) : UNREADABLE_CALL;
    if (!ruling.allowed) return hookDenial(ruling.reason);
    if (tool_use_id) this.#allowed.add(tool_use_id);
    return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } };
  }

  /**
   * Allows what the hook allowed, unless the user's own rules or Claude Code's safety check require a person's
   * approval.
   */
  #prompt(request: ControlRequest): object {
    const needsPerson =
      ["rule", "hook", "sandboxOverride"].includes(request.decision_reason_type ?? "") ||
      request.matched_ask_rule !== undefined ||
      request.classifier_approvable === false;
    if (this.#allowed.has(request.tool_use_id ?? "") && !needsPerson)
      return { behavior: "allow", updatedInput: request.input };
    const message = `Claude Code wants a person to approve this call, and nobody can do that during a turn. ${request.decision_reason ?? ""}`;
    return { behavior: "deny", message: message.trim() };
  }
}
