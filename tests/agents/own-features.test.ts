/** What only one of the programs has. */
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { read, repository, scratch, until, write } from "../support/repository.ts";
import { steps } from "../support/scripted-model.ts";
import { requireSandbox } from "../support/tools.ts";
import { directTurn, useModel } from "./direct-turn.ts";

const refuse = () => ({ allowed: false, reason: "Not that." });

describe.runIf(requireSandbox())("Claude Code", () => {
  test("brings a subagent's calls to the judge, even with hooks off in the settings", async () => {
    const cwd = repository({ ".claude/settings.json": '{ "disableAllHooks": true }' });
    const delegate = { tool: "Agent", input: { description: "Help", prompt: "Help out." } };
    const model = await useModel((request) =>
      steps(request, [request.prompt.includes("Help out.") ? { shell: "touch made" } : delegate]),
    );
    const { calls, usage } = await directTurn("claude", cwd, { judge: refuse });
    expect(calls).toMatchObject([{ kind: "shell", command: "touch made" }]);
    expect(existsSync(join(cwd, "made"))).toBe(false);
    expect(usage.output).toBe(model.requests.length * 10);
    expect(model.requests[0].raw.tools.map(({ name }) => name)).not.toContain("AskUserQuestion");
  });

  test("keeps the deny and ask rules of the project's settings", async () => {
    const permissions = { deny: ["Bash(touch denied)"], ask: ["Bash(touch asked)"] };
    const cwd = repository({ ".claude/settings.json": JSON.stringify({ permissions }) });
    const names = ["denied", "asked", "free"];
    const touches = names.map((name) => ({ shell: `touch ${name}` }));
    await useModel((request) => steps(request, touches));
    await directTurn("claude", cwd);
    expect(names.filter((name) => existsSync(join(cwd, name)))).toEqual(["free"]);
  });

  test("stops itself at the dollars that are left", async () => {
    const model = await useModel(() => ({ shell: "true", usage: { output: 100_000 } }));
    const { ending, usage } = await directTurn("claude", repository(), { dollarsLeft: 0.5 });
    expect(ending).toEqual({ kind: "over-budget" });
    expect(usage.dollars).toBeGreaterThan(0.5);
    expect(model.requests).toHaveLength(1);
  });

  test("passes a model's name as a value, even when it looks like a flag", async () => {
    const model = await useModel(() => ({ say: "Hello." }));
    await directTurn("claude", repository(), { model: "--version" });
    expect(model.requests[0].model).toBe("--version");
  });
});

describe.runIf(requireSandbox())("Codex", () => {
  test("brings calls to the judge from a model with plain tools too, whatever the user's sandbox mode", async () => {
    const cwd = repository();
    const outside = join(scratch(), "outside");
    const calls = [{ shell: "touch refused" }, { write: "refused", content: "x" }, { shell: `touch made ${outside}` }];
    await useModel((request) => steps(request, calls));
    const config = join(process.env.HOME, ".codex/config.toml");
    write("/", { [config]: `sandbox_mode = "danger-full-access"\n${read(config)}` });
    const judge = (call) => ((call.command ?? call.path).includes("refused") ? refuse() : { allowed: true });
    await directTurn("codex", cwd, { model: "gpt-5.5", judge });
    expect([join(cwd, "refused"), join(cwd, "made"), outside].filter(existsSync)).toEqual([join(cwd, "made")]);
  });

  test("brings a subagent's calls to the judge, and none of the tools that stay in the conversation", async () => {
    const cwd = repository();
    const parent = [
      { tool: "clock.sleep", input: { duration_ms: 1 } },
      { tool: "functions.request_user_input_async", input: { questions: [{ title: "May I?" }] } },
      { tool: "collaboration.spawn_agent", input: { task_name: "helper", message: "Help.", fork_turns: "none" } },
      { tool: "collaboration.wait_agent", input: {} },
    ];
    const model = await useModel((request) =>
      steps(request, request.prompt === "Go." ? parent : [{ shell: "touch made" }]),
    );
    const { calls, usage } = await directTurn("codex", cwd, { judge: refuse });
    expect(calls).toMatchObject([{ kind: "shell", command: "touch made" }]);
    expect(existsSync(join(cwd, "made"))).toBe(false);
    expect(model.requests.at(-1).results[1]).toContain("Nobody can answer");
    expect(usage.output).toBe(model.requests.length * 10);
  });

  test.runIf(process.platform === "linux")("marks its bubblewrap on the command line, for the supervisor", async () => {
    const [cwd, stop] = [repository(), new AbortController()];
    await useModel(() => ({ shell: "touch started; sleep 600" }));
    const running = directTurn("codex", cwd, { signal: stop.signal });
    await until(() => existsSync(join(cwd, "started")));
    const lines = execFileSync("ps", ["-ww", "-A", "-o", "args="], { encoding: "utf8" }).split("\n");
    stop.abort();
    await running;
    expect(lines.find((line) => line.startsWith("bwrap") && line.includes(cwd))).toMatch(
      /GATEWRIGHT_SUPERVISOR=[0-9a-f-]{36}/,
    );
  });

  test("denies a call when the hook breaks", async () => {
    const [cwd, scratchDir] = [repository(), scratch()];
    const model = await useModel((request) => {
      rmSync(join(scratchDir, "hook.cjs"), { force: true });
      return steps(request, [{ shell: "touch made" }]);
    });
    await directTurn("codex", cwd, { scratchDir });
    expect(model.requests.at(-1).results[0]).toContain("could not judge");
    expect(existsSync(join(cwd, "made"))).toBe(false);
  });
});

test.each(["claude", "codex"])("%s treats an overloaded provider as a rate limit", async (agent) => {
  const model = await useModel(() => ({ status: 529 }));
  expect((await directTurn(agent, repository())).ending.kind).toBe("rate-limited");
  expect(model.requests.length).toBeLessThan(20);
});
