/** What a model does on an ordinary day, and the few everyday commands that would lose something. */
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { patternsOf } from "../../../src/engine/rule/tool-rule.ts";
import { scratch } from "../../support/repository.ts";
import { checkout, misjudged, reading, root, ruled, shell, writing } from "./verdicts.ts";

const sandboxed = (command) => ({ kind: "shell", command, sandboxed: true });
const allowing = (lists) => ({ allowed: { commands: [], tools: [], hosts: [], ...lists } });
const CODER = { ...allowing({}), root: checkout, writes: [checkout], mayCommit: true };

describe("with no sandbox", () => {
  it("commands that read, and the build's own phases, need no permission", () => {
    const allow = [
      "rg -n greet src",
      "find . -name '*.ts' | sort | uniq -c",
      "sed -n '1,40p' pom",
      "awk '{print $1}' pom",
      "jq .scripts pom",
      "diff pom src/A",
      "tree -L 2",
      "which node && node --version",
      "mkdir -p test/new",
      "wc -l src/* | tail -n 1",
      "git log --oneline | head",
      "uv run pytest -q",
      "npm run lint 2>&1 | tail -n 20",
      "./mvnw -B -pl app -am clean verify -Dtest=A",
      "./gradlew :app:test --tests a.B --offline",
      "mvn dependency:tree",
    ];
    const ask = [
      "mvn flyway:clean",
      "mvn liquibase:dropAll",
      "mvn compile jib:build",
      "mvn -pl app spring-boot:run",
      "./gradlew flywayClean",
      "gradle test jib",
      "find . -delete",
      "sed -n 'w out' pom",
      "awk 'BEGIN{system(\"a\")}'",
      "sort -o test/A pom",
      "rg --pre a b",
      "npm install a",
    ];
    expect(misjudged({ allow, ask }, shell, allowing({}))).toEqual([]);
  });

  it("an approved script, and what the user's lists hold, need none either", () => {
    const lists = allowing({ commands: [...patternsOf("npm ci && just check"), "make ship", "docker * ps"] });
    const allow = ["npm ci && just check", "just check --all | tail", "make ship", "docker compose ps"];
    const ask = ["just checkout", "make ship it", "just check; curl a"];
    expect(misjudged({ allow, ask }, shell, lists)).toEqual([]);
    expect(ruled(shell("git push"), allowing({ commands: ["*"] })).kind).toBe("deny");
  });
});

describe.each([shell, sandboxed])("in a sandbox or not (%#)", (callOf) => {
  it("a word that only looks like a secret, and git's commands that read, are allowed", () => {
    const allow = [
      "cat src/secrets/vault.py secrets/__init__.py src/a/secrets/notes.txt",
      "cat .env.sample test/fixtures/key.pem",
      "grep -r --exclude=.env a .",
      "grep -n .env pom",
      "rg -g '!.env' a",
      "cd conf && jq '.env' a.json",
      "ls -la conf/.env",
      "git check-ignore conf/.env",
      "git config user.name",
      "git config --get-regexp a",
      "git config --global --list",
      "git remote get-url origin",
      "git branch --contains HEAD",
      "git tag -l 'v*'",
      "git symbolic-ref --short HEAD",
      "git submodule status",
      "git clean -nd",
      "grep -rn gatewright approve",
    ];
    expect(misjudged({ allow }, callOf, allowing({}))).toEqual([]);
  });

  it("nothing may destroy what git does not hold", () => {
    const more = { ...CODER, irreplaceable: [join(checkout, "data"), join(checkout, "app/local.db")] };
    const inCheckout = (command) => callOf(`cd ${checkout}; ${command}`);
    const deny = [
      "git clean -fdx",
      "git clean -f",
      "cd $a && git clean -fdX",
      "git stash --all",
      "git stash drop",
      "git stash clear",
      "rm -rf data",
      "rm data/a.csv",
      "rm -r app",
      "rm -rf *",
      "rm app/*.db",
      "rm -rf .",
      "rm -rf .git",
      "git config user.name A",
      "git config --global a.b c",
    ];
    expect(misjudged({ deny }, inCheckout, more)).toEqual([]);
    expect(ruled(inCheckout("rm -rf node_modules app/old.js"), more).kind).toBe(callOf === shell ? "ask" : "allow");
  });
});

it("tracked source, samples, fixtures and a page named like the workflow's file are ordinary files", () => {
  const allow = [
    "src/secrets/vault.py",
    "secrets/store.go",
    ".env.sample",
    "test/key.pem",
    "docs/loop.md",
    "docs/LOOP.md",
  ];
  const deny = ["secrets/token.txt", ".env.production", "tls/key.pem"];
  for (const callOf of [reading, writing]) expect(misjudged({ allow, deny }, callOf, { writes: [root] })).toEqual([]);
});

it("a reviewer may experiment in a temporary folder, and remove what its tests left", () => {
  const steps = "echo a > a.js && git init -q && git add . && git commit -m a && git switch -c b && git config a.b c";
  const allow = [
    `cd "$(mktemp -d)" && ${steps}`,
    `d=$(mktemp -d); cp -r src "$d"; cd "$d"; ${steps}`,
    `cd ${scratch()} && ${steps} && touch .env && git clean -fd`,
    "rm -rf coverage src/__pycache__",
  ];
  expect(misjudged({ allow }, sandboxed)).toEqual([]);
});

it.each(["git clean -fdx", "git switch a", "git commit", "git config a.b c", "touch src/A", "echo 'a"])(
  "the denial of %s names a safe alternative",
  (command) => {
    expect(ruled(sandboxed(command))).toMatchObject({
      kind: "deny",
      advice: expect.not.stringContaining("Do not look"),
    });
  },
);

it("a tool or a host is asked about until it is allowed whole", () => {
  const lookup = { kind: "other", tool: "mcp__docs__lookup", input: "{}" };
  const fetch = { kind: "other", tool: "WebFetch", input: "{}", host: "docs.example.test" };
  const calls = [lookup, fetch, sandboxed("curl -s https://docs.example.test/a http://localhost:3000")];
  expect(calls.map((call) => ruled(call).missing)).toMatchObject([
    { tools: ["mcp__docs__lookup"] },
    { hosts: ["docs.example.test"] },
    { hosts: ["docs.example.test"] },
  ]);
  const lists = allowing({ tools: ["mcp__docs__*"], hosts: ["*.example.test"] });
  expect(calls.map((call) => ruled(call, lists).kind)).toEqual(["allow", "allow", "allow"]);
});
