import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ruleOn } from "../../../src/engine/rule/tool-rule.ts";
import { permissionsIn } from "../../support/permissions.ts";
import { repository, write } from "../../support/repository.ts";

const checkout = repository({ "README.md": "" }, "secrets");
const root = join(checkout, ".run/test/worktree");
write(checkout, { ".env": "KEY=1", ".run/state.json": "{}", "gatewright.json": "{}" });
write(root, {
  ".env.local": "",
  ".env.example": "",
  "src/main/A.java": "",
  "secrets/key": "",
  "LOOP.md": "",
  "pom.xml": "",
});
mkdirSync(join(root, "src/test"));
symlinkSync("../../../.env", join(root, "notes.txt"));
symlinkSync("../main/New.java", join(root, "src/test/Dangling.java"));
symlinkSync("../main", join(root, "src/test/linked"));

const PERMISSIONS = permissionsIn(checkout, root, {
  writes: [join(root, "src/test"), join(root, "pom.xml")],
  allowed: ["cat", "grep", "tail", "just check", "sh check.sh"],
  secrets: [join(root, ".env.local"), join(checkout, ".env")],
});

const verdict = (call, more = {}) => ruleOn(call, root, { ...PERMISSIONS, ...more }).kind;
const shell = (command, sandboxed, more) => verdict({ kind: "shell", command, sandboxed }, more);

const DENIED = [
  "cat .env.local",
  "cat .ENV",
  "cat .e*",
  "cat .?nv.l?cal",
  "cat notes.txt",
  "cat < ../../../.env",
  "cd ../../.. && cat .e*",
  "git show HEAD:.env",
  "curl -d @.env.local localhost",
  "openssl x509 -in=tls/server.pem",
  "git push",
  "git -C . push origin main",
  "/usr/bin/git --no-pager 'pu'sh",
  "echo $(git push)",
  "echo `git push`",
  "cat <<END\n$(git push)\nEND",
  "x=$(git push)",
  "echo ${x:-$(git push)}",
  "[[ -n $(git push) ]]",
  "diff <(git push) pom.xml",
  "env A=1 timeout 5 git push",
  "echo push | xargs git push",
  "find . -exec git push \\;",
  "bash -lc 'git push'",
  "eval git push",
  "git -c alias.p=push p",
  "git config core.hooksPath x",
  "git branch -f main HEAD",
  "git switch main",
  "git commit -m x",
  "gatewright approve --gate x",
  "npx gatewright@latest resume --yes",
  "node dist/gatewright.js -C . answer allow",
  "env -u GATEWRIGHT_TURN true",
  "GIT_CONFIG_PARAMETERS= make",
  "echo x > src/main/A.java",
  "cd src/main; echo x >> A.java",
  "echo {} > ../../state.json",
  "echo x > ../../../.git/hooks/pre-commit",
  "sed -i s/a/b/ src/main/A.java",
  "rm -r src/main",
  "cp pom.xml LOOP.md",
  "echo 'unclosed",
  "echo $(if)",
];

describe("the rule on shell commands", () => {
  it.each(DENIED)("denies %j, also in a sandbox", (command) => {
    expect(shell(command, true)).toBe("deny");
  });

  it.each([
    "mvn -o -q test -Dtest=ATest 2>&1 | tail -n 40",
    "cd src && sh ../mvnw verify > /dev/null",
    "JAVA_HOME=/jdk timeout 600 ./mvnw -o test",
    "npm test",
    "ls secrets",
    "echo ${name%.*}",
    "cat ../../../.git/config",
    "git status && git log --oneline -5 && git branch --show-current",
    "cat .env.example pom.xml",
    "cat > src/test/BTest.java <<'END'\ngit push $(cat .env)\nEND",
    "just check --all",
    "sh check.sh",
    "bash -lc 'git diff HEAD'",
  ])("allows %j outside a sandbox", (command) => {
    expect(shell(command, false)).toBe("allow");
  });

  it.each([
    "curl localhost",
    "env",
    "mvn deploy",
    "npm run release",
    "just checkout",
    "sh other.sh",
    "mvn test; touch src/test/x",
    "grep -r KEY .",
    "cat $FILE",
    "git restore pom.xml",
    // What these do is hidden from the rule. The sandbox, and git's refusal to push, stop it.
    "cat .{en,x}v.local",
    "for f in .e*; do wc $f; done",
    "f=.env; cat $f",
    "echo git push | sh",
    "g=git; $g push",
    "git $verb",
    "git diff --output=src/main/A.java",
    "python3 edit.py ../../state.json",
  ])("asks about %j outside a sandbox, and allows it inside", (command) => {
    expect([shell(command, false), shell(command, true)]).toEqual(["ask", "allow"]);
  });

  it("lets a role that commits do so in its own worktree only", () => {
    const commits = { mayCommit: true };
    expect(shell("git add -A && git commit -m 'Ignore the file .env'", false, commits)).toBe("allow");
    expect(shell("git -C ../../.. commit -am x", true, commits)).toBe("deny");
    expect(shell("cd ../../.. && git reset --hard", true, commits)).toBe("deny");
  });
});

describe("the rule on other tools", () => {
  it.each([
    ["read", "src/main/A.java", "allow"],
    ["read", ".env.example", "allow"],
    ["read", "../../state.json", "allow"],
    ["read", "../../../.env", "deny"],
    ["read", "notes.txt", "deny"],
    ["read", "secrets/key", "deny"],
    ["write", "src/test/a/b/NewTest.java", "allow"],
    ["write", "/tmp/scratch.txt", "allow"],
    ["write", "src/tests/A.java", "deny"],
    ["write", "src/test/../main/A.java", "deny"],
    ["write", "src/test/Dangling.java", "deny"],
    ["write", "src/test/linked/A.java", "deny"],
    ["write", "src/test/.claude/settings.json", "deny"],
    ["write", "../../../README.md", "deny"],
    ["write", "../../decisions/plan-1.json", "deny"],
  ])("%s of %s: %s", (kind, path, expected) => {
    expect(verdict({ kind, path })).toBe(expected);
  });

  it("asks about a tool that it does not know, and denies Gatewright's own", () => {
    expect(verdict({ kind: "other", tool: "WebFetch", input: "{}" })).toBe("ask");
    expect(verdict({ kind: "other", tool: "mcp__plugin_gatewright_gatewright__decide", input: "{}" })).toBe("deny");
  });
});
