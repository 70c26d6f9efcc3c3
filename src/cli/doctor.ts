import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EXIT } from "../app/exit-codes.ts";
import { STANDALONE_WORKFLOWS, workflowNamed } from "../app/workflows.ts";
import { type Diagnosis, openProject, readSettings, valuesOf, type Workflow } from "../engine/index.ts";
import { compareVersions } from "../jvm/version.ts";
import { messageOf } from "../system/errors.ts";
import { Git } from "../system/git.ts";
import { tryLock } from "../system/lock.ts";
import { listProcesses } from "../system/process-table.ts";
import { count } from "../system/wording.ts";
import type { Invocation } from "./invocation.ts";
import { printable } from "./screen.ts";
import { settingsGivenTo } from "./setting-input.ts";

const LEAST = { node: "20.20", git: "2.31" };

async function attempt(name: string, check: () => Promise<string>, mend = ""): Promise<Diagnosis> {
  try {
    return { name, status: "ok", detail: await check() };
  } catch (error) {
    return { name, status: "problem", detail: `${messageOf(error)} ${mend}`.trim() };
  }
}

function atLeast(version: string, least: string): string {
  if (compareVersions(version, least) < 0) throw new Error(`${version} is older than ${least}.`);
  return version;
}

async function checkLocks(): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), "gatewright-doctor-"));
  try {
    const lock = await tryLock(join(scratch, "lock"));
    if (!lock || (await tryLock(join(scratch, "lock"))))
      throw new Error("A file lock does not keep a second holder out.");
    lock.release();
    return "kernel locks work";
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function checkProcesses(): Promise<string> {
  const own = (await listProcesses()).find(({ pid }) => pid === process.pid);
  if (!own?.started) throw new Error("Processes cannot be listed with their start times here.");
  return "they can be listed";
}

interface Findings {
  name: string;
  tools: Diagnosis[];
  /** Whether the workflow could start in this folder, and what it has to say of it. */
  isReady: boolean;
  notes: string[];
}

async function examine(invocation: Invocation, workflow: Workflow): Promise<Findings> {
  const [{ dir }, { name }, code] = [invocation, workflow, await workflow.load()];
  const opened = await openProject(dir).catch(messageOf);
  const project = typeof opened === "string" ? { dir, root: dir, commonDir: dir, subfolder: "" } : opened;
  const settings = valuesOf(readSettings(code.settings, project, settingsGivenTo(invocation)));
  const tools = await code.diagnose(dir, settings);
  const checked = typeof opened === "string" ? opened : await code.check(project, settings).catch(messageOf);
  return { name, tools, isReady: typeof checked !== "string", notes: [checked].flat() };
}

/** A folder that no workflow can work on is a note, and so is a missing tool that only a workflow of no use here needs. */
function rowsOf(all: readonly Findings[]): Diagnosis[] {
  const ready = all.filter(({ isReady }) => isReady);
  const relevant = ready.length > 0 ? ready : all;
  const spare = all
    .filter((each) => !relevant.includes(each))
    .flatMap(({ name, tools }) =>
      tools.map(
        (tool): Diagnosis =>
          tool.status === "problem"
            ? { ...tool, status: "note", detail: `${tool.detail} Only ${name} needs it.` }
            : tool,
      ),
    );
  const tools = [...relevant.flatMap((each) => each.tools), ...spare];
  const notes = [...new Set(relevant.flatMap((each) => each.notes))];
  const detail = notes.join(" ") || `ready for ${ready.map(({ name }) => name).join(" and ")}`;
  return [
    ...tools.filter((tool) => tools.find(({ name }) => name === tool.name) === tool),
    { name: "This folder", status: notes.length > 0 ? "note" : "ok", detail },
  ];
}

function checkWorkflows(invocation: Invocation, workflows: readonly Workflow[]): Promise<Diagnosis[]> {
  return Promise.all(workflows.map((workflow) => examine(invocation, workflow))).then(rowsOf, (error: unknown) => [
    { name: "Settings", status: "problem", detail: messageOf(error) },
  ]);
}

export async function doctorCommand(invocation: Invocation, name: string | undefined): Promise<number> {
  const workflows = name === undefined ? STANDALONE_WORKFLOWS : [workflowNamed(name)];
  const gitVersion = async (): Promise<string> =>
    /\d+(\.\d+)+/.exec(await new Git(invocation.dir).run(["--version"]))?.[0] ?? "0";
  const checks = [
    await attempt(
      "Node",
      async () => atLeast(process.versions.node, LEAST.node),
      "Install a newer one from nodejs.org.",
    ),
    await attempt(
      "git",
      async () => atLeast(await gitVersion(), LEAST.git),
      "For example: apt install git, or brew install git.",
    ),
    await attempt("Processes", checkProcesses, "Linux needs /proc to be mounted, and macOS needs ps on the PATH."),
    await attempt("Locks", checkLocks, "Install Gatewright again, on Linux with glibc or on macOS."),
    ...(await checkWorkflows(invocation, workflows)),
  ];
  const problems = checks.filter(({ status }) => status === "problem").length;
  invocation.answer({ ok: problems === 0, checks }, () => {
    const { paint } = invocation.screen;
    const marks = { ok: paint("green", "✓"), note: paint("yellow", "!"), problem: paint("red", "✗") };
    const width = Math.max(...checks.map(({ name }) => name.length));
    const lines = checks.map(
      ({ name, status, detail }) => `${marks[status]} ${name.padEnd(width)}  ${printable(detail)}`,
    );
    return [...lines, "", problems === 0 ? "This machine is ready." : `${count(problems, "problem")} to mend.`].join(
      "\n",
    );
  });
  return problems === 0 ? EXIT.done : EXIT.badInput;
}
