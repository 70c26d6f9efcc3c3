/** Classifies how a turn of Claude Code ended, from its status fields and error codes. */
import type { AgentEnding } from "../../engine/index.ts";
import {
  errorKindOfStatus,
  failed,
  LONGEST_RETRY_MS,
  type Program,
  type ProviderErrorKind,
  rateLimited,
} from "../endings.ts";
import type { Result, Retry } from "./messages.ts";

export const CLAUDE_CODE: Program = {
  title: "Claude Code",
  command: "claude",
  install: "Install Claude Code (npm install -g @anthropic-ai/claude-code), or choose another program with --agent.",
  logIn: "Log in with `claude auth login`, or check ANTHROPIC_API_KEY and the account's balance.",
  oldest: { version: "2.1.358", update: "claude update" },
};

const AUTH_ERROR = /^(authentication_failed|oauth_|account_on_hold|verification_|billing_|cloud_credential_)/;
const AUTH_AT_START = /signin|^org_(pin|verify)|^consumer_terms|^gateway_access/;

function errorKindOf(error: string | undefined, status: number | null | undefined): ProviderErrorKind | undefined {
  if (AUTH_ERROR.test(error ?? "")) return "auth";
  return error === "rate_limit" || error === "overloaded" ? "rate-limit" : errorKindOfStatus(status);
}

/**
 * The ending for a turn that should stop instead of retrying. Claude Code would retry for three minutes. We allow its
 * first retry, because that one refreshes an expired login.
 */
export function endingForRetry(retry: Retry): AgentEnding | undefined {
  const errorKind = errorKindOf(retry.error, retry.error_status);
  const detail = `${retry.error} (HTTP ${retry.error_status})`;
  if (errorKind === "auth" && retry.attempt > 1) return failed(CLAUDE_CODE, "auth", detail);
  if (errorKind !== "rate-limit") return undefined;
  if (retry.usage_limit) return rateLimited(CLAUDE_CODE, detail, retry.usage_limit.resets_at * 1000);
  if (retry.retry_delay_ms > LONGEST_RETRY_MS)
    return rateLimited(CLAUDE_CODE, detail, Date.now() + retry.retry_delay_ms);
  return retry.attempt > 2 ? rateLimited(CLAUDE_CODE, detail) : undefined;
}

/** `error` is the kind of the last API error. `until` is when a subscription's limit resets. */
export function endingOf(result: Result, error: string | undefined, until: number | undefined): AgentEnding {
  if (result.subtype === "error_max_budget_usd") return { kind: "over-budget" };
  if (!result.is_error && result.subtype === "success") return { kind: "finished", text: result.result ?? "" };
  const detail = result.result || result.errors?.join("\n") || result.subtype;
  const atStart = result.startup_failure_reason ?? "";
  if (atStart === "resume_target_not_found") return failed(CLAUDE_CODE, "lost-conversation", detail);
  const errorKind = AUTH_AT_START.test(atStart) ? "auth" : errorKindOf(error, result.api_error_status);
  return errorKind === "rate-limit"
    ? rateLimited(CLAUDE_CODE, detail, until)
    : failed(CLAUDE_CODE, errorKind ?? "crash", detail);
}
