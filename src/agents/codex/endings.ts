/** Classifies how a turn of Codex failed, from its error codes and error text. */
import * as z from "zod/mini";
import type { AgentEnding } from "../../engine/index.ts";
import { errorKindOfStatus, failed, type Program, type ProviderErrorKind, rateLimited } from "../endings.ts";

export const CODEX: Program = {
  title: "Codex",
  command: "codex",
  install: "Install Codex (npm install -g @openai/codex), or choose another program with --agent.",
  logIn: "Log in with `codex login`, or check the API key and the account's balance.",
  oldest: { version: "0.169.0", update: "npm install -g @openai/codex@latest" },
};

export const TurnError = z.object({
  message: z.string(),
  /** The error's name, or an object whose only key is that name and whose value holds the HTTP status. */
  codexErrorInfo: z.optional(z.unknown()),
  additionalDetails: z.nullish(z.string()),
});
export type TurnError = z.infer<typeof TurnError>;

const WithStatus = z.record(z.string(), z.object({ httpStatusCode: z.nullish(z.number()) }));
const LIMITS: unknown[] = ["usageLimitExceeded", "rateLimitExceeded", "serverOverloaded", "flexUnavailable"];
/** Matched by text, because Codex leaves these errors unclassified, or reports them as a temporary limit. */
const NO_ACCESS = /^(Missing environment variable|Quota exceeded)/;

export function errorKindOf({ message, codexErrorInfo: info }: TurnError): ProviderErrorKind | undefined {
  if (info === "unauthorized" || NO_ACCESS.test(message)) return "auth";
  if (LIMITS.includes(info)) return "rate-limit";
  return errorKindOfStatus(Object.values(WithStatus.safeParse(info).data ?? {})[0]?.httpStatusCode);
}

/** `until` is when the account's exhausted limits reset. */
export function endingOf(error: TurnError, until: number | undefined): AgentEnding {
  const errorKind = errorKindOf(error);
  const detail = error.additionalDetails ?? error.message;
  return errorKind === "rate-limit" ? rateLimited(CODEX, detail, until) : failed(CODEX, errorKind ?? "crash", detail);
}
