/** Connects the ACP SDK to a child process. */
import {
  type AgentRequestMethod,
  type AgentRequestParamsByMethod,
  type AnyMessage,
  type ClientContext,
  methods,
  RequestError,
  type SessionUpdate,
  type Stream,
} from "@agentclientprotocol/sdk";
import * as z from "zod/mini";
import type { Child } from "../../engine/index.ts";
import { send } from "../json-lines.ts";
import { ProgramGone, parseResult, RpcError, rpcMessagesOf } from "../json-rpc.ts";

const USED_UPDATES = [
  "agent_message_chunk",
  "tool_call",
  "tool_call_update",
  "usage_update",
] satisfies SessionUpdate["sessionUpdate"][];
const UsedUpdate = z.object({ update: z.object({ sessionUpdate: z.literal(USED_UPDATES) }) });

async function* messagesForSdk(child: Child): AsyncGenerator<AnyMessage> {
  const jsonrpc = "2.0";
  for await (const { id, method, params, result, error } of rpcMessagesOf(child)) {
    if (method === undefined) {
      // An answer has a result or an error. A line with neither is something else, such as a log entry.
      if (id !== undefined && error) yield { jsonrpc, id, error };
      else if (id !== undefined && result !== undefined) yield { jsonrpc, id, result };
    } else if (id !== undefined) yield { jsonrpc, id, method, params };
    // The SDK prints an error in the user's terminal for each kind of update that it does not know.
    else if (method !== methods.client.session.update || UsedUpdate.safeParse(params).success)
      yield { jsonrpc, method, params };
  }
}

/**
 * Used in place of the SDK's `ndJsonStream`, so that ACP agents get the same treatment as other programs: our size
 * limits apply, other output is skipped, and the stream ends with the child even if a descendant keeps the pipe open.
 * Requests that are still waiting then reject with `ProgramGone`.
 */
export function streamOf(child: Child): Stream {
  const messages = messagesForSdk(child);
  const pull = async (controller: ReadableStreamDefaultController<AnyMessage>): Promise<void> => {
    const next = await messages.next();
    if (next.done) throw new ProgramGone();
    controller.enqueue(next.value);
  };
  return {
    // A stream that fails drops its queue, which could hold the agent's last answer. So this one does not read ahead.
    readable: new ReadableStream({ pull }, { highWaterMark: 0 }),
    writable: new WritableStream({ write: (message) => send(child, message) }),
  };
}

/** Adds two things to the SDK's own `request`: the answer is validated, and an error names the method that failed. */
export async function request<Method extends AgentRequestMethod, T>(
  agent: ClientContext,
  method: Method,
  params: AgentRequestParamsByMethod[Method],
  schema: z.ZodMiniType<T>,
): Promise<T> {
  try {
    return parseResult(method, await agent.request(method, params), schema);
  } catch (error) {
    throw error instanceof RequestError ? new RpcError(method, error) : error;
  }
}
