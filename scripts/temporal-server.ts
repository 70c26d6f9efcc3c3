/** Temporal's development server on loopback, for the tests and the benchmark. */

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  await once(server.close(), "close");
  return typeof address === "object" && address ? address.port : 0;
}

/** Its database is a file in `dir`, so a restart loses nothing. */
export async function temporalServer(
  dir: string,
): Promise<{ address: string; start(): Promise<void>; stop(): Promise<void> }> {
  const [env, log] = [{ PATH: process.env.PATH, HOME: dir }, join(dir, "temporal.log")];
  let port = 0;
  let server: ChildProcess | undefined;
  const start = async (): Promise<void> => {
    const flags = ["--headless", "--ip=127.0.0.1", `--port=${port}`, `--db-filename=${join(dir, "temporal.db")}`];
    const output = openSync(log, "w");
    server = spawn("temporal", ["server", "start-dev", ...flags], { env, stdio: ["ignore", output, output] });
    closeSync(output);
    const probe = ["operator", "namespace", "describe", "-n", "default", "--address", `127.0.0.1:${port}`];
    while (spawnSync("temporal", probe, { env }).status !== 0) {
      if (server.exitCode !== null) throw new Error(`Temporal's server did not start:\n${readFileSync(log, "utf8")}`);
      await sleep(300);
    }
  };
  const stop = async (): Promise<void> => {
    if (server?.kill("SIGKILL")) await once(server, "exit");
  };
  // Another process can take a port between its choice and its use.
  for (let attempt = 1; ; attempt++) {
    port = await freePort();
    try {
      await start();
      return { address: `127.0.0.1:${port}`, start, stop };
    } catch (error) {
      if (attempt === 3 || !String(error).includes("address already in use")) throw error;
    }
  }
}
