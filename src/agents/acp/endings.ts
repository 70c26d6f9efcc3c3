import type { AgentEnding } from "../../engine/index.ts";
import { failed, LONGEST_RETRY_MS, type Program, rateLimited } from "../endings.ts";
import type { RpcError } from "../json-rpc.ts";
import type { PluginEvent } from "./open-code.ts";

const AUTH_REQUIRED = -32000;
/** ACP has no codes for the provider's other errors. Agents send them as internal errors, so we match the text. */
const AUTH = /\b40[123]\b|unauthori[sz]ed|authenticat|api.?key|ProviderAuth/i;
const RATE_LIMIT = /\b(429|503|529)\b|rate.?limit|usage.?limit|too many requests|overloaded/i;

/**
 * The ending for a turn that should stop instead of retrying. OpenCode would retry for a minute, or for as long as the
 * provider asks. The engine can do that waiting with no process running.
 */
export function endingForRetry(
  program: Program,
  retry: Extract<PluginEvent, { attempt: number }>,
): AgentEnding | undefined {
  if (!RATE_LIMIT.test(retry.message)) return undefined;
  if (retry.next - Date.now() > LONGEST_RETRY_MS) return rateLimited(program, retry.message, retry.next);
  return retry.attempt > 1 ? rateLimited(program, retry.message) : undefined;
}

export function endingOf(program: Program, { method, code, message, data }: RpcError): AgentEnding {
  const detail = data === undefined ? message : `${message} ${JSON.stringify(data).slice(0, 500)}`;
  if (code === AUTH_REQUIRED) return failed(program, "auth", detail);
  if (method === "session/resume" || method === "session/load") return failed(program, "lost-conversation", detail);
  if (RATE_LIMIT.test(detail)) return rateLimited(program, detail);
  return failed(program, AUTH.test(detail) ? "auth" : "crash", detail);
}
