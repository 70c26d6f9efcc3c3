/** One prompt in an ACP session. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  type ClientContext,
  client,
  methods,
  type PromptRequest,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { AgentEnding, AgentTurn, Child, ToolCall } from "../../engine/index.ts";
import { endedEarly, type Program } from "../endings.ts";
import { ProgramGone, RpcError } from "../json-rpc.ts";
import { ruleOn, UNREADABLE_CALL } from "../tool-calls.ts";
import { request, streamOf } from "./connection.ts";
import { endingOf, insteadOfRetry } from "./endings.ts";
import { Meter, PromptResult } from "./meter.ts";
import { PLUGIN_METHOD, PluginNews } from "./open-code.ts";
import { openSession } from "./session.ts";
import { callsOf, joined } from "./tools.ts";

const INPUT_WAIT_MS = 2000;

export class Conversation {
  readonly #program: Program;
  readonly #turn: AgentTurn;
  readonly #child: Child;
  readonly #agent: ClientContext;
  readonly #meter: Meter;
  readonly #calls = new Map<string, ToolCallUpdate>();
  readonly #shown = new Set<string>();
  /** Set with the prompt. Updates that come before it replay the conversation so far. */
  #sessionId: string | undefined;
  /** Set once we have asked the program to stop. */
  #ending: AgentEnding | undefined;
  #saying = "";
  #said = "";

  constructor(program: Program, turn: AgentTurn, child: Child) {
    this.#program = program;
    this.#turn = turn;
    this.#child = child;
    this.#meter = new Meter(turn.conversation?.usage);
    this.#agent = client({ name: "gatewright" })
      .onRequest(methods.client.session.requestPermission, ({ params }) => this.#onPermissionRequest(params))
      .onNotification(methods.client.session.update, ({ params }) => this.#onUpdate(params.update))
      .onNotification(
        PLUGIN_METHOD,
        (params) => PluginNews.safeParse(params).data,
        ({ params }) => this.#onPluginEvent(params),
      )
      .connect(streamOf(child)).agent;
  }

  async run(): Promise<AgentEnding> {
    const { prompt, signal } = this.#turn;
    try {
      const sessionId = await openSession(this.#agent, this.#turn);
      if (signal.aborted) return { kind: "cancelled" };
      signal.addEventListener("abort", () => this.#stop({ kind: "cancelled" }));
      this.#sessionId = sessionId;
      // Agents take a leading slash for one of their own commands.
      const text = prompt.replace(/^\s*\//, "Task: /");
      const params: PromptRequest = { sessionId, prompt: [{ type: "text", text }] };
      const { usage } = await request(this.#agent, "session/prompt", params, PromptResult);
      this.#endMessage();
      this.#meter.ended(usage);
      this.#reportUsage();
      // Whatever reason it gives for stopping: some agents answer a rejected call with "cancelled".
      return this.#ending ?? { kind: "finished", text: this.#said };
    } catch (error) {
      if (signal.aborted) return { kind: "cancelled" };
      if (this.#ending) return this.#ending;
      if (error instanceof ProgramGone) return endedEarly(this.#program, this.#child);
      if (error instanceof RpcError) return endingOf(this.#program, error);
      throw error;
    }
  }

  #stop(ending: AgentEnding | undefined): void {
    if (!ending || this.#ending || !this.#sessionId) return;
    this.#ending = ending;
    // This fails only when the agent has already exited.
    this.#agent.notify("session/cancel", { sessionId: this.#sessionId }).catch(() => undefined);
  }

  #onPluginEvent(event: PluginNews | undefined): void {
    if (!this.#sessionId || !event) return;
    if ("attempt" in event) this.#stop(insteadOfRetry(this.#program, event));
    else {
      this.#meter.request(event);
      this.#reportUsage();
    }
  }

  #reportUsage(): void {
    this.#turn.report({ type: "usage", usage: this.#meter.usage });
  }

  #onUpdate(update: SessionUpdate): void {
    if (!this.#sessionId) return;
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      this.#saying += update.content.text;
    } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") {
      this.#meter.costSoFar(update.cost.amount);
      this.#reportUsage();
    } else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      const { toolCallId, status, title } = this.#join(update);
      if (status !== "completed" || this.#shown.has(toolCallId)) return;
      this.#shown.add(toolCallId);
      this.#turn.report({ type: "activity", kind: "tool", text: `${title ?? "a tool"} (without asking)` });
    }
  }

  #join(update: ToolCallUpdate): ToolCallUpdate {
    this.#endMessage();
    const call = joined(this.#calls.get(update.toolCallId), update);
    this.#calls.set(call.toolCallId, call);
    return call;
  }

  #endMessage(): void {
    if (this.#saying.trim() === "") return;
    this.#said = this.#saying;
    this.#saying = "";
    this.#turn.report({ type: "activity", kind: "message", text: this.#said });
  }

  /** The update with a call's input may come just after the request for it. */
  async #described(call: ToolCallUpdate): Promise<ToolCall[] | undefined> {
    for (const deadline = Date.now() + INPUT_WAIT_MS; ; await sleep(20)) {
      const calls = callsOf(this.#calls.get(call.toolCallId) ?? call);
      if (calls || Date.now() > deadline) return calls;
    }
  }

  async #onPermissionRequest({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const cancelled: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };
    if (this.#ending) return cancelled;
    this.#shown.add(toolCall.toolCallId);
    const calls = await this.#described(this.#join(toolCall));
    const ruling = calls ? ruleOn(this.#turn, calls) : UNREADABLE_CALL;
    // Never "always", after which the agent would stop asking.
    const option = options.find(({ kind }) => kind === (ruling.allowed ? "allow_once" : "reject_once"));
    return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : cancelled;
  }
}
