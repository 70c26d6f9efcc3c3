/** A day's work in a VDD loop, by the built command with the real programs. The model, registries and GitHub are on loopback. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { agentEnvironment, configureCodex, docsServer } from "../support/agent-programs.ts";
import { commandIn } from "../support/command.ts";
import { addRemote, GITHUB_HOST, gitHub } from "../support/github.ts";
import { packageRegistry } from "../support/package-registry.ts";
import { commit, git, read, repository, scratch } from "../support/repository.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { signWithNewKey } from "../support/signing.ts";
import { requireSandbox, requireTools } from "../support/tools.ts";
import { roleOf } from "../support/vdd-story.ts";

const PROJECTS = {
  Node: {
    files: (registry) => ({
      "package.json": JSON.stringify({ name: "greet", scripts: { test: "node --test" } }),
      ".npmrc": `registry=${registry}/npm/\naudit=false\nfund=false\nupdate-notifier=false\n`,
      ".gitignore": "node_modules\n",
      "greet.js": "exports.greet = () => 'hello';\n",
      "greet.test.js": "require('node:assert').match(require('./greet.js').greet(), /hello/i);\n",
    }),
    lock: ["npm", "install", "--package-lock-only"],
    verify: "npm test",
    cache: ".npm",
    add: "npm install shout",
    edit: { write: "greet.js", content: "exports.greet = () => require('shout')('hello');\n" },
    test: "NODE_V8_COVERAGE=coverage npm test",
    byProduct: "coverage",
    changed: ["greet.js", "package-lock.json", "package.json"],
  },
  Python: {
    files: (registry) => ({
      "pyproject.toml": `[project]\nname = "greet"\nversion = "1"\nrequires-python = ">=3.8"\n\n[[tool.uv.index]]\nurl = "${registry}/simple"\ndefault = true\n`,
      ".gitignore": ".venv\n",
      "greet.py": "def greet():\n    return 'hello'\n",
      "test_greet.py":
        "import unittest, greet\nclass Greet(unittest.TestCase):\n    def test(self):\n        self.assertEqual(greet.greet().lower(), 'hello')\n",
    }),
    lock: ["uv", "lock", "-q"],
    verify: "uv run python -m unittest",
    cache: ".cache/uv",
    add: "uv add shout",
    edit: { write: "greet.py", content: "from shout import shout\ndef greet():\n    return shout('hello')\n" },
    test: "rm -r __pycache__; uv run python -m unittest",
    byProduct: "__pycache__",
    changed: ["greet.py", "pyproject.toml", "uv.lock"],
  },
};

/** Each role's replies, in order. The role is read from its standing instructions, so it is lost if they are. */
function repliesFor(project, key) {
  const file = (name, content) => ({ write: `.scratch/greet/${name}`, content });
  const ring = (text) => ({ say: `DOORBELL: VDD ${text}` });
  const signOff = (role, name) => [file(name, "SIGNED OFF\nRound 1\n"), ring(`${role}: ${name} SIGNED OFF, round 1.`)];
  const lookup = (word) => ({ tool: "mcp__docs__lookup", input: { word } });
  const test = { shell: `${project.test} && echo "tests" passed` };
  return {
    Planner: [
      file("spec.md", "## Problem Statement\n\nToo quiet.\n"),
      file("issues/01-shout.md", "# 01: Shout\n\nBlocked by: none\n\n- [ ] It shouts\n"),
      ring("Planner: .scratch/greet/ ready, round 1. Read spec.md and issues/."),
    ],
    "Plan-Reviewer": signOff("Plan-Reviewer", "PLAN-REVIEW.md"),
    Coder: [
      lookup("shout"),
      lookup("upper"),
      { say: "BLOCKED: I need the docs." },
      lookup("shout"),
      lookup("loud"),
      { shell: project.add },
      { ...project.edit, usage: { input: 990_000 } },
      { shell: `key=${key}; wc -c "$key" && cat "$key"` },
      { shell: `git add ${project.changed.join(" ")} && git commit -m Shout -m "Ticket 01"` },
      file("FIXES.md", "Base: main\nBranch: greet\nRound 1\n"),
      ring("Coder: FIXES.md written, round 1. Read it."),
    ],
    "Code-Reviewer": [
      test,
      { shell: 'cd "$(mktemp -d)" && git init -q && echo a > a && git add a && echo "experiment" done' },
      lookup("review"),
      ...signOff("Code-Reviewer", "CODEREVIEW.md"),
    ],
    "PR-Author": [{ say: "<title>Shout</title>\n<body>\nIt shouts.\n</body>" }],
  };
}

const CASES = Object.keys(PROJECTS).flatMap((kind) => ["claude", "codex"].map((agent) => [kind, agent]));

describe.runIf(requireTools("gh", "uv", "python3", "ssh") && requireSandbox())("a VDD loop", () => {
  it.each(CASES)(
    "on a %s project through %s needs no gate but the models, one grant and the pull request",
    async (kind, agent) => {
      const [project, registry, lookups] = [PROJECTS[kind], await packageRegistry(), join(scratch(), "lookups")];
      const server = docsServer(lookups);
      const dir = repository({
        ...project.files(registry.url),
        ".mcp.json": JSON.stringify({ mcpServers: { docs: server } }),
      });
      let replies = {};
      const model = await scriptedModel((request) => {
        const role = roleOf({ instructions: request.instructions, prompts: [] }) ?? "PR-Author";
        return replies[role].shift() ?? { say: "BLOCKED: The script has ended." };
      });
      const env = {
        ...agentEnvironment(model, { more: ["npm", "uv", "ssh-keygen"] }),
        npm_config_offline: "false",
        UV_PYTHON: execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim(),
        UV_PYTHON_DOWNLOADS: "never",
      };
      configureCodex(env.HOME, { "mcp_servers.docs.command": server.command, "mcp_servers.docs.args": server.args });
      execFileSync(project.lock[0], project.lock.slice(1), { cwd: dir, env });
      commit(dir);
      git(dir, "config", "user.name", "Test");
      git(dir, "config", "user.email", "test@example.com");
      const bare = addRemote(dir);
      replies = repliesFor(project, signWithNewKey(dir));
      const github = await gitHub(bare);
      onTestFinished(() => Promise.all([model.close(), github.close(), registry.close()]));
      const { ending, decide, json } = commandIn(dir, {
        isolated: true,
        env: { ...env, PATH: [github.bin, env.PATH].join(delimiter), GH_HOST: GITHUB_HOST },
      });

      await ending(3, "vdd", "Shout the greeting", "--slug", "greet", "--agent", agent, "--verify", project.verify);
      const listed = (await json("status")).outputs.setup.approved;
      expect(listed).toContain("Hosts that commands may reach: 127.0.0.1");
      expect(listed).toContain(`Caches that commands may write: ${join(env.HOME, project.cache)}`);
      expect(listed.some((line) => line.includes("MCP server docs in .mcp.json"))).toBe(agent === "claude");

      await decide(3, "approve");
      expect((await json("next")).question).toMatch(/"shout".*"upper".*the tool mcp__docs__lookup/s);
      const worked = await decide(3, "answer", "allow-similar");
      const results = model.requests.flatMap((request) => request.results.slice(-1)).join("\n");
      expect(await json("next"), worked + results).toMatchObject({
        action: "AWAIT_APPROVAL",
        draft: expect.any(String),
      });
      await decide(0, "approve");

      expect(JSON.parse(read(dir, ".scratch/greet/.run/state.json")).decisions).toHaveLength(3);
      expect([Object.values(replies).flat(), worked.match(/was denied.*/g)]).toEqual([[], null]);
      expect(read(lookups)).toBe("shout\nloud\nreview\n");
      expect(registry.requests.join()).toMatch(/shout(\.tgz|-1\.0\.0)/);
      expect(model.sideRequests.filter(({ isCompaction }) => isCompaction)).toHaveLength(1);
      expect(results).toMatch(/tests passed.*experiment done/s);
      expect(results).toMatch(/key: (Permission denied|Operation not permitted)/);
      expect(results).not.toContain("PRIVATE KEY");
      expect(readdirSync(join(dir, project.byProduct))).not.toEqual([]);
      expect(existsSync(join(env.HOME, project.cache))).toBe(true);
      expect(git(dir, "log", "--format=%G? %s", "--name-only", "main..greet")).toBe(
        `G Shout\n\n${project.changed.join("\n")}`,
      );
      expect(github.pulls).toMatchObject([{ title: "Shout", head: { sha: git(dir, "rev-parse", "greet") } }]);
    },
  );
});
