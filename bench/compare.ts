/** Reads and compares two recordings of 1,000 exchanges and two of 10,000, each size in a process of its own. */

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import { compareRecordings } from "../src/behaviour/differences.ts";
import { readObservations } from "../src/behaviour/read-observations.ts";
import { againstTarget } from "./measure.ts";

const Measure = z.object({ seconds: z.number(), megabytes: z.number() });
type Measure = z.infer<typeof Measure>;

/** A JSON answer with 26 values. With `changed`, one exchange in a hundred has another price. */
function exchangeLine(index: number, changed: boolean): string {
  const price = changed && index % 100 === 0 ? 1 : 2;
  const items = Array.from({ length: 5 }, (_, item) => ({ id: item, name: `item ${index}`, price, tags: ["a", "b"] }));
  const value = {
    status: 200,
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ index, items }),
  };
  const subject = `OrderTest#test${index} request 1`;
  return JSON.stringify({
    probe: "traffic",
    module: "",
    subject,
    route: "GET /orders/{id}",
    request: `GET /orders/${index}`,
    value,
  });
}

async function measure(dir: string): Promise<Measure> {
  const start = performance.now();
  const before = await readObservations(join(dir, "old"), Date.now());
  const { differences } = compareRecordings([before], [await readObservations(join(dir, "new"), Date.now())]);
  if (differences.length !== before.length / 100) throw new Error(`It found ${differences.length} differences`);
  return { seconds: (performance.now() - start) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 };
}

function measureInChild(exchanges: number): Measure {
  const dir = mkdtempSync(join(tmpdir(), "gatewright-bench-"));
  for (const side of ["old", "new"]) {
    mkdirSync(join(dir, side));
    const lines = Array.from({ length: exchanges }, (_, index) => exchangeLine(index, side === "new"));
    writeFileSync(join(dir, side, "jvm.jsonl"), lines.join("\n"));
  }
  const args = [...process.execArgv, fileURLToPath(import.meta.url), dir];
  const output = execFileSync(process.execPath, args, { encoding: "utf8" });
  rmSync(dir, { recursive: true });
  return Measure.parse(JSON.parse(output));
}

export function benchCompare(): void {
  const [small, large] = [measureInChild(1000), measureInChild(10_000)];
  const times = `${large.seconds.toFixed(2)} s against ${small.seconds.toFixed(2)} s`;
  console.log(
    `Comparing 10,000 exchanges, against 1,000: ${times}: ${againstTarget(large.seconds / small.seconds, 12, "×")}`,
  );
  console.log(`Its peak memory: ${againstTarget(large.megabytes, 300, " MB")}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [, , dir] = process.argv;
  if (dir) console.log(JSON.stringify(await measure(dir)));
  else benchCompare();
}
