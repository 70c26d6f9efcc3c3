/** Starts or resumes a thread in which our hook runs. Nothing is written to the user's configuration. */
import * as z from "zod/mini";
import type { AgentTurn } from "../../engine/index.ts";
import { RpcError } from "../json-rpc.ts";
import type { RpcClient } from "./rpc-client.ts";

export interface ThreadSetup {
  hookCommand: string;
  permissions: string;
  config: object;
}

const ListedHook = z.object({
  key: z.string(),
  command: z.optional(z.string()),
  currentHash: z.string(),
  enabled: z.boolean(),
  trustStatus: z.string(),
});
const HookList = z.object({ data: z.array(z.object({ hooks: z.array(ListedHook) })) });
const Opened = z.object({ thread: z.object({ id: z.string() }) });

const NO_HOOK = {
  code: 0,
  message:
    "it will not run the hook that judges tool calls. Update Codex, and check that no managed setting forbids hooks",
};

async function findHook(client: RpcClient, where: object, command: string): Promise<z.infer<typeof ListedHook>> {
  const { data } = await client.request("hooks/list", where, HookList);
  const hook = data.flatMap(({ hooks }) => hooks).find((each) => each.command === command);
  if (!hook) throw new RpcError("hooks/list", NO_HOOK);
  return hook;
}

export async function openThread(client: RpcClient, turn: AgentTurn, setup: ThreadSetup): Promise<string> {
  const { cwd, model, conversation } = turn;
  const clientInfo = { name: "gatewright", version: "1" };
  // Permission profiles are still part of the experimental API.
  await client.request("initialize", { clientInfo, capabilities: { experimentalApi: true } }, z.unknown());
  client.notify("initialized");
  // Codex silently skips a hook unless it is told to trust its hash. We trust only our hook, and only in this thread.
  const { key, currentHash } = await findHook(client, { cwds: [cwd] }, setup.hookCommand);
  const config = { ...setup.config, "hooks.state": { [key]: { enabled: true, trusted_hash: currentHash } } };
  const params = { model, approvalPolicy: "never", permissions: setup.permissions, config };
  // If we passed `cwd` for a new thread, Codex would mark the project as trusted in config.toml. Without it, Codex uses
  // its own working folder, which is the same.
  const { thread } = await (conversation
    ? client.request("thread/resume", { ...params, cwd, threadId: conversation.id, excludeTurns: true }, Opened)
    : client.request("thread/start", params, Opened));
  const { enabled, trustStatus } = await findHook(client, { threadId: thread.id }, setup.hookCommand);
  if (!enabled || trustStatus !== "trusted") throw new RpcError("hooks/list", NO_HOOK);
  return thread.id;
}
