/** Opens or resumes a session, and chooses its mode, model and thinking level. */
import { type ClientContext, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";
import * as z from "zod/mini";
import type { AgentTurn } from "../../engine/index.ts";
import { RpcError } from "../json-rpc.ts";
import { request } from "./connection.ts";

const Initialized = z.object({
  protocolVersion: z.literal(PROTOCOL_VERSION),
  agentCapabilities: z.nullish(
    z.object({
      loadSession: z.nullish(z.boolean()),
      sessionCapabilities: z.nullish(z.object({ resume: z.optional(z.unknown()) })),
    }),
  ),
});

const Choice = z.object({ value: z.string() });
const ConfigOption = z.object({
  id: z.string(),
  category: z.nullish(z.string()),
  options: z.optional(z.array(z.union([Choice, z.object({ options: z.array(Choice) })]))),
});
type ConfigOption = z.infer<typeof ConfigOption>;

const SessionInfo = z.nullish(
  z.object({
    sessionId: z.optional(z.string()),
    configOptions: z.nullish(z.array(ConfigOption)),
    modes: z.nullish(z.object({ availableModes: z.array(z.object({ id: z.string() })) })),
  }),
);

/** The names that agents use for the mode in which they ask before they act. */
const ASKING_MODES = ["default", "manual", "read-only"];

function choicesOf(option: ConfigOption | undefined): string[] {
  return (option?.options ?? []).flatMap((each) => ("value" in each ? [each] : each.options)).map(({ value }) => value);
}

function failure(method: string, message: string): RpcError {
  return new RpcError(method, { code: 0, message });
}

async function startOrResume(
  agent: ClientContext,
  { cwd, conversation }: AgentTurn,
): Promise<z.infer<typeof SessionInfo>> {
  const client = {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
    clientInfo: { name: "gatewright", version: "1" },
  };
  const { agentCapabilities: capabilities } = await request(agent, "initialize", client, Initialized);
  const params = { cwd, mcpServers: [] };
  if (!conversation) return request(agent, "session/new", params, SessionInfo);
  const method = capabilities?.sessionCapabilities?.resume ? "session/resume" : "session/load";
  if (method === "session/load" && !capabilities?.loadSession) throw failure(method, "it does not store conversations");
  return request(agent, method, { ...params, sessionId: conversation.id }, SessionInfo);
}

export async function openSession(agent: ClientContext, turn: AgentTurn): Promise<string> {
  const session = await startOrResume(agent, turn);
  const sessionId = turn.conversation?.id ?? session?.sessionId;
  if (!sessionId) throw failure("session/new", "it did not return a session id");
  turn.report({ type: "conversation", id: sessionId });

  let options = session?.configOptions ?? [];
  const optionFor = (category: string): ConfigOption | undefined =>
    options.find((option) => (option.category ?? option.id) === category);
  const choose = async (category: string, what: string, value: string): Promise<void> => {
    const method = "session/set_config_option";
    const configId = optionFor(category)?.id;
    if (!configId) throw failure(method, `it offers no choice of ${what}, so leave that setting out`);
    const offered = choicesOf(optionFor(category)).slice(0, 20).join(", ");
    const answer = await request(agent, method, { sessionId, configId, value }, SessionInfo).catch((error: unknown) => {
      throw error instanceof RpcError ? failure(method, `${error.message}. It offers: ${offered}`) : error;
    });
    // The thinking levels depend on the model.
    options = answer?.configOptions ?? options;
  };

  const asking = (modes: string[]): string | undefined => ASKING_MODES.find((mode) => modes.includes(mode));
  const mode = asking(choicesOf(optionFor("mode")));
  const modeId = asking(session?.modes?.availableModes.map(({ id }) => id) ?? []);
  if (mode) await choose("mode", "mode", mode);
  else if (modeId) await request(agent, "session/set_mode", { sessionId, modeId }, z.unknown());
  if (turn.model) await choose("model", "model", turn.model);
  if (turn.thinking) await choose("thought_level", "thinking level", turn.thinking);
  return sessionId;
}
