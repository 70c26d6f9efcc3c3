/** What the engine counts on from every adapter, with the real programs. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentNamed } from "../../src/agents/programs.ts";
import { listProcesses } from "../../src/system/process-table.ts";
import { AGENTS } from "../support/agent-programs.ts";
import { read, repository, scratch, until } from "../support/repository.ts";
import { steps, USAGE } from "../support/scripted-model.ts";
import { requireSandbox } from "../support/tools.ts";
import { directTurn, limitedUntil, useModel } from "./direct-turn.ts";

const MODELS = { claude: "claude-sonnet-5-6", codex: "gpt-5.5", "acp:opencode acp": "scripted/second" };

function times(count) {
  return { input: count * USAGE.input, cached: count * USAGE.cached, output: count * USAGE.output };
}

describe.runIf(requireSandbox()).each(AGENTS)("%s", { timeout: 120_000 }, (agent) => {
  test("works through the judge, reports as it goes, and resumes in a new process", async () => {
    const cwd = repository({
      "old.txt": "old\n",
      ".env": "hunter2",
      "CLAUDE.md": "Be terse!",
      "AGENTS.md": "Be terse!",
    });
    const work = [
      { say: "Looking.", shell: "env" },
      { read: "old.txt" },
      { write: "old.txt", content: "new\n" },
      { write: "refused.txt", content: "no\n" },
      { shell: "touch refused-too.txt" },
      { say: "All done." },
    ];
    const model = await useModel((request) =>
      steps(request, request.prompts.length === 1 ? work : [{ say: "Again." }]),
    );
    const codexConfig = read(process.env.HOME, ".codex/config.toml");
    const prompt = '/clear --help `id` $(id) "quoted" @.env é\u2028\nsecond line';
    const judge = (call) => ({ allowed: !(call.command ?? call.path).includes("refused"), reason: "Not that." });

    const first = await directTurn(agent, cwd, { prompt: `Go ${prompt}`, instructions: "You are the Tester.", judge });
    expect(model.requests[0].instructions).toContain("You are the Tester.");
    expect(first.ending).toEqual({ kind: "finished", text: "All done." });
    expect(model.requests[0].prompt).toBe(`Go ${prompt}`);
    expect(JSON.stringify(model.requests[0].raw)).toContain("Be terse!");
    expect(JSON.stringify(model.requests[0].raw)).not.toContain("hunter2");
    const [environment, content] = model.requests.at(-1).results;
    expect(environment).toMatch(/^GATEWRIGHT_TURN=a-turn$/m);
    expect(environment).toMatch(/^GATEWRIGHT_SUPERVISOR=./m);
    expect(environment).toMatch(/^GIT_CONFIG_PARAMETERS=.*'from.engine=yes'/m);
    expect(environment).not.toContain("dummy-key");
    expect(content).toContain("old");
    expect(read(cwd, "old.txt")).toBe("new\n");
    expect(readdirSync(cwd).sort()).toEqual([".env", ".git", "AGENTS.md", "CLAUDE.md", "old.txt"]);
    expect(first.calls).toContainEqual({ kind: "shell", command: "env", cwd, sandboxed: !agent.startsWith("acp:") });
    expect(first.calls).toContainEqual({ kind: "write", path: join(cwd, "old.txt") });
    expect(first.news[0]).toEqual({ type: "conversation", id: first.id });
    expect(first.news).toContainEqual({ type: "activity", kind: "message", text: "Looking." });
    expect(first.news).toContainEqual({ type: "activity", kind: "tool", text: "$ env" });
    expect(first.news).toContainEqual({ type: "usage", usage: expect.objectContaining(times(2)) });
    expect(first.usage).toMatchObject(times(6));
    expect(model.sideRequests).toEqual([]);

    const conversation = { id: first.id, usage: first.usage };
    const second = await directTurn(agent, cwd, { prompt, conversation, model: MODELS[agent], thinking: "low" });
    expect(second.ending).toEqual({ kind: "finished", text: "Again." });
    expect(second.id).toBe(first.id);
    expect(model.requests.at(-1)).toMatchObject({
      prompts: [`Go ${prompt}`, expect.stringContaining(prompt)],
      model: MODELS[agent].replace("scripted/", ""),
      thinking: "low",
    });
    expect(second.usage).toMatchObject(times(1));
    if (agent === "claude") expect(second.usage.dollars).toBeLessThan(first.usage.dollars / 5);
    else expect(second.usage.dollars).toBeUndefined();
    expect(read(process.env.HOME, ".codex/config.toml")).toBe(codexConfig);
  });

  test("stops a running command when cancelled, and leaves nothing in the folder", async () => {
    const cwd = repository();
    await useModel((request) => steps(request, [{ shell: "touch started; sleep 600" }]));
    const stop = new AbortController();
    const running = directTurn(agent, cwd, { signal: stop.signal });
    await until(() => existsSync(join(cwd, "started")), "the command", 90);
    stop.abort();
    expect((await running).ending).toEqual({ kind: "cancelled" });
    expect(readdirSync(cwd).sort()).toEqual([".git", "README.md", "started"]);
  });

  test("calls it a crash when the program is killed, and leaves nothing in the folder", async () => {
    const cwd = repository();
    await useModel((request) => steps(request, [{ shell: "touch started; sleep 600" }]));
    const running = directTurn(agent, cwd);
    await until(() => existsSync(join(cwd, "started")), "the command", 90);
    const processes = await listProcesses();
    const isParent = ({ pid }) => processes.some(({ parent }) => parent === pid);
    process.kill(processes.find((each) => each.parent === process.pid && isParent(each)).pid, "SIGKILL");
    const { ending } = await running;
    expect(ending).toMatchObject({ kind: "failed", cause: "crash", message: expect.stringContaining("retry") });
    expect(readdirSync(cwd).sort()).toEqual([".git", "README.md", "started"]);
    expect(existsSync(join(cwd, ".git/config.lock"))).toBe(false);
  });

  test("gives up soon on a refused login", async () => {
    const model = await useModel(() => ({ status: 401 }));
    const { ending } = await directTurn(agent, repository());
    expect(ending).toMatchObject({ kind: "failed", cause: "auth", message: expect.stringContaining("Log in") });
    expect(model.requests.length).toBeLessThanOrEqual(3);
  });

  test("hands a rate limit to the engine, with its end", async () => {
    let end = 0;
    const model = await useModel(({ api }) => {
      end = Date.now() + 30_000;
      return limitedUntil(end, api);
    });
    const { ending } = await directTurn(agent, repository());
    expect(ending.kind).toBe("rate-limited");
    expect(ending.until).toBeGreaterThanOrEqual(end);
    // Claude Code adds a random share to the wait.
    expect(ending.until).toBeLessThan(end + 30_000);
    expect(model.requests).toHaveLength(1);
  });

  test("recognizes a lost conversation, and asks the model nothing", async () => {
    const model = await useModel(() => ({ say: "Hello." }));
    const conversation = { id: "01a2ae0f-308f-7af3-a46f-8b7924ecea55", usage: times(1) };
    const { ending } = await directTurn(agent, repository(), { conversation });
    expect(ending).toMatchObject({ kind: "failed", cause: "lost-conversation" });
    expect(model.requests).toEqual([]);
  });

  test("is inspected without a model request", async () => {
    const model = await useModel(() => ({ say: "Hello." }));
    const { version, gaps } = await agentNamed(agent).inspect();
    expect(version).toMatch(/^\d+\.\d+\.\d+$/);
    expect(gaps.some((gap) => gap.includes("no OS sandbox"))).toBe(agent.startsWith("acp:"));
    expect([...model.requests, ...model.sideRequests]).toEqual([]);
  });

  test("says how to get a program that is missing", async () => {
    await useModel(() => ({ say: "Hello." }), { without: ["claude", "codex", "opencode"] });
    const { installed, advice } = await agentNamed(agent).inspect();
    expect(installed).toBe(false);
    const { ending } = await directTurn(agent, scratch());
    expect(ending).toMatchObject({
      kind: "failed",
      cause: "missing-program",
      message: expect.stringContaining(advice),
    });
  });
});
