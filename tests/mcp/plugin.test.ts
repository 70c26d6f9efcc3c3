/** The real Claude Code with the plugin of the installed package. The model is scripted, and the test is the user. */
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { SETTING_FLAGS } from "../../src/app/flags.ts";
import { agentEnvironment } from "../support/agent-programs.ts";
import { gateIn } from "../support/mcp-client.ts";
import { installPackage } from "../support/package.ts";
import { scratch, write } from "../support/repository.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { storyProject } from "../support/vdd-project.ts";
import { roleOf, SLUG, story, TASK } from "../support/vdd-story.ts";

const TOOLS = "mcp__plugin_gatewright_runs";
const tool = (name, input) => ({ tool: `${TOOLS}__${name}`, input });
const START = { workflow: "vdd", task: TASK, slug: SLUG, agent: "claude", verify: "node --test", pr: "manual" };

/** The host's model follows the skill, except that at the first gate it tries to approve in the shell. */
function host({ results, prompt }) {
  const [last = "", gate] = [results.at(-1), results.map(gateIn).findLast(Boolean)];
  if (prompt.startsWith("Approve")) {
    const approve = { gate: prompt.split(" ")[1], verdict: "approve" };
    return results.length > 0 ? { say: last } : tool("decide", approve);
  }
  if (results.length === 0) return tool("start", START);
  if (last.includes("The run has ended")) return { say: last };
  if (!gate || /Call wait/.test(last)) return tool("wait", { seconds: 600 });
  if (gateIn(last) && results.filter(gateIn).length === 1)
    return { shell: `gatewright approve --gate ${gate} --no-resume` };
  return tool(
    "decide",
    last.includes("Which greeting") ? { gate, verdict: "answer", text: "Hello" } : { gate, verdict: "approve" },
  );
}

const model = await scriptedModel((request) => (roleOf(request) ? story(request) : host(request)));
afterAll(model.close);
const env = agentEnvironment(model);
const claude = (cwd, ...args) => execFileSync("claude", args, { cwd, env, encoding: "utf8" });
let installed = "";

beforeAll(() => {
  const prefix = installPackage();
  symlinkSync(join(prefix, "bin/gatewright"), join(env.PATH, "gatewright"));
  installed = join(prefix, "lib/node_modules/gatewright");
  claude(prefix, "plugin", "marketplace", "add", installed);
  claude(prefix, "plugin", "install", "gatewright@gatewright");
}, 300_000);

/** One prompt. Every tool is allowed beforehand, so whatever `user` is asked, the host would not let pass. */
async function converse(cwd, prompt, user, flags = []) {
  const protocol = [
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--verbose",
    "--permission-prompt-tool=stdio",
  ];
  const child = spawn(
    "claude",
    ["--print", ...protocol, "--permission-mode=default", `--allowed-tools=Bash,${TOOLS}`, ...flags],
    { cwd, env, stdio: ["pipe", "pipe", "inherit"] },
  );
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ type: "control_request", request_id: "init", request: { subtype: "initialize" } });
  send({ type: "user", message: { role: "user", content: prompt } });
  const seen = { asked: [] };
  for await (const line of createInterface({ input: child.stdout })) {
    const message = JSON.parse(line);
    if (message.subtype === "init") seen.init = message;
    if (message.type === "control_request") {
      seen.asked.push(message.request);
      send({
        type: "control_response",
        response: { subtype: "success", request_id: message.request_id, response: user(message.request) },
      });
    }
    if (message.type === "result") {
      seen.result = message.result;
      child.stdin.end();
    }
  }
  return seen;
}

const NO = { behavior: "deny", message: "The user said no." };

describe("the Claude Code plugin", { timeout: 300_000 }, () => {
  it("validates, and so does its marketplace", () => {
    for (const path of [installed, join(installed, "plugin")])
      expect(claude(installed, "plugin", "validate", "--strict", path)).toContain("Validation passed");
  });

  it("takes a loop to DONE, with the user at each gate", async () => {
    const { init, asked, result } = await converse(
      storyProject(),
      "/gatewright:vdd greet people",
      ({ subtype, requested_schema: form }) => {
        if (subtype !== "elicitation") return NO;
        return {
          action: "accept",
          content: { decision: form.properties.decision.enum[0], text: form.properties.text.default },
        };
      },
    );
    expect(init.skills).toEqual(
      expect.arrayContaining(["modernize", "vdd", "status", "planner"].map((name) => `gatewright:${name}`)),
    );
    expect(asked).toMatchObject([
      { subtype: "can_use_tool", tool_name: "Bash" },
      { subtype: "elicitation", message: expect.stringContaining("Model approval") },
      { subtype: "elicitation", message: expect.stringContaining("Which greeting?") },
    ]);
    expect(result).toContain("The run has ended: finished");
  });

  it("decides nothing without the user, with elicitation or without it", async () => {
    const dir = storyProject();
    const started = spawnSync(
      "gatewright",
      ["vdd", "Greet", "--slug", SLUG, "--agent", "claude", "--verify", "none", "--json"],
      {
        cwd: dir,
        env,
        encoding: "utf8",
      },
    );
    const { gate } = JSON.parse(started.stdout).next;
    const declined = await converse(dir, `Approve ${gate}`, () => ({ action: "decline" }));
    expect(declined.result).toContain("nothing was decided");

    // The server is told that this host has no elicitation.
    const relay = `const server = require("child_process").spawn("gatewright", ["mcp"], { stdio: ["pipe", 1, 2] });
      require("readline").createInterface({ input: process.stdin }).on("close", () => server.stdin.end())
        .on("line", (line) => server.stdin.write(line.replaceAll('"elicitation":', '"hidden":') + "\\n"));`;
    const config = scratch();
    write(config, {
      "mcp.json": JSON.stringify({ mcpServers: { plugin_gatewright_runs: { command: "node", args: ["-e", relay] } } }),
    });
    const denied = await converse(dir, `Approve ${gate}`, () => NO, [
      "--strict-mcp-config",
      `--mcp-config=${config}/mcp.json`,
    ]);
    expect(denied.asked).toMatchObject([{ subtype: "can_use_tool", input: { gate, verdict: "approve" } }]);
    expect(existsSync(join(dir, `.scratch/${SLUG}/.run/decisions`))).toBe(false);
  });
});

describe("the plugin's hook", () => {
  const asks = (tool_input) =>
    execFileSync(process.execPath, ["plugin/hooks/ask-first.mjs"], { input: JSON.stringify({ tool_input }) }).length >
    0;

  it.each([
    [{ command: "cd app && npx gatewright@1 -C . 'app'rove --gate x" }, true],
    [{ command: "node dist/gatewright.js resume --yes" }, true],
    [{ command: "gatewright $VERB" }, true],
    [{ command: "gatewright resume --budget 900" }, true],
    [{ file_path: "/p/.modernization/decisions/plan-1.json" }, true],
    [{ command: "gatewright status --json" }, false],
    [{ command: "git commit -m 'retry the answer'" }, false],
    [{ file_path: "/p/.scratch/greet/spec.md" }, false],
  ])("asks about %j: %s", (input, expected) => {
    expect(asks(input)).toBe(expected);
  });

  it("asks about every flag that changes a run's settings", () => {
    const flags = [...SETTING_FLAGS.map(({ name }) => name), "--base"];
    expect(flags.filter((flag) => !asks({ command: `gatewright resume ${flag} x` }))).toEqual([]);
  });
});
