/** Measures the dashboard's size, and its speed on a very long run. To run only this: `npx tsx bench/dashboard.ts` */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { type Browser, chromium } from "playwright-core";
import * as z from "zod/mini";
import { CHROMIUM_FLAGS, findChromium } from "../scripts/chromium.ts";
import { scratchRepository } from "../scripts/scratch-repository.ts";
import { modernize } from "../src/app/workflows.ts";
import { loadDriver, runOf, statusOf, type Work, type WorkResult } from "../src/engine/index.ts";
import { againstTarget, ENV, GATEWRIGHT, median } from "./measure.ts";

const OPENINGS = 11;
const LOG = "discover/build/logs/build.log";
/** About what one upgrade of a small project leaves. */
const SMALL = { events: 60, logBytes: 100_000 };
const LARGE = { events: 100_000, logBytes: 200_000_000 };

interface Served {
  id: string;
  url: string;
  /** Gives the peak memory in MB. */
  stop(): Promise<number>;
}

/** A real run at its first gate. Its event log and build log are then padded to the given size. */
async function runOfSize({ events, logBytes }: typeof SMALL): Promise<{ dir: string; id: string }> {
  const dir = scratchRepository("examples/library-service", "dashboard");
  const DISCOVER_RUNNING = async (work: Work): Promise<WorkResult> => {
    const report = join(work.runFolder, "report.md");
    writeFileSync(report, "# A report\n");
    return { outcome: "report written", report, review: { tree: await work.git.run(["rev-parse", "HEAD^{tree}"]) } };
  };
  const code = { ...(await modernize.load()), check: async () => [], work: { DISCOVER_RUNNING } };
  const run = runOf({ ...modernize, load: async () => code }, dir);
  const driving = { signal: new AbortController().signal, onEvent: () => undefined, yes: false };
  await (await loadDriver()).start(
    run,
    { flags: {}, env: { VULN_SCANNER: "none", GATEWRIGHT_AGENT: "none" } },
    driving,
  );
  const trail = Array.from({ length: events / 2 }, (_, index) => {
    const step = {
      at: new Date().toISOString(),
      phase: "code",
      step: `builds/${index}`,
      title: index === events / 2 - 1 ? "The last step" : `Build ${index}`,
    };
    const ended = {
      type: "step-ended",
      status: "finished",
      seconds: 1 + (index % 40),
      note: "green on JDK 25, 63 tests passed",
    };
    return `${JSON.stringify({ ...step, type: "step-started" })}\n${JSON.stringify({ ...step, ...ended })}\n`;
  });
  appendFileSync(join(run.folder, "events.jsonl"), trail.join(""));
  mkdirSync(dirname(join(run.folder, LOG)), { recursive: true });
  const chunk = `${"[INFO] Tests run: 1, Failures: 0".padEnd(99, ".")}\n`.repeat(1000);
  for (let size = 0; size < logBytes; size += chunk.length) appendFileSync(join(run.folder, LOG), chunk);
  appendFileSync(join(run.folder, LOG), "The last line\n");
  return { dir, id: statusOf(run).run_id };
}

async function serve({ dir, id }: { dir: string; id: string }): Promise<Served> {
  const scratch = mkdtempSync(join(tmpdir(), "gatewright-probe-"));
  const probe = join(scratch, "probe.cjs");
  writeFileSync(
    probe,
    'process.on("exit", () => require("fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)));',
  );
  const child = spawn(process.execPath, ["--require", probe, GATEWRIGHT, "-C", dir, "ui", "--json", "--port", "0"], {
    env: ENV,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let printed = "";
  for await (const line of createInterface(child.stdout)) {
    printed += line;
    if (line === "}") break;
  }
  const stop = async (): Promise<number> => {
    await Promise.all([once(child, "exit"), child.kill()]);
    const peak = Number(readFileSync(join(scratch, "peak"), "utf8")) / 1024;
    for (const folder of [scratch, dirname(dir)]) rmSync(folder, { recursive: true, force: true });
    return peak;
  };
  return { id, stop, ...z.object({ url: z.string() }).parse(JSON.parse(printed)) };
}

/** Milliseconds from the link until the report, the timeline's last step and the log's last line have each been drawn. */
async function open(browser: Browser, { url, id }: Served): Promise<number> {
  const page = await browser.newPage();
  const show = async (view: string, text: string): Promise<void> => {
    await page.evaluate(`location.hash = ${JSON.stringify(`#/?run=${id}&${view}`)}`);
    // Playwright's own waits either back off, which would blur the timing, or need the eval that the page forbids.
    await page.evaluate(`new Promise((resolve, reject) => {
      const look = () => (document.body.innerText.includes("${text}") ? resolve() : requestAnimationFrame(look));
      look();
      setTimeout(() => reject(new Error("The page never showed: ${text}")), 60000);
    })`);
  };
  const start = performance.now();
  await page.goto(url);
  await show("tab=Report", "A report");
  await show("tab=Timeline", "The last step");
  await show(`tab=Files&file=${LOG}`, "The last line");
  const elapsed = performance.now() - start;
  // Not timed: it loads the workflow's code, which counts toward the server's memory.
  await show("tab=Charts", "nothing to draw");
  await page.close();
  return elapsed;
}

export async function benchDashboard(): Promise<void> {
  const assets = join(dirname(GATEWRIGHT), "web");
  const weight = readdirSync(assets).reduce((sum, name) => sum + gzipSync(readFileSync(join(assets, name))).length, 0);
  console.log(`The dashboard's page, compressed: ${againstTarget(weight / 1000, 200, " KB")}`);
  const executablePath = findChromium();
  if (!executablePath) throw new Error("The dashboard's benchmark needs Chromium on the PATH.");
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  const [small, large] = [await serve(await runOfSize(SMALL)), await serve(await runOfSize(LARGE))];
  try {
    const times: [small: number, large: number][] = [];
    for (let round = 0; round < OPENINGS; round++) times.push([await open(browser, small), await open(browser, large)]);
    const [short, long] = [median(times.map(([each]) => each)), median(times.map(([, each]) => each))];
    console.log(
      `Opening a run of 100,000 events and a 200 MB log, against a small one: ${againstTarget(long / short, 2, "×")}, ${long.toFixed(0)} ms against ${short.toFixed(0)} ms`,
    );
  } finally {
    const [peak] = await Promise.all([large.stop(), small.stop(), browser.close()]);
    console.log(`The server's peak memory on that run: ${againstTarget(peak, 150, " MB")}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await benchDashboard();
