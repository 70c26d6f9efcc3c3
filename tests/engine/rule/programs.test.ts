import { describe, expect, it } from "vitest";
import { misjudged, shell } from "./verdicts.ts";

describe("a command", () => {
  it("is allowed when it builds or tests, and asked about when it may do more", () => {
    const allow = [
      "mvn -Dinstall=no verify",
      "npm run test:unit",
      "npm run lint -- a",
      "npm run build-all",
      "go test ./...",
      "cargo build",
      "make",
      "make all test",
      "python3 -m pytest",
      "python -m unittest a",
      "node --test",
      "tsc",
      "node --test test",
      "sh gradlew build",
      "[ -f pom ]",
      "A=1",
      "pytest LOOP.md",
    ];
    const ask = [
      "mvn -q install",
      "mvn release:prepare",
      "mvn a:exec",
      "npm exec test",
      "npm run test.js",
      "go run test",
      "cargo tester",
      "make deploy",
      "make test deploy",
      "make deploy test",
      "python a -m pytest",
      "node --tests",
      "python -m pytests",
      "node a --test",
      "sh not-mvnw test",
      "sh mvnw.sh test",
      "cats pom",
      "other secrets",
      "a$b",
      "$a.sh",
      "m?n test",
    ];
    expect(misjudged({ allow, ask })).toEqual([]);
  });

  it("may read a run, but never decide its gates", () => {
    const ask = [
      "gatewright status",
      "approve gatewright",
      "my-gatewright approve",
      "gatewright-x approve",
      "a approve",
      "gatewright $a",
      "gatewright log --run my-ui",
      "gatewright log --run ui-1",
    ];
    const deny = [
      "gatewright approve",
      "gatewright vdd ring LINE",
      "gatewright --confirm",
      "gatewright --confirm=ab",
      "npx gatewright@1.2 abort",
      "bin/gatewright.js vdd ring a",
    ];
    expect(misjudged({ ask, deny })).toEqual([]);
  });

  it("may set variables, but none that guards the turn", () => {
    const none = { allowed: { commands: [], tools: [], hosts: [] } };
    const allow = ["MY_GIT_DIR=a true", "export GIT_PAGER=cat", "echo GIT_DIR", "export A=GIT_DIR"];
    const deny = ["export GIT_DIR+=a", "env -uGIT_DIR true", "env - true", "env -i true", "unset GATEWRIGHT_TURN"];
    expect(
      misjudged({ allow, deny, ask: ["GIT_SSH_COMMAND=a true", "GIT_EXTERNAL_DIFF=a git diff"] }, shell, none),
    ).toEqual([]);
  });

  it("that only starts another gets that one's verdict", () => {
    const starters = ["env A=1 BC=2", "command", "exec", "nohup", "nice", "timeout 5", "eval", "eval --"];
    const scripts = ["sh -c §", "sh -c -- §", "sh -c - §", "bash --norc -c §", "sh -oo a b -c §"];
    const around = (inner) => [
      ...starters.map((starter) => `${starter} ${inner}`),
      ...scripts.map((script) => script.replace("§", `'${inner}'`)),
    ];
    const allow = [...around("git status"), "command -v other"];
    const ask = [
      ...around("other a"),
      "env",
      "env A=1",
      "env -C $a true",
      "sh a/dev/b",
      "sh -- -c",
      "sh -c",
      "sh a 'git push'",
      "sh -s a",
      "alias a=b",
      "source",
      "env -S true",
      "exec -c true",
    ];
    expect(misjudged({ allow, ask, deny: around("git push") })).toEqual([]);
  });

  it("that starts another on terms of its own is asked about, and denied with it", () => {
    const starters = [
      "sudo",
      "sudo A=1",
      "setsid",
      "ionice -c 3",
      "taskset 1",
      "flock a",
      "watch",
      "npx",
      "uv run",
      "xargs",
      "nice -n 1",
      "stdbuf -oL",
    ];
    const around = (inner) => [
      ...starters.map((starter) => `${starter} ${inner}`),
      `uv run sh -c '${inner}'`,
      `find . -exec true \\; -okdir ${inner} {} +`,
    ];
    const ask = [
      ...around("git status"),
      "xargs",
      "uv sync",
      "xargs -I % touch %",
      "find . -exec touch {} +",
      "watch 'git push'",
    ];
    expect(misjudged({ ask, deny: around("git push") })).toEqual([]);
    const listed = { allowed: { commands: ["xargs *"], tools: [], hosts: [] } };
    expect(misjudged({ allow: ["xargs git log"], deny: ["xargs git push"] }, shell, listed)).toEqual([]);
  });
});
