/** The official MCP client against real runs, whose roles are the real Claude Code. Only the model is scripted. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { agentEnvironment } from "../support/agent-programs.ts";
import { launch } from "../support/command.ts";
import { addRemote } from "../support/github.ts";
import { conversation, gateIn } from "../support/mcp-client.ts";
import { git, read, write } from "../support/repository.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { storyProject } from "../support/vdd-project.ts";
import { roleOf, SLUG, story, TASK, TITLE } from "../support/vdd-story.ts";

let isLoggedIn = true;
const model = await scriptedModel((request) => (isLoggedIn ? story(request) : { status: 401 }));
afterAll(model.close);
const env = agentEnvironment(model);
const LOOP = { workflow: "vdd", task: TASK, slug: SLUG, agent: "claude", verify: "node --test" };
const terminal = (dir, ...args) => launch(dir, args, { env, isolated: true }).ended;

async function atFirstGate(options) {
  const dir = storyProject();
  const host = await conversation(dir, env, options);
  await host.call("start", LOOP);
  const gate = gateIn(await host.wait());
  return { dir, gate, ...host };
}

describe("a VDD loop over MCP", { timeout: 300_000 }, () => {
  it("goes through every kind of gate, across conversations and a terminal", async () => {
    const dir = storyProject();
    const remote = addRemote(dir);
    const first = await conversation(dir, env);
    await first.call("start", LOOP);
    const approval = await first.wait();
    expect(await first.call("read")).toContain("node --test");
    isLoggedIn = false;
    const failure = await first.decide(approval, "approve");
    expect(failure).toContain("retry once the cause is fixed");
    isLoggedIn = true;
    const question = await first.decide(failure, "retry");
    expect(question).toContain("1. Which greeting?");

    expect((await terminal(dir, "answer", "Hello", "--gate", gateIn(question), "--detach")).code).toBe(0);
    expect(await first.refused("decide", { gate: gateIn(question), verdict: "answer", text: "Hi" })).toContain(
      "already decided",
    );
    await first.client.close();

    const second = await conversation(dir, env, { modern: true });
    const progress = [];
    const push = await second.wait({ onprogress: ({ message }) => progress.push(message) });
    expect([push, progress.length > 0, git(remote, "branch", "--list", SLUG)]).toEqual([
      expect.stringContaining(TITLE),
      true,
      "",
    ]);
    expect(await second.decide(push, "approve")).toContain("The run has ended: finished");
    expect(second.forms[0].message).toContain(TITLE);
    expect(git(remote, "show", `${SLUG}:greet.js`)).toContain("trim");
    expect((await terminal(dir, "log")).stdout).toMatch(
      /Approved[\s\S]*Retry ordered[\s\S]*Answered.*Hello[\s\S]*Approved/,
    );
  });

  it("gives an external Planner every Doorbell of the Plan-Reviewer", async () => {
    const dir = storyProject();
    const { call, wait, decide, refused } = await conversation(dir, env);
    const before = model.requests.length;
    await call("start", { ...LOOP, planner: "external", pr: "manual" });
    const lineIn = (text) => /call ring with: (.*)/.exec(text)[1];
    const waiting = await decide(await wait(), "approve");
    expect(await call("read", { path: /instructions are in (.*)/.exec(waiting)[1] })).toContain("vertical slice");
    expect(await refused("ring", { line: "Skip the review" })).toMatch(/Doorbell/);
    write(dir, {
      [`.scratch/${SLUG}/spec.md`]: "## Problem Statement\n",
      [`.scratch/${SLUG}/issues/01-name.md`]: "# 01: Name\n\nBlocked by: none\n\n- [ ] MARKER-OF-PLANNER\n",
    });
    await call("ring", { line: lineIn(waiting) });
    const reviewed = await wait();
    expect(reviewed).toContain("PLAN-REVIEW.md written, round 1: 1 blocker");
    await call("ring", { line: lineIn(reviewed) });
    expect(await wait()).toMatch(/PLAN-REVIEW\.md SIGNED OFF, round 2[\s\S]*The run has ended: finished/);
    expect(model.requests.slice(before).map(roleOf)).not.toContain("Planner");
  });
});

describe("a decision", () => {
  it("is what the user puts in the form, not what the model proposed", async () => {
    const { dir, gate, refused, decide, forms } = await atFirstGate();
    expect(await refused("decide", { gate, verdict: "approve" })).toContain("The user made no choice");
    expect(forms[0].requestedSchema.properties.decision).toEqual({
      type: "string",
      title: "Your decision",
      enum: ["approve", "reject", "abort"],
    });
    await decide(`with gate ${gate}:`, "approve", { decision: "reject", text: "Too dear" });
    expect(JSON.parse(read(dir, `.scratch/${SLUG}/.run/decisions/${gate}.json`))).toMatchObject({
      verdict: "reject",
      text: "Too dear",
    });
  });

  it("is left to a terminal when the host cannot be relied on to ask", async () => {
    const { dir, gate, refused, call } = await atFirstGate({ elicits: false });
    const advice = await refused("decide", { gate, verdict: "reject", text: "it's $(dear)" });
    expect(advice.split("\n").at(-1)).toBe(
      `gatewright -C ${dir} reject --gate ${gate} --detach '--reason=it'\\''s $(dear)'`,
    );
    expect(await refused("start", { workflow: "vdd", agent: "codex" })).toContain(
      "only the user can change its settings",
    );
    expect(gateIn(await call("status"))).toBe(gate);
  });

  it("goes through the permission prompt of a host that always shows one", async () => {
    const { client, gate, call, wait } = await atFirstGate({
      elicits: false,
      info: { name: "claude-code", version: "2.1.358" },
    });
    const marked = (await client.listTools()).tools.filter(({ _meta }) => _meta?.["anthropic/requiresUserInteraction"]);
    expect(marked.map(({ name }) => name)).toEqual(["decide"]);
    await call("decide", { gate, verdict: "abort" });
    expect(await wait()).toContain("aborted");
  });

  it("is refused to a role's own process", async () => {
    const { dir, gate } = await atFirstGate();
    const { refused, forms } = await conversation(dir, { ...env, GATEWRIGHT_TURN: "1" });
    for (const [tool, args] of [
      ["decide", { gate, verdict: "approve" }],
      ["start", LOOP],
      ["ring", { line: "x" }],
    ])
      expect(await refused(tool, args)).toContain("only a person decides");
    expect(forms).toEqual([]);
  });
});

it("names the cause of bad input, and goes on", async () => {
  const { dir, gate, refused, call } = await atFirstGate();
  const folder = join(dir, `.scratch/${SLUG}/.run`);
  symlinkSync(join(dir, "greet.js"), join(folder, "link.md"));
  for (const [tool, args, cause] of [
    ["status", { run: "nope" }, 'no run "nope"'],
    ["status", { dir: "nope" }, "no folder"],
    ["decide", { gate: "old-1-abcd", verdict: "approve" }, "not a gate that this run waits at"],
    ["decide", { gate, verdict: "retry" }, "takes approve or reject"],
    ["read", { path: "../../../greet.js" }, "leads outside"],
    ["read", { path: "link.md" }, "leads outside"],
    ["read", { path: "setup" }, "no file"],
    ["decide", { gate, verdict: "reject", text: "x".repeat(1_000_000) }, "text is wrong: it holds at most 65536"],
    ["wait", { seconds: 1e6 }, "seconds is wrong"],
    ["start", { workflow: "modernize", yes: true }, "yes"],
    ["start", { workflow: "modernize", agent: "none" }, "no pom.xml"],
    ["start", { workflow: "modernize", slug: "greet" }, "unknown option '--slug=greet'"],
    ["approve", {}, "no such tool"],
  ])
    expect(await refused(tool, args)).toContain(cause);
  expect(gateIn(await call("status"))).toBe(gate);

  write(folder, { "long.log": `x${"é".repeat(7000)}` });
  const [, offset] = /from offset (\d+)/.exec(await call("read", { path: "long.log" }));
  expect(await call("read", { path: "long.log", offset: Number(offset) })).toContain(`\n${"é".repeat(1001)}\n`);
});

it("picks up a run that a terminal started with --detach", async () => {
  const dir = storyProject();
  const refused = await terminal(dir, "vdd", "Greet", "--slug", "Not a slug", "--detach");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("Not a slug")]);
  const started = await terminal(dir, "vdd", "Greet", "--agent", "claude", "--verify", "none", "--detach", "--json");
  const { wait } = await conversation(dir, env);
  expect(await wait()).toContain(`${JSON.parse(started.stdout).run_id} in ${dir}: MODEL_APPROVAL`);
});
