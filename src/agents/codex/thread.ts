/** Starts or resumes a thread in which our hook runs. Nothing is written to the user's configuration. */
import * as z from "zod/mini";
import type { AgentTurn } from "../../engine/index.ts";
import { instructionsOf } from "../instructions.ts";
import { reportAllowed } from "../tool-calls.ts";
import { allowListOf, environmentConfig, mcpConfig, OwnConfig } from "./own-config.ts";
import type { RpcClient } from "./rpc-client.ts";
import type { SandboxSetup } from "./sandbox.ts";

export interface ThreadSetup extends SandboxSetup {
  hookCommand: string;
}

/** Codex did not confirm our hook or the sandbox, so it must not get the prompt. */
export class Unprotected extends Error {}

const ListedHook = z.object({
  key: z.string(),
  command: z.optional(z.string()),
  currentHash: z.string(),
  enabled: z.boolean(),
  trustStatus: z.string(),
});
const HookList = z.object({ data: z.array(z.object({ hooks: z.array(ListedHook) })) });
const Opened = z.object({
  thread: z.object({ id: z.string() }),
  activePermissionProfile: z.nullish(z.object({ id: z.string() })),
});

const NO_HOOK = "it will not run the hook that checks tool calls";

async function findHook(client: RpcClient, where: object, command: string): Promise<z.infer<typeof ListedHook>> {
  const { data } = await client.request("hooks/list", where, HookList);
  const hook = data.flatMap(({ hooks }) => hooks).find((each) => each.command === command);
  if (!hook) throw new Unprotected(NO_HOOK);
  return hook;
}

export async function openThread(client: RpcClient, turn: AgentTurn, setup: ThreadSetup): Promise<string> {
  const { cwd, model, conversation } = turn;
  const clientInfo = { name: "gatewright", version: "1" };
  // Permission profiles are still part of the experimental API.
  const { codexHome } = await client.request(
    "initialize",
    { clientInfo, capabilities: { experimentalApi: true } },
    z.object({ codexHome: z.string() }),
  );
  client.notify("initialized");
  // Codex silently skips a hook unless it is told to trust its hash. We trust only our hook, and only in this thread.
  const { key, currentHash } = await findHook(client, { cwds: [cwd] }, setup.hookCommand);
  const { config: own } = await client.request("config/read", { cwd }, z.object({ config: OwnConfig }));
  reportAllowed(turn, allowListOf(own, codexHome));
  const config = {
    ...setup.config,
    ...environmentConfig(own, setup.variables),
    ...mcpConfig(own),
    "hooks.state": { [key]: { enabled: true, trusted_hash: currentHash } },
  };
  // These replace the user's own. Codex puts them back into the conversation after each compaction.
  const developerInstructions =
    `${own.developer_instructions ?? ""}\n\n${instructionsOf(turn, setup.sandboxed)}`.trim();
  const params = { model, approvalPolicy: "never", permissions: setup.permissions, config, developerInstructions };
  // If we passed `cwd` for a new thread, Codex would mark the project as trusted in config.toml. Without it, Codex uses
  // its own working folder, which is the same.
  const { thread, activePermissionProfile } = await (conversation
    ? client.request("thread/resume", { ...params, cwd, threadId: conversation.id, excludeTurns: true }, Opened)
    : client.request("thread/start", params, Opened));
  if (activePermissionProfile?.id !== setup.permissions) throw new Unprotected("its sandbox did not take effect");
  const { enabled, trustStatus } = await findHook(client, { threadId: thread.id }, setup.hookCommand);
  if (!enabled || trustStatus !== "trusted") throw new Unprotected(NO_HOOK);
  return thread.id;
}
