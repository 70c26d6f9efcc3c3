/** What OpenCode needs in order to ask before it acts, and to tell what its ACP leaves out. */
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod/mini";
import { apiKeyVariables } from "../api-keys.ts";

const PERMISSIONS = {
  bash: "ask",
  edit: "ask",
  read: "ask",
  grep: "ask",
  webfetch: "ask",
  websearch: "ask",
  // The tool's own request follows.
  external_directory: "allow",
  // A subagent's requests would never reach us.
  task: "deny",
  question: "deny",
};

export const PLUGIN_METHOD = "_gatewright/news";

export const PluginNews = z.union([
  z.object({
    cost: z.number(),
    tokens: z.object({
      input: z.number(),
      output: z.number(),
      reasoning: z.number(),
      cache: z.object({ read: z.number(), write: z.number() }),
    }),
  }),
  z.object({ attempt: z.number(), message: z.string(), next: z.number() }),
]);
export type PluginNews = z.infer<typeof PluginNews>;

/** Over ACP, OpenCode reports only a turn's last request, and retries in silence. Its plugins hear of both. */
function pluginSource(): string {
  return `const tell = (params) => process.stdout.write(JSON.stringify({ jsonrpc: "2.0", method: "${PLUGIN_METHOD}", params }) + "\\n");
export const Gatewright = async () => ({
  event: async ({ event: { properties: { part, status } } }) => {
    if (part?.type === "step-finish") tell({ cost: part.cost, tokens: part.tokens });
    if (status?.type === "retry") tell(status);
  },
  "shell.env": async (_, { env }) => {
    for (const name of ${JSON.stringify(apiKeyVariables())}) env[name] = "";
  },
});
`;
}

export function isOpenCode(commandLine: readonly string[]): boolean {
  return commandLine.some((word) => basename(word).startsWith("opencode"));
}

/** OpenCode lays these over the user's own configuration. */
export function openCodeEnvironment(scratchDir: string): Record<string, string> {
  const [plugin, file] = [join(scratchDir, "plugin.js"), join(scratchDir, "opencode.json")];
  const config = JSON.stringify({
    plugin: [pathToFileURL(plugin).href],
    // A title would cost a model request.
    agent: { title: { disable: true } },
    experimental: { continue_loop_on_deny: true },
  });
  writeFileSync(plugin, pluginSource());
  writeFileSync(file, config);
  const { OPENCODE_CONFIG_CONTENT, OPENCODE_CONFIG } = process.env;
  // There are two places for it. A user who has taken both keeps them, and goes without the plugin.
  const place = OPENCODE_CONFIG_CONTENT ? { OPENCODE_CONFIG: OPENCODE_CONFIG || file } : undefined;
  return { OPENCODE_PERMISSION: JSON.stringify(PERMISSIONS), ...(place ?? { OPENCODE_CONFIG_CONTENT: config }) };
}
