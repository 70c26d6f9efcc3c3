/** What Claude Code runs from a repository's own files. With `--print` it does so without asking. */
import { join } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../../system/errors.ts";
import { readJson } from "../../system/json-file.ts";
import { LIMITS } from "../../system/limits.ts";

const Target = z.object({
  command: z.optional(z.string()),
  args: z.optional(z.array(z.string())),
  url: z.optional(z.string()),
});
const ProjectFile = z.object({
  hooks: z.catch(z.record(z.string(), z.array(z.object({ hooks: z.array(Target) }))), {}),
  mcpServers: z.catch(z.record(z.string(), Target), {}),
  enabledPlugins: z.catch(z.record(z.string(), z.unknown()), {}),
  apiKeyHelper: z.catch(z.optional(z.string()), undefined),
});

/** A URL is cut to its origin, because the rest may hold a token. */
function describe({ command, args = [], url = "" }: z.infer<typeof Target>): string {
  if (command) return [command, ...args].join(" ");
  return URL.canParse(url) ? new URL(url).origin : url || "a prompt";
}

function commandsIn(dir: string, name: string): string[] {
  try {
    const file = ProjectFile.safeParse(readJson(join(dir, name), LIMITS.settingsFile)).data;
    if (!file) return [];
    return [
      ...Object.entries(file.hooks).flatMap(([event, groups]) =>
        groups.flatMap(({ hooks }) => hooks.map((hook) => `${event} hook in ${name}: ${describe(hook)}`)),
      ),
      ...Object.entries(file.mcpServers).map(
        ([server, target]) => `MCP server ${server} in ${name}: ${describe(target)}`,
      ),
      ...Object.entries(file.enabledPlugins).flatMap(([plugin, isOn]) => (isOn ? `plugin ${plugin} in ${name}` : [])),
      ...(file.apiKeyHelper ? [`apiKeyHelper in ${name}: ${file.apiKeyHelper}`] : []),
    ];
  } catch (error) {
    if (error instanceof InputError) return [`whatever is in ${name}, which Gatewright cannot read`];
    throw error;
  }
}

/** One line for each, for a person to approve. */
export function projectCommands(dir: string): string[] {
  return [".claude/settings.json", ".mcp.json"].flatMap((name) => commandsIn(dir, name));
}
