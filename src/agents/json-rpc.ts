/** JSON-RPC messages and errors, which both Codex and ACP agents use. */
import * as z from "zod/mini";
import type { Child } from "../engine/index.ts";
import { messagesOf } from "./json-lines.ts";

/** The `jsonrpc` field is not required, because Codex leaves it out. */
const RpcMessage = z.object({
  id: z.optional(z.union([z.string(), z.number()])),
  method: z.optional(z.string()),
  params: z.optional(z.unknown()),
  result: z.optional(z.unknown()),
  error: z.optional(z.object({ code: z.number(), message: z.string(), data: z.optional(z.unknown()) })),
});
export type RpcMessage = z.infer<typeof RpcMessage>;

/** A request failed: the program answered with an error, or with a result that we cannot use. */
export class RpcError extends Error {
  readonly method: string;
  readonly code: number;
  readonly data: unknown;

  constructor(method: string, { code, message, data }: NonNullable<RpcMessage["error"]>) {
    super(message);
    this.method = method;
    this.code = code;
    this.data = data;
  }
}

/** The program exited or closed its output. */
export class ProgramGone extends Error {}

/** Skips all other output. Ends when the child does. */
export async function* rpcMessagesOf(child: Child): AsyncGenerator<RpcMessage> {
  for await (const line of messagesOf(child)) {
    const message = RpcMessage.safeParse(line).data;
    if (message) yield message;
  }
}

export function parseResult<T>(method: string, result: unknown, schema: z.ZodMiniType<T>): T {
  const parsed = schema.safeParse(result);
  if (parsed.success) return parsed.data;
  throw new RpcError(method, { code: 0, message: `Gatewright does not understand its answer to ${method}.` });
}
