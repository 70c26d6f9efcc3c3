/** How to reach Temporal. The variables have the names that Temporal's own command line reads, and are never stored. */
import { readFileSync } from "node:fs";
import { Client, Connection, type TLSConfig } from "@temporalio/client";
import { InputError, messageOf } from "../../system/errors.ts";

interface ConnectionOptions {
  address: string;
  apiKey: string | undefined;
  tls: TLSConfig | false;
}

export const namespace = (): string => process.env.TEMPORAL_NAMESPACE || "default";
export const taskQueue = (): string => process.env.GATEWRIGHT_TASK_QUEUE || "gatewright";
export const budgetWorkflowId = (fleet: string): string => `gatewright/${fleet}`;

export function connectionOptions(address: string, env = process.env): ConnectionOptions {
  const file = (name: string): Buffer | undefined => (env[name] ? readFileSync(env[name]) : undefined);
  const [crt, key] = [file("TEMPORAL_TLS_CLIENT_CERT_PATH"), file("TEMPORAL_TLS_CLIENT_KEY_PATH")];
  if (!crt !== !key)
    throw new InputError("Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH, or neither.");
  const tls = {
    clientCertPair: crt && key && { crt, key },
    serverRootCACertificate: file("TEMPORAL_TLS_SERVER_CA_CERT_PATH"),
    serverNameOverride: env.TEMPORAL_TLS_SERVER_NAME || undefined,
  };
  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const isSecure = env.TEMPORAL_TLS
    ? /^(true|1)$/i.test(env.TEMPORAL_TLS)
    : Boolean(apiKey) || Object.values(tls).some(Boolean);
  return { address, apiKey, tls: isSecure && tls };
}

/** The SDK's own message says only that a call failed. The server's reason is its cause. */
export function connectionError(address: string, error: unknown): InputError {
  const cause = error instanceof Error && error.cause ? `: ${messageOf(error.cause)}` : "";
  return new InputError(`Temporal at ${address} cannot be used. ${messageOf(error)}${cause}`);
}

export async function connect(address: string): Promise<{ client: Client; connection: Connection }> {
  const connection = await Connection.connect(connectionOptions(address)).catch((error: unknown) => {
    throw connectionError(address, error);
  });
  return { client: new Client({ connection, namespace: namespace() }), connection };
}
