/** Temporal's development server on loopback, for the tests and the benchmark. */

import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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
  const port = await freePort();
  const [address, env] = [`127.0.0.1:${port}`, { PATH: process.env.PATH, HOME: dir }];
  let server: ChildProcess | undefined;
  const start = async (): Promise<void> => {
    const flags = ["--headless", "--ip=127.0.0.1", `--port=${port}`, `--db-filename=${join(dir, "temporal.db")}`];
    server = spawn("temporal", ["server", "start-dev", ...flags], { env, stdio: "ignore" });
    while (
      spawnSync("temporal", ["operator", "namespace", "describe", "-n", "default", "--address", address], { env })
        .status !== 0
    ) {
      if (server.exitCode !== null) throw new Error("Temporal's server did not start");
      await sleep(300);
    }
  };
  const stop = async (): Promise<void> => {
    if (server?.kill("SIGKILL")) await once(server, "exit");
  };
  await start();
  return { address, start, stop };
}
