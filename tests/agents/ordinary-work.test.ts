/** What everyday work needs from Claude Code and Codex, and what each keeps of the user's own configuration. */
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { projectCommands } from "../../src/agents/claude/project-commands.ts";
import { checkPrograms, diagnosePrograms } from "../../src/agents/diagnose.ts";
import { configureCodex, docsServer } from "../support/agent-programs.ts";
import { read, repository, scratch, write } from "../support/repository.ts";
import { steps } from "../support/scripted-model.ts";
import { requireSandbox } from "../support/tools.ts";
import { directTurn, useModel } from "./direct-turn.ts";

/** Asks for a URL as a package manager does: through the proxy, unless NO_PROXY lists the host. */
const GET = `
const http = require("node:http");
const url = new URL(process.argv[2]);
const { hostname, port, username, password } = new URL(process.env.HTTP_PROXY);
const headers = { "proxy-authorization": "Basic " + btoa(username + ":" + password), host: url.host };
const isDirect = (process.env.NO_PROXY ?? "").split(",").includes(url.hostname);
const target = isDirect ? { hostname: url.hostname, port: url.port } : { hostname, port, headers, path: url.href };
http.get({ ...target, agent: new http.Agent() }, (r) => console.log("status", r.resume().statusCode)).on("error", () => console.log("none"));`;

const allowedBy = ({ news }) => news.find(({ type }) => type === "allowed")?.allowed;

/** Replaces a program on the tests' PATH with a Node script. */
function replaceProgram(name, script) {
  rmSync(join(process.env.PATH, name));
  writeFileSync(join(process.env.PATH, name), `#!${process.execPath}\n${script}`, { mode: 0o755 });
}

describe.runIf(requireSandbox()).each(["claude", "codex"])("%s", { timeout: 120_000 }, (agent) => {
  test("lets commands reach an approved host and write a cache, tells the model so, and hides cloud credentials", async () => {
    const server = createServer((_, response) => response.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const [cwd, cache] = [repository({ "get.cjs": GET }), scratch()];
    const commands = [`node get.cjs http://127.0.0.1:${server.address().port}/`, `touch ${cache}/entry; env`];
    const model = await useModel((request) =>
      steps(
        request,
        commands.map((shell) => ({ shell })),
      ),
    );
    Object.assign(process.env, { AWS_SECRET_ACCESS_KEY: "made-up", GH_TOKEN: "made-up", AWS_REGION: "north" });
    await directTurn(agent, cwd, { sandbox: { writable: [cwd, cache], hosts: ["127.0.0.1"] } });
    const { results, instructions } = model.requests.at(-1);
    expect(results[0]).toContain("status 200");
    expect(existsSync(join(cache, "entry"))).toBe(true);
    expect(results[1]).toContain("AWS_REGION=north");
    expect(results[1]).not.toContain("made-up");
    expect(instructions).toContain(`can write only \`${cwd}\`, \`${cache}\``);
    expect(instructions).toContain("only these hosts: `127.0.0.1`");
  });

  test("keeps the role's instructions through a compaction, also in a resumed conversation", async () => {
    const cwd = repository();
    const replies = [{ say: "Ready." }, { shell: "true" }, { shell: "true", usage: { input: 990_000 } }];
    const model = await useModel(() => replies.shift() ?? { say: "Done." });
    const instructions = "You are the Tester.";
    const { id, usage } = await directTurn(agent, cwd, { instructions });
    const { ending } = await directTurn(agent, cwd, { instructions, conversation: { id, usage } });
    expect(ending).toEqual({ kind: "finished", text: "Done." });
    expect(model.sideRequests.filter(({ isCompaction }) => isCompaction)).toHaveLength(1);
    expect(JSON.stringify(model.requests.at(-1).raw)).toContain("A summary.");
    expect(model.requests.map((request) => request.instructions.split(instructions).length - 1)).toEqual([1, 1, 1, 1]);
  });

  test("is refused when it is too old, and doctor names the version that is needed", async () => {
    await useModel(() => ({ say: "Hello." }));
    replaceProgram(agent, `console.log("${agent === "claude" ? "2.1.99 (Claude Code)" : "codex-cli 0.98.0"}")`);
    const needed = agent === "claude" ? "needs 2.1.358 or newer" : "needs 0.169.0 or newer";
    expect(await diagnosePrograms({ GATEWRIGHT_AGENT: agent })).toEqual([
      { name: agent, status: "problem", detail: expect.stringContaining(needed) },
    ]);
    await expect(checkPrograms([agent])).rejects.toThrow(needed);
  });
});

describe.runIf(requireSandbox())("Claude Code", { timeout: 120_000 }, () => {
  test.each([true, false])(
    "runs the repository's hooks and MCP servers only if it is trusted: %s",
    async (trustsProject) => {
      const [hooked, served] = [join(scratch(), "hooked"), join(scratch(), "served")];
      const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: `touch ${hooked}` }] }] };
      const cwd = repository({
        ".claude/settings.json": JSON.stringify({ hooks }),
        ".mcp.json": JSON.stringify({ mcpServers: { docs: docsServer(served) } }),
      });
      const model = await useModel((request) => steps(request, [{ shell: "true" }]));
      const { calls } = await directTurn("claude", cwd, { trustsProject });
      expect([existsSync(hooked), existsSync(served), calls.length]).toEqual([trustsProject, trustsProject, 1]);
      expect(model.requests[0].instructions.includes("has a `CLAUDE.md`, read it")).toBe(!trustsProject);
      expect(projectCommands(cwd)).toEqual([
        `UserPromptSubmit hook in .claude/settings.json: touch ${hooked}`,
        expect.stringMatching(/^MCP server docs in .mcp.json: .*mcp-server.cjs/),
      ]);
    },
  );

  test("reports the user's allow rules, and which commands their settings take out of the sandbox", async () => {
    await useModel((request) => steps(request, [{ shell: "echo a; uname -a" }, { shell: "echo a" }]));
    const allow = ["Bash(just check:*)", "Bash(make)", "mcp__docs", "mcp__a__b", "WebFetch(domain:a.test)", "Read(/a)"];
    const settings = { permissions: { allow }, sandbox: { excludedCommands: ["uname:*"] } };
    write(process.env.HOME, { ".claude/settings.json": JSON.stringify(settings) });
    const turn = await directTurn("claude", repository());
    expect(allowedBy(turn)).toEqual({
      commands: ["just check *", "make"],
      tools: ["mcp__docs", "mcp__a__b", "mcp__docs__*"],
      hosts: ["a.test"],
    });
    expect(turn.calls.map(({ sandboxed }) => sandboxed)).toEqual([false, true]);
  });

  test.each([
    [{}, "did not confirm Gatewright's hook"],
    [{ hooks_applied: true, hook_on_failure_supported: true, effective: {} }, "sandbox did not take effect"],
  ])("gets no prompt when it answers %j", async (response, problem) => {
    const cwd = repository();
    await useModel(() => ({ say: "Hello." }));
    replaceProgram(
      "claude",
      `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
        const { type, request_id } = JSON.parse(line);
        if (type === "user") require("node:fs").writeFileSync("prompted", "");
        console.log(JSON.stringify({ type: "control_response", response: { request_id, response: ${JSON.stringify(response)} } }));
      });`,
    );
    const { ending } = await directTurn("claude", cwd);
    expect(ending).toMatchObject({ cause: "unprotected", message: expect.stringContaining(problem) });
    expect(existsSync(join(cwd, "prompted"))).toBe(false);
  });
});

describe.runIf(requireSandbox())("Codex", { timeout: 120_000 }, () => {
  test.each([
    [{ exclude: ["MY_*"] }, true],
    [{ "filters.'MY_*'": "exclude" }, true],
    [{ include_only: ["PATH", "AWS_*"] }, false],
    [{ "filters.PATH": "include", "filters.'AWS_*'": "include" }, false],
    [{ inherit: "core" }, false],
  ])("keeps the user's filter on variables, and still marks the turn: %j", async (policy, keepsOthers) => {
    const model = await useModel((request) => steps(request, [{ shell: "env" }]));
    Object.assign(process.env, { MY_PASSWORD: "made-up", AWS_SESSION_TOKEN: "made-up", OTHER: "kept" });
    const settings = Object.entries(policy).map(([key, value]) => [`shell_environment_policy.${key}`, value]);
    configureCodex(process.env.HOME, Object.fromEntries(settings));
    await directTurn("codex", repository());
    const [environment] = model.requests.at(-1).results;
    expect(environment).not.toMatch(/made-up|dummy-key/);
    expect(environment).toMatch(/^GATEWRIGHT_TURN=a-turn$/m);
    expect(environment.includes("OTHER=kept")).toBe(keepsOthers);
  });

  test("keeps the user's instructions, reports their allow rules, and runs an MCP tool that the rule allows", async () => {
    const log = join(scratch(), "log");
    const model = await useModel((request) => steps(request, [{ tool: "mcp__docs__lookup", input: { word: "a" } }]));
    const { command, args } = docsServer(log);
    configureCodex(process.env.HOME, {
      developer_instructions: "Be kind.",
      "mcp_servers.docs.command": command,
      "mcp_servers.docs.args": args,
      "mcp_servers.docs.tools.other.approval_mode": "approve",
    });
    const rule = (word, decision) => `prefix_rule(pattern=["just", "${word}"], decision="${decision}")\n`;
    write(process.env.HOME, { ".codex/rules/default.rules": rule("check", "allow") + rule("ship", "prompt") });
    const turn = await directTurn("codex", repository());
    expect(allowedBy(turn)).toEqual({ commands: ["just check *"], tools: ["mcp__docs__other"], hosts: [] });
    expect(turn.calls).toEqual([{ kind: "other", tool: "mcp__docs__lookup", input: '{"word":"a"}' }]);
    expect([model.requests.at(-1).results[0], read(log)]).toEqual([expect.stringContaining("The entry for a"), "a\n"]);
    expect(model.requests[0].instructions).toContain("Be kind.");
  });
});
