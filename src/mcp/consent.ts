import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { compareVersions } from "../jvm/version.ts";
import type { Consent } from "./tool.ts";

/** Claude Code asks the user before each call of a tool with this mark, whatever its permission rules say. */
export const ALWAYS_ASK = { "anthropic/requiresUserInteraction": true };
/** The oldest Claude Code release in which we have seen that work. */
const ALWAYS_ASKS_SINCE = "2.1.358";

const Client = z.object({ name: z.string(), version: z.string() });
const Elicits = z.object({ elicitation: z.object({ form: z.optional(z.unknown()), url: z.optional(z.unknown()) }) });

/**
 * Since the protocol version 2026-07-28, a client states its capabilities in each request. Older clients state them
 * once, at the start.
 */
export function consentOf(server: Server, { mcpReq }: ServerContext): Consent {
  const said = (key: string): unknown => Reflect.get(mcpReq.envelope ?? {}, key);
  const modes = Elicits.safeParse(said(CLIENT_CAPABILITIES_META_KEY) ?? server.getClientCapabilities()).data
    ?.elicitation;
  if (modes && (modes.form || !modes.url)) return "elicitation";
  const client = Client.safeParse(said(CLIENT_INFO_META_KEY) ?? server.getClientVersion()).data;
  return client?.name === "claude-code" && compareVersions(client.version, ALWAYS_ASKS_SINCE) >= 0
    ? "permission prompt"
    : "none";
}
