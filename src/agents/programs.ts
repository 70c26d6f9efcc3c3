/** The agent programs by name. An adapter's code is loaded when it is first used. */
import type { Agent } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { isInstalled } from "../system/installed.ts";
import { splitWords } from "../system/shell-words.ts";

type Adapter = Omit<Agent, "name">;

function loaderOf(name: string): () => Promise<Adapter> {
  if (name === "claude") return async () => (await import("./claude/claude.ts")).claude;
  if (name === "codex") return async () => (await import("./codex/codex.ts")).codex;
  if (!name.startsWith("acp:")) throw new InputError(`There is no agent "${name}". Use claude, codex or acp:COMMAND.`);
  const [command, ...args] = splitWords(name.slice("acp:".length), { backslash: "escape" });
  if (!command) throw new InputError('acp: needs the command that starts the agent, as in "acp:opencode acp".');
  return async () => (await import("./acp/acp.ts")).acp(command, args);
}

export function agentNamed(name: string): Agent {
  const load = loaderOf(name);
  return {
    name,
    inspect: async () => (await load()).inspect(),
    run: async (turn) => (await load()).run(turn),
    tidy: async (folders) => (await load()).tidy?.(folders),
  };
}

export function firstInstalled(): "claude" | "codex" | undefined {
  return (["claude", "codex"] as const).find(isInstalled);
}
