import { unescape as percentDecode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod/mini";
import { errorCode, messageOf } from "../system/errors.ts";
import { parseJson } from "./parse-json.ts";

const REQUEST_TIMEOUT_MS = 60_000;
const RETRY_DELAYS_MS = [200, 500, 1500];

export interface Server {
  /** Without credentials or a query, so it is safe to show. */
  address: string;
  query: string;
  headers: Record<string, string>;
}

interface Call {
  path: string;
  /** Sent as JSON by POST. Without it the call is a GET. */
  body?: unknown;
  signal: AbortSignal;
  timeoutMs?: number;
}

export function serverAt(url: string): Server {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol !== "http:" && parsed?.protocol !== "https:") {
    // The message leaves the URL out, because it may hold a password.
    throw new Error("The OSV server's address is not an http:// or https:// URL");
  }
  // Credentials go in a header. `fetch` refuses a URL that has them, and its error message would show them.
  const login = Buffer.from(percentDecode(`${parsed.username}:${parsed.password}`)).toString("base64");
  return {
    address: parsed.origin + parsed.pathname.replace(/\/+$/, ""),
    query: parsed.search,
    headers: parsed.username || parsed.password ? { authorization: `Basic ${login}` } : {},
  };
}

async function send(server: Server, call: Call): Promise<{ status: number; text: string }> {
  const { path, body, signal, timeoutMs = REQUEST_TIMEOUT_MS } = call;
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(server.address + path + server.query, {
      signal: AbortSignal.any([signal, timeout]),
      headers: { ...server.headers, "content-type": "application/json" },
      ...(body === undefined ? {} : { method: "POST", body: JSON.stringify(body) }),
    });
    return { status: response.status, text: await response.text() };
  } catch (error) {
    signal.throwIfAborted();
    if (timeout.aborted) throw new Error(`OSV at ${server.address} did not answer within ${timeoutMs / 1000} s`);
    // `fetch` says only "fetch failed", and keeps the reason in `cause`.
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Error(`Cannot reach OSV at ${server.address}: ${messageOf(cause) || errorCode(cause)}`);
  }
}

/** Sends a request and validates the answer. Retries only after HTTP 429 or 5xx. */
export async function request<T>(server: Server, call: Call, schema: z.ZodMiniType<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    const { status, text } = await send(server, call);
    if (status === 200) return parseJson(text, schema, `The answer of OSV at ${server.address} to ${call.path}`);
    const delay = status === 429 || status >= 500 ? RETRY_DELAYS_MS[attempt] : undefined;
    if (delay === undefined) throw new Error(`OSV at ${server.address} answered ${call.path} with HTTP ${status}`);
    await sleep(delay, undefined, { signal: call.signal });
  }
}
