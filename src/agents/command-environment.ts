/** The environment variables of the shell commands that an agent runs. */
import { existsSync, readdirSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import type { AgentTurn } from "../engine/index.ts";

const KEY = /(^|_)API_?KEY$|^(ANTHROPIC_AUTH|CLAUDE_CODE_OAUTH|CODEX_ACCESS)_TOKEN$|^AWS_BEARER_TOKEN_BEDROCK$/i;

/**
 * The names of the variables that hold API keys. The agent program may need them, but its commands must not see them.
 */
export function apiKeyVariables(): string[] {
  return Object.keys(process.env).filter((name) => KEY.test(name));
}

function mavenHome(): string | undefined {
  try {
    // Java ignores HOME and uses the account's home folder, so we do too.
    return join(userInfo().homedir, ".m2");
  } catch {
    return undefined;
  }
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
