/** The environment variables of the shell commands that an agent runs. */
import { existsSync, readdirSync } from "node:fs";
import { isIP } from "node:net";
import { join } from "node:path";
import type { AgentTurn, Sandbox } from "../engine/index.ts";
import { mavenHome } from "./maven-access.ts";

const CREDENTIALS = [
  /(^|_)API_?KEY$|^(ANTHROPIC_AUTH|CLAUDE_CODE_OAUTH|CODEX_ACCESS)_TOKEN$/i,
  /^AWS_(ACCESS_KEY_ID|SECRET_|SESSION_TOKEN|SECURITY_TOKEN|BEARER_TOKEN|WEB_IDENTITY_TOKEN|CONTAINER_(CREDENTIALS|AUTHORIZATION))/,
  /^(GOOGLE_(APPLICATION_CREDENTIALS|CREDENTIALS|OAUTH_ACCESS_TOKEN)|CLOUDSDK_AUTH_)/,
  /^(AZURE|ARM)_\w*(SECRET|PASSWORD|TOKEN|KEY|CERTIFICATE)/,
  /^(GH|GITHUB|GITLAB|GLAB|CLOUDFLARE|DIGITALOCEAN|VAULT)_(\w+_)?TOKEN$/,
  /^SSH_AUTH_SOCK$/,
];

/**
 * The names of the variables that give access to a model, a cloud or a git host. The agent program may need them, but
 * its commands must not see them. A package registry's token is not among them, because a package manager needs it.
 */
export function credentialVariables(): string[] {
  return Object.keys(process.env).filter((name) => CREDENTIALS.some((pattern) => pattern.test(name)));
}

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

/** The value for NO_PROXY when an allowed host is this machine or an IP address, and otherwise `undefined`. */
export function directHosts({ hosts }: Sandbox): string | undefined {
  const hasLocal = hosts.some((host) => host === "localhost" || isIP(host) !== 0);
  return hasLocal ? LOOPBACK.filter((host) => !hosts.includes(host)).join(",") : undefined;
}

/** Any version works, because the project's own copy comes first on the class path. */
function byteBuddyAgent(): string | undefined {
  const home = mavenHome();
  const folder = home && join(home, "repository/net/bytebuddy/byte-buddy-agent");
  if (!folder || !existsSync(folder)) return undefined;
  return readdirSync(folder)
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((version) => join(folder, version, `byte-buddy-agent-${version}.jar`))
    .find(existsSync);
}

/**
 * The JAVA_TOOL_OPTIONS that a JVM needs to run tests in a sandbox. Mockito attaches Byte Buddy to its own JVM through
 * a Unix socket in /tmp, and the sandboxes forbid both. Loading the Byte Buddy agent at start-up avoids that. Java
 * ignores TMPDIR, so `temp` is passed as an option too.
 */
export function javaOptions(turn: AgentTurn, temp: string): string {
  const given = turn.env.JAVA_TOOL_OPTIONS ?? process.env.JAVA_TOOL_OPTIONS ?? "";
  const agent = given.includes("byte-buddy-agent") ? undefined : byteBuddyAgent();
  const added = [`-Djava.io.tmpdir=${temp}`, ...(agent ? [`-javaagent:${agent}`] : [])];
  return [given, ...added.map((option) => `"${option}"`)].join(" ").trim();
}
