/** Configures OpenCode to ask before it acts, and to report the usage and retries that it does not send over ACP. */
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod/mini";
import type { AgentTurn } from "../../engine/index.ts";
import { credentialVariables } from "../command-environment.ts";
import { instructionsOf } from "../instructions.ts";

const PERMISSIONS = {
  bash: "ask",
  edit: "ask",
  read: "ask",
  grep: "ask",
  webfetch: "ask",
  websearch: "ask",
  // Safe to allow: the tool that uses the folder then asks for permission itself.
  external_directory: "allow",
  // A subagent's requests would never reach us.
  task: "deny",
  question: "deny",
};

export const PLUGIN_METHOD = "_gatewright/news";

export const PluginEvent = z.union([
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
export type PluginEvent = z.infer<typeof PluginEvent>;

/** Over ACP, OpenCode reports only the last model request of a turn, and no retries. A plugin sees all of them. */
function pluginSource(): string {
  return `const notify = (params) => process.stdout.write(JSON.stringify({ jsonrpc: "2.0", method: "${PLUGIN_METHOD}", params }) + "\\n");
export const Gatewright = async () => ({
  event: async ({ event: { properties: { part, status } } }) => {
    if (part?.type === "step-finish") notify({ cost: part.cost, tokens: part.tokens });
    if (status?.type === "retry") notify(status);
  },
  "shell.env": async (_, { env }) => {
    for (const name of ${JSON.stringify(credentialVariables())}) env[name] = "";
  },
});
`;
}

export function isOpenCode(commandLine: readonly string[]): boolean {
  return commandLine.some((word) => basename(word).startsWith("opencode"));
}

/** Two variables can hold our configuration. If the user has set both, we keep their values and go without it. */
export function canConfigureOpenCode(): boolean {
  return !(process.env.OPENCODE_CONFIG_CONTENT && process.env.OPENCODE_CONFIG);
}

/** Variables that OpenCode applies on top of the user's own configuration. */
export function openCodeEnvironment(turn: AgentTurn): Record<string, string> {
  const { scratchDir } = turn;
  const instructions = join(scratchDir, "instructions.md");
  writeFileSync(instructions, instructionsOf(turn, false));
  const [plugin, file] = [join(scratchDir, "plugin.js"), join(scratchDir, "opencode.json")];
  const config = JSON.stringify({
    plugin: [pathToFileURL(plugin).href],
    instructions: [instructions],
    // A title would cost a model request.
    agent: { title: { disable: true } },
    experimental: { continue_loop_on_deny: true },
  });
  writeFileSync(plugin, pluginSource());
  writeFileSync(file, config);
  const { OPENCODE_CONFIG_CONTENT, OPENCODE_CONFIG } = process.env;
  const asFile = OPENCODE_CONFIG_CONTENT ? { OPENCODE_CONFIG: OPENCODE_CONFIG || file } : undefined;
  return { OPENCODE_PERMISSION: JSON.stringify(PERMISSIONS), ...(asFile ?? { OPENCODE_CONFIG_CONTENT: config }) };
}
