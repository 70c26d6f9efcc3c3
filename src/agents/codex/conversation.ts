/** One prompt in a thread of `codex app-server`. */
import * as z from "zod/mini";
import type { AgentEnding, AgentTurn, Child, Usage } from "../../engine/index.ts";
import { endedEarly, failed } from "../endings.ts";
import { ProgramGone, RpcError } from "../json-rpc.ts";
import { CODEX, endingOf, errorKindOf } from "./endings.ts";
import { Notification, type ParamsOf } from "./notifications.ts";
import { RpcClient } from "./rpc-client.ts";
import { openThread, type ThreadSetup, Unprotected } from "./thread.ts";

/** How many retries we allow; Codex would retry for half a minute. The first retry refreshes an expired login. */
const RETRIES = { auth: 1, "rate-limit": 2 };

export class Conversation {
  readonly #turn: AgentTurn;
  readonly #child: Child;
  readonly #client: RpcClient;
  readonly #usage: Usage = { input: 0, cached: 0, output: 0 };
  /** The turns that started in this process, subagents' too. */
  readonly #turns = new Set<string>();
  /** Each thread's last total of tokens. */
  readonly #totals = new Map<string, number>();
  #threadId = "";
  #text = "";
  #retries = 0;
  #limitedUntil: number | undefined;
  #end: (ending: AgentEnding) => void = () => undefined;
  readonly #ended = new Promise<AgentEnding>((resolve) => {
    this.#end = resolve;
  });

  constructor(turn: AgentTurn, child: Child) {
    this.#turn = turn;
    this.#child = child;
    this.#client = new RpcClient(child, (method, params) => this.#onNotification(method, params));
  }

  async run(setup: ThreadSetup): Promise<AgentEnding> {
    const { prompt, thinking, signal } = this.#turn;
    signal.addEventListener("abort", () => this.#end({ kind: "cancelled" }));
    try {
      const threadId = await openThread(this.#client, this.#turn, setup);
      if (signal.aborted) return { kind: "cancelled" };
      this.#threadId = threadId;
      this.#turn.report({ type: "conversation", id: threadId });
      const params = { threadId, input: [{ type: "text", text: prompt }], effort: thinking };
      const started = await this.#client.request(
        "turn/start",
        params,
        z.object({ turn: z.object({ id: z.string() }) }),
      );
      const ending = await this.#client.whileAlive(this.#ended);
      // Codex answers with an error if the turn has already ended, which is fine.
      this.#client.request("turn/interrupt", { threadId, turnId: started.turn.id }, z.unknown()).catch(() => undefined);
      return ending;
    } catch (error) {
      if (signal.aborted) return { kind: "cancelled" };
      if (error instanceof ProgramGone) return endedEarly(CODEX, this.#child);
      if (error instanceof Unprotected) return failed(CODEX, "unprotected", error.message);
      if (!(error instanceof RpcError)) throw error;
      const lost =
        error.method === "thread/resume" &&
        /no rollout found|invalid (thread|session) id|archived/i.test(error.message);
      return failed(CODEX, lost ? "lost-conversation" : "crash", error.message);
    }
  }

  #onNotification(name: string, data: unknown): void {
    const notification = Notification.safeParse({ method: name, params: data }).data;
    if (!notification) return;
    const { method, params } = notification;
    switch (method) {
      case "turn/started":
        this.#turns.add(params.turn.id);
        break;
      case "item/completed":
        this.#turn.report({ type: "activity", kind: "message", text: params.item.text });
        if (params.threadId === this.#threadId) this.#text = params.item.text;
        break;
      case "thread/tokenUsage/updated":
        this.#countUsage(params);
        break;
      case "account/rateLimits/updated": {
        const { primary, secondary } = params.rateLimits;
        const ends = [primary, secondary].map((limit) => (limit && limit.usedPercent >= 100 && limit.resetsAt) || 0);
        this.#limitedUntil = Math.max(...ends) * 1000 || undefined;
        break;
      }
      case "error": {
        const errorKind = params.willRetry && params.threadId === this.#threadId && errorKindOf(params.error);
        if (errorKind && ++this.#retries > RETRIES[errorKind]) this.#end(endingOf(params.error, this.#limitedUntil));
        break;
      }
      case "turn/completed":
        if (params.threadId === this.#threadId) this.#end(this.#endingOf(params.turn));
    }
  }

  /** Codex repeats a thread's usage when it resumes it, and when only the rate limits have changed. */
  #countUsage({ threadId, turnId, tokenUsage: { total, last } }: ParamsOf<"thread/tokenUsage/updated">): void {
    const repeated = !this.#turns.has(turnId) || this.#totals.get(threadId) === total.totalTokens;
    this.#totals.set(threadId, total.totalTokens);
    if (repeated) return;
    this.#retries = 0;
    this.#usage.input += last.inputTokens - last.cachedInputTokens;
    this.#usage.cached += last.cachedInputTokens;
    this.#usage.output += last.outputTokens;
    this.#turn.report({ type: "usage", usage: { ...this.#usage } });
  }

  #endingOf({ status, error }: ParamsOf<"turn/completed">["turn"]): AgentEnding {
    if (status === "completed") return { kind: "finished", text: this.#text };
    return endingOf(error ?? { message: `its turn was ${status}` }, this.#limitedUntil);
  }
}
