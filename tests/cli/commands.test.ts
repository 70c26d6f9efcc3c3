import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { resumeDetached } from "../../src/app/detached.ts";
import { modernize } from "../../src/app/workflows.ts";
import { start } from "../../src/engine/driving.ts";
import { runOf } from "../../src/engine/index.ts";
import { commandIn } from "../support/command.ts";
import { pom } from "../support/poms.ts";
import { filesOf, read, repository, scratch, until, write } from "../support/repository.ts";
import { terminal } from "../support/terminal.ts";
import { requireTools } from "../support/tools.ts";
import { NO_INPUT, options } from "../support/toy-workflow.ts";

const REPORT =
  "# Discover: app\n\n**It builds.**\n\n| Fact | Found |\n|---|---|\n| Tests | 3 passed |\n\n## Details\n\nFurther down.\n";

/** A real run at Discover's gate. Only the report is made up, so that these tests of the front end need no build. */
async function atGate() {
  const dir = repository({ "pom.xml": pom() });
  const DISCOVER_RUNNING = async (work) => {
    write(work.dir, { "discover-report.md": REPORT });
    return { outcome: "report written", report: join(work.dir, "discover-report.md"), review: { tree: "tree" } };
  };
  const load = async () => ({ ...(await modernize.load()), work: { DISCOVER_RUNNING } });
  await start(runOf({ ...modernize, load }, dir), NO_INPUT, options());
  const command = commandIn(dir);
  return { dir, ...command, gate: (await command.json("next")).gate };
}

describe.runIf(requireTools("java", "mvn"))("without a terminal", () => {
  it("reads a run from any folder below it, and changes nothing", async () => {
    const { dir, gate, json, ending } = await atGate();
    mkdirSync(join(dir, "src"));
    const before = filesOf(dir);
    const next = { action: "AWAIT_APPROVAL", gate, report: join(dir, ".modernization/discover/discover-report.md") };
    expect(await json("next")).toEqual(next);
    expect(await json("-C", "src", "status")).toMatchObject({
      workflow: "modernize",
      run_id: expect.any(String),
      current_state: "DISCOVER_AWAITING_APPROVAL",
      next,
    });
    expect(await ending(0, "log")).toContain(`Waiting at the gate ${gate}`);
    expect(
      (await ending(0, "log", "--json"))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).type),
    ).toContain("gate-opened");
    expect(await ending(0, "graph")).toContain("TEST_GATE_CHECK --> TEST_RUNNING: score below threshold");
    expect(filesOf(dir)).toEqual(before);
  });

  it("finds nothing wrong when another driver has acted on an abort before the detached one starts", async () => {
    const { dir, ending } = await atGate();
    await ending(1, "abort");
    await expect(resumeDetached(runOf(modernize, dir))).resolves.toBeUndefined();
  });

  it("stops at a gate with code 3, the report's head and the commands that answer it", async () => {
    const { gate, ending, run } = await atGate();
    const output = await ending(3, "modernize");
    expect(output).toMatch(/It builds\.\n\n {2}Tests {3}3 passed/);
    expect(output).toContain(`gatewright approve --gate ${gate}`);
    expect(output).not.toMatch(/Further down|\[\d+m/);
    expect(JSON.parse((await run("resume", "--json")).stdout).next.gate).toBe(gate);
  });

  it("needs --gate for a decision, and refuses the same command twice", async () => {
    const { gate, ending, json } = await atGate();
    expect(await ending(2, "approve")).toContain(`add --gate ${gate}`);
    expect(await ending(2, "reject", "--gate", gate)).toContain("--reason");
    expect(await ending(0, "approve", "--gate", gate, "--no-resume")).toContain("Recorded: approve");
    expect(await ending(2, "approve", "--gate", gate)).toContain("already decided");
    expect(await json("approve", "--gate", gate)).toEqual({ error: expect.stringContaining("already decided") });
    expect(await json("next")).toEqual({ action: "RUN_AGENT", state: "DETERMINE_RUNNING" });
  });

  it("ends an aborted run with code 1, and `log --follow` ends with it", async () => {
    const { ending, launch, json } = await atGate();
    const follower = launch("log", "--follow");
    await until(() => follower.output.stdout.includes("Waiting"));
    await ending(1, "abort");
    expect(await follower.ended).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("The run has ended: aborted"),
    });
    expect(await json("next")).toEqual({ action: "DONE", outcome: "aborted" });
    expect(await ending(2, "status", "--run", "other")).toContain('There is no run "other"');
  });

  it("doctor runs the tools, and says how to fix what is missing", async () => {
    const healthy = await commandIn(repository({ "pom.xml": pom() })).json("doctor");
    expect(healthy.ok).toBe(true);
    expect(healthy.checks).toContainEqual({
      name: "Maven",
      status: "ok",
      detail: expect.stringMatching(/^\d\.\d.* \(mvn\)$/),
    });
    expect(await commandIn(scratch(), { env: { MVN: "no-such-maven" } }).ending(2, "doctor")).toMatch(
      /✗ Maven .*Install Maven/,
    );
    const brokenWrapper = await commandIn(repository({ "pom.xml": pom(), mvnw: "#!/bin/sh\r\nexit 1\r\n" })).ending(
      0,
      "doctor",
    );
    expect(brokenWrapper).toMatch(/! Maven .*\(mvn\), because \.\/mvnw does not work/);
  });
});

describe.runIf(requireTools("java", "mvn", "tmux"))("in a terminal", () => {
  it("prompts under the report's summary, holds the run, and yields to a decision made elsewhere", async () => {
    const { dir, ending } = await atGate();
    const { screen, shows } = terminal(dir, ["resume"]);
    await shows("What do you decide?");
    expect(screen()).toMatch(/It builds\.[\s\S]*3 passed[\s\S]*Approve, and go on/);
    expect(await ending(4, "resume")).toContain("Another Gatewright process is driving");
    expect(await ending(0, "abort")).toContain("Recorded: abort");
    await shows("exit code 1");
  });

  it("leaves the gate open on Ctrl-C, and uses no colour with NO_COLOR", async () => {
    const { dir, gate } = await atGate();
    const { screen, shows, type } = terminal(dir, ["resume"], { env: { NO_COLOR: "1" } });
    await shows("What do you decide?");
    type("C-c");
    await shows("exit code 3");
    expect(screen("-e")).toContain(`gatewright approve --gate ${gate}`);
    expect(screen("-e")).not.toMatch(/\[3[0-7]m/);
  });

  it("records a rejection with the reason that was typed", async () => {
    const { dir, gate } = await atGate();
    const { shows, type } = terminal(dir, ["resume"]);
    await shows("What do you decide?");
    type("Down", "Down", "Enter");
    await shows("Why?");
    type("-l", "wrong $commit");
    type("Enter");
    await shows("Rejected by");
    type("C-c");
    await shows("exit code");
    expect(JSON.parse(read(dir, `.modernization/decisions/${gate}.json`))).toMatchObject({
      verdict: "reject",
      text: "wrong $commit",
    });
  });
});
