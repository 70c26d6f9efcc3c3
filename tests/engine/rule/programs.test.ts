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
      "./$dir/mvnw test",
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
    ];
    expect(misjudged({ allow, ask, deny: ["a$b", "$a.sh", "m?n test"] })).toEqual([]);
  });

  it("may read a run, but never decide its gates", () => {
    const ask = [
      "gatewright status",
      "approve gatewright",
      "my-gatewright approve",
      "gatewright-x approve",
      "a approve",
      "gatewright log --run my-ui",
      "gatewright log --run ui-1",
    ];
    const deny = [
      "gatewright approve",
      "gatewright vdd ring LINE",
      "gatewright --confirm",
      "gatewright --confirm=ab",
      "npx gatewright@1.2 abort",
      "bin/gatewright.js $a",
      "gatewright a*",
    ];
    expect(misjudged({ ask, deny })).toEqual([]);
  });

  it("may set variables, but none that guards the turn", () => {
    const allow = [
      "MY_GIT_DIR=a true",
      "export GIT_PAGER=cat",
      "echo GIT_DIR",
      "export A=GIT_DIR",
      "env -u GIT_DIR.x true",
    ];
    const deny = ["GIT_SSH_COMMAND=a true", "export GIT_DIR+=a", "env -vuGIT_DIR true", "env -uGIT_DIR true"];
    expect(misjudged({ allow, deny })).toEqual([]);
  });

  it("that only starts another gets that one's verdict", () => {
    const starters = [
      "env A=1 BC=2",
      "command",
      "exec",
      "nohup",
      "nice -n 1",
      "stdbuf -oL",
      "timeout 5",
      "eval",
      "eval --",
    ];
    const scripts = [
      "sh -c §",
      "sh -c -- §",
      "sh -c - §",
      "bash --norc -c §",
      "bash --init-file a -c §",
      "sh -oo a b -c §",
    ];
    const around = (inner) => [
      ...starters.map((starter) => `${starter} ${inner}`),
      ...scripts.map((script) => script.replace("§", `'${inner}'`)),
    ];
    const allow = [
      ...around("git status"),
      "command -v other",
      "env -C test touch A",
      "sh -e mvnw test",
      ". ./mvnw test",
    ];
    const ask = [
      ...around("other a"),
      "env",
      "env A=1",
      "env -C $a true",
      "bash --version",
      "sh a/dev/b",
      "bash --posix a",
      "sh -- -c",
      "sh - -c",
      "sh a-b",
      "alias",
      "sh a 'git push'",
    ];
    const deny = [
      ...around("git push"),
      "sh -c",
      "bash --rcfile a -c 'git push'",
      "alias a=b",
      "sh -s a",
      "sh --",
      "env - true",
      "env -C conf cat b*",
      "env $a=1 true",
      "env -C test -C src touch A",
      "env -C test -C test/sub -C src touch A",
      "source",
      "env -S true",
      "exec -c true",
    ];
    expect(misjudged({ allow, ask, deny })).toEqual([]);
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
    ];
    const scripts = ["trap § EXIT", "flock a -c §", "flock a --command §", "watch §", "npx -c §", "uv run sh -c §"];
    const around = (inner) => [
      ...starters.map((starter) => `${starter} ${inner}`),
      ...scripts.map((script) => script.replace("§", `'${inner}'`)),
      `find . -exec true \\; -okdir ${inner} {} +`,
      `find . -exec true {} + -exec ${inner} \\;`,
    ];
    const ask = [
      ...around("git status"),
      "xargs",
      "flock 9",
      "uv sync",
      "sudo -D test touch A",
      "xargs -I % touch %",
      "find . -exec touch {} +",
      "find . -exec echo + -exec git push \\;",
      "find a-exec git push",
      "find -execs git push",
      "trap git push",
      "xargs touch",
      "xargs -I % git",
      "xargs -i touch {}",
      "sudo -D src -D test/sub -D test touch A",
    ];
    const deny = [
      ...around("git push"),
      "sudo -D src touch A",
      "xargs git",
      "xargs -I % git %",
      "xargs -I a -I b -I % %",
      "find . -exec {} \\;",
      "find . -exec sh {} \\;",
      "flock a ./x-c/git push",
      "flock a my-c LOOP.md",
      "npm git push",
      "uv run edit.py LOOP.md",
    ];
    expect(misjudged({ ask, deny })).toEqual([]);
    const listed = { allowed: ["xargs"] };
    expect(misjudged({ allow: ["xargs git log"], deny: ["xargs git push"] }, shell, listed)).toEqual([]);
  });
});
