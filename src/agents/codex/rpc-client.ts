/** Sends JSON-RPC requests to `codex app-server`, and receives its answers and notifications. */
import type * as z from "zod/mini";
import type { Child } from "../../engine/index.ts";
import { send } from "../json-lines.ts";
import { ProgramGone, parseResult, RpcError, type RpcMessage, rpcMessagesOf } from "../json-rpc.ts";

const METHOD_NOT_FOUND = -32601;

type NotificationHandler = (method: string, params: unknown) => void;

export class RpcClient {
  readonly #child: Child;
  readonly #waiting = new Map<string | number, (answer: RpcMessage) => void>();
  readonly #gone: Promise<never>;
  #requests = 0;

  constructor(child: Child, onNotification: NotificationHandler) {
    this.#child = child;
    this.#gone = this.#listen(onNotification);
    // Callers get this rejection through `whileAlive`.
    this.#gone.catch(() => undefined);
  }

  async #listen(onNotification: NotificationHandler): Promise<never> {
    for await (const message of rpcMessagesOf(this.#child)) {
      const { id, method, params } = message;
      if (method === undefined) this.#waiting.get(id ?? "")?.(message);
      else if (id === undefined) onNotification(method, params);
      else {
        // The hook has already judged every tool call. Codex could only be asking for more than the sandbox allows.
        const error = { code: METHOD_NOT_FOUND, message: `Gatewright does not offer ${method}` };
        send(this.#child, { jsonrpc: "2.0", id, error });
      }
    }
    throw new ProgramGone();
  }

  /** Rejects with `ProgramGone` when the child ends first. */
  whileAlive<T>(promise: Promise<T>): Promise<T> {
    return Promise.race([promise, this.#gone]);
  }

  async request<T>(method: string, params: object, schema: z.ZodMiniType<T>): Promise<T> {
    const id = ++this.#requests;
    const answered = new Promise<RpcMessage>((resolve) => this.#waiting.set(id, resolve));
    send(this.#child, { jsonrpc: "2.0", id, method, params });
    const { result, error } = await this.whileAlive(answered);
    if (error) throw new RpcError(method, error);
    return parseResult(method, result, schema);
  }

  notify(method: string, params?: object): void {
    send(this.#child, { jsonrpc: "2.0", method, params });
  }
}
