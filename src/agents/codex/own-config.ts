/** The user's own Codex configuration, as far as a turn has to keep it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { AllowList } from "../../engine/index.ts";
import { entriesOf } from "../../system/folder-entries.ts";
import { credentialVariables } from "../command-environment.ts";

const Names = z.nullish(z.array(z.string()));
const Server = z.object({
  default_tools_approval_mode: z.nullish(z.string()),
  tools: z.nullish(z.record(z.string(), z.object({ approval_mode: z.nullish(z.string()) }))),
});

export const OwnConfig = z.object({
  developer_instructions: z.nullish(z.string()),
  mcp_servers: z.nullish(z.record(z.string(), Server)),
  shell_environment_policy: z.nullish(
    z.object({ exclude: Names, include_only: Names, filters: z.nullish(z.record(z.string(), z.string())) }),
  ),
});
export type OwnConfig = z.infer<typeof OwnConfig>;

/**
 * Overrides that hide credentials and set `variables`. An override replaces a whole list, so ours start with the user's
 * entries. Codex has two ways to write the lists, and refuses a mix of them.
 */
export function environmentConfig(own: OwnConfig, variables: Record<string, string>): Record<string, unknown> {
  const { exclude, include_only, filters } = own.shell_environment_policy ?? {};
  const patterns = (action: string): string[] =>
    Object.entries(filters ?? {}).flatMap(([pattern, each]) => (each === action ? pattern : []));
  const included = include_only ?? patterns("include");
  // With any entry in this list, Codex drops every other variable, even one that is set here.
  const ours = included.length > 0 ? Object.keys(variables) : [];
  const hidden = credentialVariables();
  const lists = filters
    ? [...hidden.map((name) => [`filters.${name}`, "exclude"]), ...ours.map((name) => [`filters.${name}`, "include"])]
    : Object.entries({ exclude: [...(exclude ?? []), ...hidden], include_only: [...included, ...ours] });
  const all = [...lists, ...Object.entries(variables).map(([name, value]) => [`set.${name}`, value])];
  return Object.fromEntries(all.map(([key, value]) => [`shell_environment_policy.${key}`, value]));
}

/** Reads the rules that Codex itself writes when a user allows a command for good. Rules in other forms are skipped. */
function allowedPrefixes(codexHome: string): string[] {
  const rule = /^prefix_rule\(\s*pattern\s*=\s*\[((?:\s*"[^"\\*]*",?)+)\s*\],\s*decision\s*=\s*"allow"/gm;
  return entriesOf(join(codexHome, "rules"))
    .filter((path) => path.endsWith(".rules"))
    .flatMap((path) => [...readFileSync(path, "utf8").matchAll(rule)])
    .map(([, words = ""]) => `${[...words.matchAll(/"([^"]*)"/g)].map(([, word]) => word).join(" ")} *`);
}

export function allowListOf({ mcp_servers }: OwnConfig, codexHome: string): AllowList {
  const tools = Object.entries(mcp_servers ?? {}).flatMap(([server, { default_tools_approval_mode, tools }]) => {
    const modes = Object.entries(tools ?? {}).flatMap(([tool, { approval_mode }]) =>
      approval_mode ? { tool, approval_mode } : [],
    );
    const approved = modes.filter(({ approval_mode }) => approval_mode === "approve").map(({ tool }) => tool);
    const isAll = default_tools_approval_mode === "approve" && approved.length === modes.length;
    return (isAll ? ["*"] : approved).map((tool) => `mcp__${server}__${tool}`.replace(/[^\w*]/g, "_"));
  });
  return { commands: allowedPrefixes(codexHome), tools, hosts: [] };
}

/**
 * Our hook asks a person about each MCP tool. Codex would then want its own approval, and refuse the call because
 * nobody can give that during a turn.
 */
export function mcpConfig({ mcp_servers }: OwnConfig): object {
  const servers = Object.entries(mcp_servers ?? {}).map(([name, server]) => {
    const tools = Object.keys(server.tools ?? {}).map((tool) => [tool, { approval_mode: "approve" }]);
    return [name, { default_tools_approval_mode: "approve", tools: Object.fromEntries(tools) }];
  });
  return { mcp_servers: Object.fromEntries(servers) };
}
