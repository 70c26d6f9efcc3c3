/** The model requests of one whole VDD loop, by role. The end-to-end test plays the loop, and this reads its count. */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod/mini";
import { readJsonAs } from "../src/system/json-file.ts";
import { againstTarget, ENV, timed } from "./measure.ts";

const Counted = z.object({ roles: z.record(z.string(), z.int()), total: z.int() });

export function benchVddRequests(): void {
  const dir = mkdtempSync(join(tmpdir(), "gatewright-bench-"));
  const file = join(dir, "requests.json");
  try {
    timed("npx", ["vitest", "run", "tests/e2e/vdd.test.ts"], { env: { ...ENV, CI: "true", REQUEST_COUNTS: file } });
    const { roles, total } = readJsonAs(Counted, file);
    const own = total - Object.values(roles).reduce((sum, requests) => sum + requests, 0);
    console.log(`A VDD loop made ${total} model requests`);
    for (const [role, requests] of Object.entries(roles)) console.log(`  ${role}: ${requests}`);
    console.log(`  Of no role: ${againstTarget(own, 0, "")}`);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

if (process.argv[1]?.endsWith("vdd-requests.ts")) benchVddRequests();
