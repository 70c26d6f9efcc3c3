/** Who may talk to the server: a page of its own origin, which has the token that it printed. */
import { randomBytes } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { writeAtomic } from "../system/atomic-file.ts";
import { sha256 } from "../system/hash.ts";

/** How long after a restart an open page may trade the last server's token for this one's. */
const HANDOVER_MS = 5 * 60_000;

export interface Tokens {
  current: string;
  /** Compares hashes, so that the time it takes says nothing about the token. */
  accepts(token: string): boolean;
}

/** Only a token's hash is stored, so that no process, an agent's included, can read the token from the disk. */
export function issueTokens(commonDir: string, port: number, now: () => number = Date.now): Tokens {
  const path = join(commonDir, "gatewright", `ui-${port}.sha256`);
  const last = statSync(path, { throwIfNoEntry: false }) && readFileSync(path, "utf8");
  const current = randomBytes(24).toString("base64url");
  writeAtomic(path, sha256(current));
  const until = now() + HANDOVER_MS;
  return {
    current,
    accepts: (token) => sha256(token) === sha256(current) || (sha256(token) === last && now() < until),
  };
}

export const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
  xFrameOptions: "DENY",
  strictTransportSecurity: false,
});

/** Checking `Host` stops DNS rebinding. Checking `Origin` stops requests from another site's page. */
export function requireOwnOrigin(port: number): MiddlewareHandler {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { host = "", origin } = context.req.header();
    context.header("Cache-Control", "no-store");
    if (!hosts.includes(host))
      return context.json({ error: `This server answers only as ${hosts.join(" or ")}.` }, 403);
    // A browser names the origin on every request but a same-origin GET.
    if (origin === undefined ? context.req.method !== "GET" : origin !== `http://${host}`)
      return context.json({ error: "This server answers only its own page: the Origin is another, or missing." }, 403);
    return next();
  };
}

/** The token is in a header. A browser would send a cookie to every other port of this machine too. */
export function requireToken(tokens: Tokens): MiddlewareHandler {
  return async (context, next) => {
    if (!tokens.accepts(context.req.header("authorization")?.replace(/^Bearer /, "") ?? ""))
      return context.json({ error: "This page needs the token. Open the link that gatewright ui printed." }, 401);
    context.header("Gatewright-Token", tokens.current);
    return next();
  };
}
