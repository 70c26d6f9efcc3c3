/** Measures what the MCP server costs a model: its tool definitions, and the calls needed to wait for a long build. */

import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { scratchRepository } from "../scripts/scratch-repository.ts";
import { againstTarget, GATEWRIGHT } from "./measure.ts";

/** A Maven whose first build takes ten minutes. */
const SLOW_MAVEN = '#!/bin/sh\ncase "$*" in *" clean verify"*) sleep 600; exit 1;; esac\nexec mvn "$@"\n';

export async function benchMcp(): Promise<void> {
  const dir = scratchRepository("examples/library-service", "bench");
  const maven = join(dirname(dir), "mvn");
  writeFileSync(maven, SLOW_MAVEN, { mode: 0o755 });
  const client = new Client({ name: "bench", version: "1" });
  const env = { MVN: maven, VULN_SCANNER: "none" };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [GATEWRIGHT, "mcp"], cwd: dir, env }),
  );
  const call = async (name: string, args = {}): Promise<string> =>
    JSON.stringify((await client.callTool({ name, arguments: args })).content);

  const characters = JSON.stringify((await client.listTools()).tools).length;
  console.log(`MCP tool definitions: ${againstTarget(characters / 4, 1500, " tokens")}`);

  let status = await call("start", { workflow: "modernize", agent: "none" });
  while (status.includes("Call wait") && !status.includes("Build, test")) status = await call("wait", { seconds: 1 });
  const start = Date.now();
  let calls = 0;
  for (; status.includes("Call wait"); calls++) status = await call("wait");
  const seconds = Math.round((Date.now() - start) / 1000);
  if (seconds < 595) throw new Error(`The build did not take its ten minutes: ${status}`);
  console.log(`Waiting through a build of ${seconds} s: ${againstTarget(calls, 12, " calls")}`);
  await client.close();
  rmSync(dirname(dir), { recursive: true, force: true });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await benchMcp();
