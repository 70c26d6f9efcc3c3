/** The settings that every workflow with agents has. */
import * as z from "zod/mini";
import { type OptionalText, optionalText, whole } from "../engine/index.ts";
import { described } from "../system/described.ts";

/** The settings for one role's program, model and thinking level. `whose` is a phrase such as "the Coder's". */
export function roleSettings<Prefix extends string>(
  prefix: Prefix,
  whose: string,
): Record<`${Prefix}_${"AGENT" | "MODEL" | "THINKING"}`, OptionalText>;
export function roleSettings(prefix: string, whose: string): Record<string, OptionalText> {
  return {
    [`${prefix}_AGENT`]: described(
      optionalText(/^(claude|codex|none|acp:\s*\S.*)$/),
      `${whose} program: "claude", "codex", "acp:COMMAND" or "none"`,
    ),
    [`${prefix}_MODEL`]: described(optionalText(/^\w[\w.:/@[\]-]*$/), `${whose} model, as its program names it`),
    [`${prefix}_THINKING`]: described(
      optionalText(/^[a-z]+$/),
      `${whose} thinking level, such as "low", "medium" or "high"`,
    ),
  };
}

export const AGENT_SETTINGS = {
  ...roleSettings("GATEWRIGHT", "every role's"),
  GATEWRIGHT_BUDGET_USD: described(
    z._default(z.number().check(z.positive()), 20),
    "the dollars that a run may spend, above 0",
  ),
  GATEWRIGHT_BUDGET_TOKENS: described(
    z._default(z.int().check(z.positive()), 5_000_000),
    "the tokens that a run may use, not counting cache reads, 1 or more",
  ),
  GATEWRIGHT_IDLE_TIMEOUT: described(
    z._default(whole(1, 86_400), 900),
    "the whole seconds that an agent may stay silent, from 1 to 86400",
  ),
  GATEWRIGHT_ALLOW: described(
    z._default(z.string(), "ls, cat, head, tail, wc, grep, pwd"),
    "the starts of commands that a role may run outside a sandbox, and the tools that it may use, separated by commas",
  ),
  GATEWRIGHT_HOSTS: described(
    optionalText(/^(\*\.)?[\w.-]+(\s*,\s*(\*\.)?[\w.-]+)*$/),
    'more hosts that a role may reach, such as "example.org, *.example.com", with no port. "none" drops the proposed ones',
  ),
  GATEWRIGHT_CACHES: described(
    optionalText(/^(none|~?\/[^,]+)(\s*,\s*~?\/[^,]+)*$/),
    'more folders that the commands of a role may write, each starting with / or ~/, separated by commas. "none" drops the proposed ones',
  ),
  GATEWRIGHT_PROJECT_HOOKS: described(
    z.optional(z.enum(["yes", "no"])),
    '"yes" to let Claude Code run the hooks and MCP servers that the repository configures, or "no"',
  ),
};
