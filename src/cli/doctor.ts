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

const MINIMUM = { node: "20.20", git: "2.31" };

async function attempt(name: string, check: () => Promise<string>, fix = ""): Promise<Diagnosis> {
  try {
    return { name, status: "ok", detail: await check() };
  } catch (error) {
    return { name, status: "problem", detail: `${messageOf(error)} ${fix}`.trim() };
  }
}

function atLeast(version: string, minimum: string): string {
  if (compareVersions(version, minimum) < 0) throw new Error(`${version} is older than ${minimum}.`);
  return version;
}

async function checkLocks(): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), "gatewright-doctor-"));
  try {
    const lock = await tryLock(join(scratch, "lock"));
    if (!lock || (await tryLock(join(scratch, "lock"))))
      throw new Error("A second process could take a file lock that was already held.");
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

interface WorkflowChecks {
  name: string;
  tools: Diagnosis[];
  /** Whether the workflow could start in this folder. `notes` has its warnings, or the reason why it could not. */
  isReady: boolean;
  notes: string[];
}

async function checkWorkflow(invocation: Invocation, workflow: Workflow): Promise<WorkflowChecks> {
  const [{ dir }, { name }, code] = [invocation, workflow, await workflow.load()];
  const opened = await openProject(dir).catch(messageOf);
  const project = typeof opened === "string" ? { dir, root: dir, commonDir: dir, subfolder: "" } : opened;
  const settings = valuesOf(readSettings(code.settings, project, settingsGivenTo(invocation)));
  const tools = await code.diagnose(dir, settings);
  const checked = typeof opened === "string" ? opened : await code.check(project, settings).catch(messageOf);
  return { name, tools, isReady: typeof checked !== "string", notes: [checked].flat() };
}

/**
 * Two things are only notes, and not problems: a folder that no workflow can work on, and a missing tool that is needed
 * only by a workflow which cannot run here.
 */
function combine(all: readonly WorkflowChecks[]): Diagnosis[] {
  const ready = all.filter(({ isReady }) => isReady);
  const relevant = ready.length > 0 ? ready : all;
  const unneeded = all
    .filter((each) => !relevant.includes(each))
    .flatMap(({ name, tools }) =>
      tools.map(
        (tool): Diagnosis =>
          tool.status === "problem"
            ? { ...tool, status: "note", detail: `${tool.detail} Only ${name} needs it.` }
            : tool,
      ),
    );
  const tools = [...relevant.flatMap((each) => each.tools), ...unneeded];
  const notes = [...new Set(relevant.flatMap((each) => each.notes))];
  const detail = notes.join(" ") || `ready for ${ready.map(({ name }) => name).join(" and ")}`;
  return [
    ...tools.filter((tool) => tools.find(({ name }) => name === tool.name) === tool),
    { name: "This folder", status: notes.length > 0 ? "note" : "ok", detail },
  ];
}

function checkWorkflows(invocation: Invocation, workflows: readonly Workflow[]): Promise<Diagnosis[]> {
  return Promise.all(workflows.map((workflow) => checkWorkflow(invocation, workflow))).then(
    combine,
    (error: unknown) => [{ name: "Settings", status: "problem", detail: messageOf(error) }],
  );
}

export async function doctorCommand(invocation: Invocation, name: string | undefined): Promise<number> {
  const workflows = name === undefined ? STANDALONE_WORKFLOWS : [workflowNamed(name)];
  const gitVersion = async (): Promise<string> =>
    /\d+(\.\d+)+/.exec(await new Git(invocation.dir).run(["--version"]))?.[0] ?? "0";
  const checks = [
    await attempt(
      "Node",
      async () => atLeast(process.versions.node, MINIMUM.node),
      "Install a newer one from nodejs.org.",
    ),
    await attempt(
      "git",
      async () => atLeast(await gitVersion(), MINIMUM.git),
      "For example: apt install git, or brew install git.",
    ),
    await attempt("Processes", checkProcesses, "Linux needs /proc to be mounted, and macOS needs ps on the PATH."),
    await attempt("Locks", checkLocks, "Install Gatewright again, on Linux with glibc or on macOS."),
    ...(await checkWorkflows(invocation, workflows)),
  ];
  const problems = checks.filter(({ status }) => status === "problem").length;
  invocation.output({ ok: problems === 0, checks }, () => {
    const { paint } = invocation.screen;
    const marks = { ok: paint("green", "✓"), note: paint("yellow", "!"), problem: paint("red", "✗") };
    const width = Math.max(...checks.map(({ name }) => name.length));
    const lines = checks.map(
      ({ name, status, detail }) => `${marks[status]} ${name.padEnd(width)}  ${printable(detail)}`,
    );
    return [...lines, "", problems === 0 ? "This machine is ready." : `${count(problems, "problem")} to fix.`].join(
      "\n",
    );
  });
  return problems === 0 ? EXIT.done : EXIT.badInput;
}
