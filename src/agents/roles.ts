/** Builds a role (its program, model and limits) from the settings. */
import { homedir } from "node:os";
import * as z from "zod/mini";
import type { Role, SettingValues } from "../engine/index.ts";
import { agentNamed } from "./programs.ts";
import { AGENT_SETTINGS } from "./settings.ts";

export const NO_AGENT = "none";

const Shared = z.object(AGENT_SETTINGS);

/** What a project's tools need beyond the project's folder. */
export interface Access {
  hosts: readonly string[];
  caches: readonly string[];
}

function itemsOf(list = ""): string[] {
  return list.split(",").flatMap((item) => item.trim() || []);
}

function withProposed(setting: string | undefined, proposed: readonly string[]): string[] {
  const given = itemsOf(setting);
  return [...new Set(given.includes("none") ? given.filter((item) => item !== "none") : [...proposed, ...given])];
}

function roleSetting(values: SettingValues, prefix: string, field: string): string | undefined {
  return values[`${prefix}_${field}`]?.toString();
}

/** The program that the settings name for the role whose settings start with `prefix`. */
export function programOf(values: SettingValues, prefix: string): string | undefined {
  return roleSetting(values, prefix, "AGENT") ?? roleSetting(values, "GATEWRIGHT", "AGENT");
}

/** `fallback` is the program to use when no setting names one. Returns `undefined` when the program is "none". */
export function roleOf(
  name: string,
  prefix: string,
  values: SettingValues,
  fallback: string,
  proposed: Access = { hosts: [], caches: [] },
): Role | undefined {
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
      allowed: itemsOf(shared.GATEWRIGHT_ALLOW).map((start) => start.replace(/\s+/g, " ")),
      hosts: withProposed(shared.GATEWRIGHT_HOSTS, proposed.hosts),
      caches: withProposed(shared.GATEWRIGHT_CACHES, proposed.caches).map((path) =>
        path.replace(/^~/, () => homedir()),
      ),
      trustsProject: shared.GATEWRIGHT_PROJECT_HOOKS !== "no",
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

/** For an approval: one line for each hook and MCP server of the repository that these roles' programs would run. */
export function projectCommandLines(roles: readonly Role[], commands: readonly string[]): string[] {
  const runsThem = roles.some(({ agent, limits }) => agent.name === "claude" && limits.trustsProject);
  return runsThem ? commands.map((line) => `Claude Code runs, outside its sandbox, the repository's ${line}`) : [];
}
