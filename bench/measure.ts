import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const GATEWRIGHT = resolve("dist/gatewright.js");

/** No benchmark asks a vulnerability server, and the certificate bundle would add 200 ms to every start of Node. */
export const ENV: NodeJS.ProcessEnv = { ...process.env, VULN_SCANNER: "none", NODE_EXTRA_CA_CERTS: undefined };

/** The seconds that a command takes. It has to end with one of `codes`. */
export function timed(program: string, args: string[], options: SpawnSyncOptions = {}, codes = [0]): number {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { env: ENV, maxBuffer: 2 ** 29, ...options });
  if (status === null || !codes.includes(status)) {
    throw new Error(`${program} ${args.join(" ")} ended with ${status}\n${`${stdout}${stderr}`.slice(-4000)}`);
  }
  return (performance.now() - start) / 1000;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function againstTarget(value: number, most: number, unit: string): string {
  return `${value.toFixed(unit === "×" ? 2 : 0)}${unit} (target: at most ${most}${unit}, ${value <= most ? "met" : "MISSED"})`;
}
