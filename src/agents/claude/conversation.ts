/** Runs one prompt over Claude Code's stream-json. Each tool call arrives as a control request, and is checked. */
import * as z from "zod/mini";
import type { AgentEnding, AgentTurn, Child } from "../../engine/index.ts";
import { endedEarly, failed } from "../endings.ts";
import { instructionsOf } from "../instructions.ts";
import { messagesOf, send } from "../json-lines.ts";
import { reportAllowed } from "../tool-calls.ts";
import { CLAUDE_CODE, endingForRetry, endingOf } from "./endings.ts";
import { Message, Totals } from "./messages.ts";
import { confirmsHook, ownSettingsOf } from "./own-settings.ts";
import { Permissions } from "./permissions.ts";
import { UsageCounter } from "./usage-counter.ts";

type MessageOf<Type extends Message["type"]> = Extract<Message, { type: Type }>;

const UsageAnswer = z.object({ session: Totals });
const GET_USAGE = { subtype: "get_usage", skip_behaviors: true };
/** We ask for the cost at most this often. With a subscription, each such query also goes to the provider. */
const COST_INTERVAL_MS = 15_000;

/** Claude Code loads this file only together with the project's hooks and MCP servers. */
const READ_CLAUDE_MD = "\n\nIf the project has a `CLAUDE.md`, read it before you start, and follow it.";

export class Conversation {
  readonly #turn: AgentTurn;
  readonly #child: Child;
  readonly #sandboxed: boolean;
  readonly #permissions: Permissions;
  readonly #usageCounter: UsageCounter;
  #requests = 0;
  #streamedMessageId = "";
  #costAskedAt = 0;
  #apiError: string | undefined;
  #limitedUntil: number | undefined;
  /** Set once we have asked the program to stop. */
  #ending: AgentEnding | undefined;

  constructor(turn: AgentTurn, child: Child, sandboxed: boolean) {
    this.#turn = turn;
    this.#child = child;
    this.#sandboxed = sandboxed;
    this.#permissions = new Permissions(turn, sandboxed);
    this.#usageCounter = new UsageCounter(turn.conversation?.usage);
  }

  async run(): Promise<AgentEnding> {
    this.#turn.signal.addEventListener("abort", () => this.#stop({ kind: "cancelled" }));
    this.#sendControlRequest({
      subtype: "initialize",
      hooks: { PreToolUse: [{ hookCallbackIds: ["judge"], onFailure: "block" }] },
      appendSystemPrompt:
        instructionsOf(this.#turn, this.#sandboxed) + (this.#turn.trustsProject ? "" : READ_CLAUDE_MD),
      // Generating a title or suggestions would cost a model request each.
      title: "Gatewright",
      promptSuggestions: false,
    });
    for await (const line of messagesOf(this.#child)) {
      const message = Message.safeParse(line).data;
      const ending = message && this.#onMessage(message);
      if (ending) return this.#ending ?? ending;
    }
    return this.#ending ?? endedEarly(CLAUDE_CODE, this.#child);
  }

  #onMessage(message: Message): AgentEnding | undefined {
    switch (message.type) {
      case "control_response":
        return this.#onControlResponse(message.response);
      case "control_request":
        this.#onControlRequest(message);
        break;
      case "system":
        if (message.subtype === "init") this.#turn.report({ type: "conversation", id: message.session_id });
        else this.#stop(endingForRetry(message));
        break;
      case "stream_event":
        this.#onStreamEvent(message.event);
        break;
      case "assistant":
        this.#onAssistantMessage(message);
        break;
      case "rate_limit_event": {
        const { status, resetsAt } = message.rate_limit_info;
        this.#limitedUntil = status === "rejected" && resetsAt ? resetsAt * 1000 : undefined;
        break;
      }
      case "result":
        this.#usageCounter.setTotals({ total_cost_usd: message.total_cost_usd, model_usage: message.modelUsage });
        this.#reportUsage();
        return endingOf(message, this.#apiError, this.#limitedUntil);
    }
    return undefined;
  }

  #sendControlRequest(request: { subtype: string; [field: string]: unknown }, purpose = request.subtype): void {
    send(this.#child, { type: "control_request", request_id: `${purpose}/${++this.#requests}`, request });
  }

  #stop(ending: AgentEnding | undefined): void {
    if (!ending || this.#ending) return;
    this.#ending = ending;
    this.#sendControlRequest({ subtype: "interrupt" });
  }

  /** The prompt is sent only after Claude Code has confirmed our hook and its sandbox. */
  #onControlResponse({
    request_id,
    error,
    response,
  }: MessageOf<"control_response">["response"]): AgentEnding | undefined {
    const [purpose] = request_id.split("/");
    const totals = UsageAnswer.safeParse(response).data?.session;
    switch (purpose) {
      case "initialize":
        if (error) return failed(CLAUDE_CODE, "crash", error);
        if (!confirmsHook(response)) return failed(CLAUDE_CODE, "unprotected", "it did not confirm Gatewright's hook");
        this.#sendControlRequest({ subtype: "get_settings" });
        break;
      case "get_settings":
        return this.#onSettings(response);
      case "baseline":
        if (totals) this.#usageCounter.resumedAt(totals);
        return this.#sendPrompt();
      case "get_usage":
        if (totals) this.#usageCounter.setTotals(totals);
        this.#reportUsage();
    }
    return undefined;
  }

  #onSettings(answer: unknown): AgentEnding | undefined {
    const { isSandboxOn, unsandboxed, allowed } = ownSettingsOf(answer);
    if (this.#sandboxed && !isSandboxOn) return failed(CLAUDE_CODE, "unprotected", "its sandbox did not take effect");
    this.#permissions.unsandboxed = unsandboxed;
    reportAllowed(this.#turn, allowed);
    if (!this.#turn.conversation) return this.#sendPrompt();
    this.#sendControlRequest(GET_USAGE, "baseline");
    return undefined;
  }

  #sendPrompt(): AgentEnding | undefined {
    if (this.#ending) return this.#ending;
    const message = { role: "user", content: [{ type: "text", text: this.#turn.prompt }] };
    // Without `client_composed`, an "@.env" in a quoted log would attach that file, and the hook would not see it.
    send(this.#child, { type: "user", message, parent_tool_use_id: null, client_composed: true });
    return undefined;
  }

  #onControlRequest({ request_id, request }: MessageOf<"control_request">): void {
    const response = this.#permissions.answer(request);
    const answer = response
      ? { subtype: "success", response }
      : { subtype: "error", error: `Gatewright does not offer ${request.subtype}` };
    send(this.#child, { type: "control_response", response: { request_id, ...answer } });
  }

  #onStreamEvent(event: MessageOf<"stream_event">["event"]): void {
    if (event.type === "message_start") {
      this.#streamedMessageId = event.message.id;
      this.#usageCounter.addRequest(this.#streamedMessageId, event.message.usage);
    } else if (event.type === "message_delta") {
      this.#usageCounter.addRequest(this.#streamedMessageId, event.usage);
      this.#reportUsage();
    } else if (Date.now() - this.#costAskedAt > COST_INTERVAL_MS) {
      this.#costAskedAt = Date.now();
      this.#sendControlRequest(GET_USAGE);
    }
  }

  #onAssistantMessage({ error, message }: MessageOf<"assistant">): void {
    this.#apiError = error;
    if (error) return;
    for (const { text } of message.content) if (text) this.#turn.report({ type: "activity", kind: "message", text });
    if (message.id === this.#streamedMessageId) return;
    // A subagent's requests are not streamed.
    this.#usageCounter.addRequest(message.id, message.usage);
    this.#reportUsage();
  }

  #reportUsage(): void {
    this.#turn.report({ type: "usage", usage: this.#usageCounter.usage });
  }
}
