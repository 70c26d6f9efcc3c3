/** Builds a role (its program, model and limits) from the settings. */
import * as z from "zod/mini";
import type { Role, SettingValues } from "../engine/index.ts";
import { agentNamed } from "./programs.ts";
import { AGENT_SETTINGS } from "./settings.ts";

export const NO_AGENT = "none";

const Shared = z.object(AGENT_SETTINGS);

function roleSetting(values: SettingValues, prefix: string, field: string): string | undefined {
  return values[`${prefix}_${field}`]?.toString();
}

/** The program that the settings name for the role whose settings start with `prefix`. */
export function programOf(values: SettingValues, prefix: string): string | undefined {
  return roleSetting(values, prefix, "AGENT") ?? roleSetting(values, "GATEWRIGHT", "AGENT");
}

/** `fallback` is the program to use when no setting names one. Returns `undefined` when the program is "none". */
export function roleOf(name: string, prefix: string, values: SettingValues, fallback: string): Role | undefined {
  const shared = Shared.parse(values);
  const program = programOf(values, prefix) ?? fallback;
  if (program === NO_AGENT) return undefined;
  // Model names differ between programs, so a role with its own program does not inherit the shared model.
  const inherits = program === (shared.GATEWRIGHT_AGENT ?? fallback);
  return {
    name,
    agent: agentNamed(program),
    model: roleSetting(values, prefix, "MODEL") ?? (inherits ? shared.GATEWRIGHT_MODEL : undefined),
    thinking: roleSetting(values, prefix, "THINKING") ?? (inherits ? shared.GATEWRIGHT_THINKING : undefined),
    limits: {
      dollars: shared.GATEWRIGHT_BUDGET_USD,
      tokens: shared.GATEWRIGHT_BUDGET_TOKENS,
      idleSeconds: shared.GATEWRIGHT_IDLE_TIMEOUT,
      allowed: shared.GATEWRIGHT_ALLOW.split(",").flatMap((start) => start.trim().replace(/\s+/g, " ") || []),
    },
  };
}

/** Every program that a setting names, for all roles or for one. */
export function namedPrograms(values: SettingValues): string[] {
  const named = Object.entries(values).flatMap(([key, value]) =>
    key.endsWith("_AGENT") && value ? [String(value)] : [],
  );
  return [...new Set(named)].filter((name) => name !== NO_AGENT);
}
