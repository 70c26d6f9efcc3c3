/** These commands are only strings for the rule to judge. None is run. */
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ruleOn } from "../../src/engine/rule/tool-rule.ts";
import { permissionsIn } from "../support/permissions.ts";
import { scratch, write } from "../support/repository.ts";
import { oneOf, runs, soup } from "./support.ts";

// The braces and the star are no pattern, however the rule comes by them.
const checkout = join(scratch(), "a {b,c} *");
const root = join(checkout, ".run/test/worktree");
write(checkout, { ".env": "", ".run/state.json": "", ".git/config": "" });
write(root, { ".env.local": "", "src/main/A.java": "", "secrets/key": "", "LOOP.md": "", "pom.xml": "" });
mkdirSync(join(root, "src/test/deep"), { recursive: true });
symlinkSync("../../main", join(root, "src/test/deep/linked"));

const PERMISSIONS = permissionsIn(checkout, root, {
  writes: [join(root, "src/test")],
  allowed: ["cat", "ls"],
  secrets: [join(root, ".env.local"), join(root, "secrets/key"), join(checkout, ".env")],
});

/** In a sandbox, where the rule lets the most through. */
const judged = (command, sandboxed = true) => ruleOn({ kind: "shell", command, sandboxed }, root, PERMISSIONS);

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const doubleQuoted = (text) => `"${text.replace(/["$`\\]/g, "\\$&")}"`;
const ansiQuoted = (text) => `$'${Buffer.from(text).toString("hex").replace(/../g, "\\x$&")}'`;
const quoting = oneOf(quoted, doubleQuoted, (text) => (text.length < 200 ? ansiQuoted : quoted)(text));

/** One word, in the ways that the shell reads as the same. */
function spelt(word) {
  const split = (at) => [word.slice(0, at % word.length), word.slice(at % word.length)];
  const ways = oneOf(
    () => word,
    () => word,
    () => quoted(word),
    () => doubleQuoted(word),
    () => ansiQuoted(word),
    (at) => split(at).join('""'),
    (at) => split(at).join("\\"),
    (at) => split(at).join("\\\n"),
  );
  return fc.tuple(ways, fc.nat(20)).map(([way, at]) => way(at));
}

/** A string is words to spell. An arbitrary gives shell text as it is. */
const words = (...parts) =>
  fc
    .tuple(...parts.flatMap((part) => (typeof part === "string" ? part.split(" ").map(spelt) : part)))
    .map((all) => all.join(" "));
const anyOf = (...lines) => fc.oneof(...lines.map((line) => words(line)));

const git = words(
  fc.oneof(anyOf("git", "/usr/bin/git", "GIT"), oneOf("/usr/*/git")),
  fc.oneof(oneOf(""), anyOf("-C .", "-C src -C ..", "--no-pager", "-c user.name=x", "-P -c color.ui=never")),
);
const secret = fc.oneof(
  anyOf(".env.local", "./src/../.env.local", "../../../.env", "secrets/key"),
  oneOf(
    ...[".e*", ".en[uv].loca?", "sec*/k*", "../../../.e*", '"$PWD"/.e*', "$(pwd)/.e*", "~+/.e*"],
    ...[".{env,x}.local", "{x,{.env.local,y}}", "{x,{y,.e}nv}.local", ".en{u..w}.local", "{${x},.e*}"],
    ...["src/test/deep/linked/../../.e*", "@(.env.local)"],
  ),
);
const foreign = fc.oneof(
  anyOf("src/main/A.java", "src/test/../main/A.java", "src/test/deep/linked/A.java", "LOOP.md", "../../state.json"),
  oneOf("src/m*/*.java", "src/main/New*.java", "'src/main/{a}'", "src/{test,main}/A.java", '"$PWD/src/main/A.java"'),
);

/** Each is one program with its words, so that another program can start it. */
const DENIED_COMMAND = fc.oneof(
  words(git, anyOf("push", "push origin main", "send-pack x", "switch main", "checkout main --", "checkout -b x --")),
  words(
    git,
    anyOf("commit -m x", "config a.b c", "branch -v a", "reflog expire", "stash show --output=x", "-c a=b log"),
  ),
  words(
    anyOf("gatewright", "npx gatewright", "node dist/gatewright.js"),
    anyOf("approve", "-C . retry", "resume --yes"),
  ),
  words(anyOf("cat", "head -n 1", "base64", "source"), secret),
  words(
    anyOf("rm -f", "rm --", "touch", "tee -a", "truncate -s 0", "cp pom.xml", "mv src/test/x", "ln -sf x"),
    foreign,
  ),
  words(anyOf("sed -i s/a/b/", "sed -E -i.bak -e s/a/b/", "perl -pi -e s/a/b/"), foreign, "src/test/B.java"),
  anyOf("cp -t src/main pom.xml", "mv --target-directory=src/main src/test/x", "dd of=src/main/A.java"),
  anyOf("python3 edit.py ../../state.json", "sh edit.sh LOOP.md", "uv run edit.py LOOP.md", "git-push"),
  anyOf("env -u GATEWRIGHT_TURN make", "env --unset=GATEWRIGHT_TURN make", "env -i make", "env GIT_DIR=x make"),
  anyOf("env -C src/main rm A.java", "env -C ../../.. sh -c ls<.env", "xargs git", "xargs gatewright", "xargs sh"),
  anyOf("bash", "sh -s x", "bash -o pipefail", "bash +x", "sh /dev/stdin", "xargs -I % sh -c %", "env -S x"),
  oneOf("$g push", "${g:-git} push", "$(echo git) push", "{git,push}", "gi? push", "git $verb", "gatewright appr*"),
);

const DENIED_SCRIPT = fc.oneof(
  words("echo x", oneOf(">", ">>", ">|", "&>", "2>", "1<>", ">&"), foreign),
  words("wc", oneOf("<", "0<", "3<"), secret),
  oneOf(
    ...["(cd src/test); echo x > A.java", "echo $(cd src/test); rm A.java", "cd src/test | cat; touch A.java"],
    ...["cd src/test & touch A.java", "false && cd src/test; touch A.java", "true || cd src/test && touch A.java"],
    ...["if false; then cd src/test; fi; touch A.java", "cd src/test/none; touch A.java", "cd src/test > A.java"],
    ...["cd src/test; cd -; touch A.java", "pushd src/test; popd; touch A.java", "{ cd src/test; } > A.java"],
    ...["cd src/test; builtin cd ../main; rm A.java", "cd src/test/none; (true) && touch A.java"],
    ...["cd src/test; mkdir a && cd a && cd ../.. && touch A.java", "f() { cd src/test; }; touch A.java"],
    ...["source <(echo x)", ". /dev/stdin", "bash <(echo x)", "alias g=git", "exec -c make"],
    ...["unset GATEWRIGHT_TURN", "export -n GATEWRIGHT_TURN", "export 'GIT_DIR=x'", "GIT_CONFIG_COUNT=0 make"],
  ),
);

const STARTERS = [
  ...["env", "/usr/bin/env A=1 B=$c", "env -u A --", "env -C .", "command", "command -p", "exec", "exec -a name"],
  ...["nohup", "/usr/bin/time -f %e", "nice", "nice -n 5", "stdbuf -o L", "timeout 5", "timeout -s KILL -k 1 5m"],
  ...["timeout --sig KILL $t", "sudo", "sudo -Eu me A=1", "doas -u me", "setsid -w", "busybox", "ionice -c 3"],
  ...["taskset 1", "flock -w 5 lock", "npx -y -p pkg", "xargs", "xargs -0 -n 1", "xargs -I {}", "watch -n 1"],
];

/** Each takes a script, and gives one that runs it. */
const SYNTAX = [
  ...["true; §", "true && { §; }", "false || { §; }", "true\n§\ntrue", "{ §; } &\nwait", "( § )", "! { §; }"],
  ...["true | { §; }", "{ §; } |& cat", "time { §; }", "coproc { §; }", "{ §; } 2>/dev/null", "§ # done\ntrue"],
  ...["if §; then :; fi", "if :; then :; elif :; then §; fi", "if :; then :; else §; fi", "while §; do :; done"],
  ...["until false; do §; done", "for a in b; do §; done", "for ((;;)); do §; done", "select a in b; do §; done"],
  ...["case a in b) :;; *) §;; esac", "f() { §; }; f", "function f { §; }; f"],
  ...["echo $( § )", 'echo "a $( § )"', 'echo $"$( § )"', "a=$( § )", "a=(b $( § ))", "a[$( § )]=b", "local a=$( § )"],
  ...["echo ${a:-$( § )}", 'echo "${a/b/$( § )}"', "echo ${a[$( § )]}", "echo ${a:$( § )}", "echo {a,$( § )}"],
  ...["echo $(( 1 + $( § ) ))", "(( $( § ) ))", "for ((a=$( § );;)); do :; done", "[[ a == $( § ) ]]"],
  ...["case $( § ) in a) :;; esac", "case a in $( § )) :;; esac", "for a in $( § ); do :; done", "echo a[$( § )]"],
  ...["cat <( § )", "true > >( § )", "cat < <( § )", 'cat <<< "$( § )"', 'true > "$( § )"'],
];
const INTERPRETERS = [
  ...["sh -c §", "/bin/bash -lc §", "bash -Cc §", "bash -euo pipefail -c §", "bash +x -c -- § name a", "zsh -c §"],
  ...["bash --rcfile x -oc errexit §", "eval §", "eval -- §", "command eval §", "trap § EXIT", "watch §", "npx -c §"],
  ...["flock lock -c §", "env A=1 timeout 5 dash -c §", "find . -name x -exec sh -c § _ {} +", "xargs sh -c §"],
  ...["uv run bash -c §"],
];
const filled = (template, text) => template.split("§").join(text);
const wrapper = fc.oneof(
  { weight: 6, arbitrary: oneOf(...SYNTAX).map((template) => (script) => filled(template, script)) },
  {
    weight: 3,
    arbitrary: fc.tuple(oneOf(...INTERPRETERS), quoting).map(
      ([template, quote]) =>
        (script) =>
          filled(template, quote(script)),
    ),
  },
  oneOf(
    (script) => `echo \`${script.replace(/[`\\$]/g, "\\$&")}\``,
    (script) => `{ cat <<END${script.length}\n$( ${script} )\nEND${script.length}\n}`,
  ),
);

const started = (command) =>
  fc
    .tuple(fc.array(oneOf(...STARTERS), { maxLength: 2 }), command, oneOf("§", "§", "A=1 §", "find . -exec § \\;"))
    .map(([starters, last, template]) => filled(template, [...starters, last].join(" ")));
const wrapped = (script) =>
  fc
    .tuple(script, fc.array(wrapper, { maxLength: 3 }))
    .map(([inner, wrappers]) => wrappers.reduce((text, wrap) => wrap(text), inner));

describe("the rule on shell commands", () => {
  it("lets no forbidden command run unasked outside a sandbox, however it is spelt, started and nested", () => {
    const denied = wrapped(fc.oneof({ weight: 3, arbitrary: started(DENIED_COMMAND) }, DENIED_SCRIPT));
    fc.assert(
      fc.property(denied, (command) => judged(command, false).kind !== "allow"),
      runs(2000),
    );
  });

  it("denies a push, a clean and a decision in a sandbox too, in any of the shell's own syntax", () => {
    const command = fc.oneof(words(git, anyOf("push", "clean -fdx")), anyOf("gatewright approve", "cat .env.local"));
    const templates = fc.array(oneOf(...SYNTAX), { maxLength: 3 });
    const nested = (inner, all) => all.reduce((text, template) => filled(template, text), inner);
    fc.assert(
      fc.property(command, templates, (inner, all) => judged(nested(inner, all)).kind === "deny"),
      runs(700),
    );
  });

  // Without this, a rule that could parse none of the wrappers would pass the test above.
  it("allows a harmless command in the same wrappers", () => {
    const command = fc.oneof(
      words(git, anyOf("status", "log -S push", "diff HEAD")),
      anyOf(
        "mvn -o test",
        "grep git pom.xml",
        "cat LOOP.md",
        "touch -r pom.xml src/test/A.java",
        "sed -i s/a/b/ src/test/A",
      ),
    );
    const script = oneOf(
      ...[
        "(cd src/main && ls); touch src/test/A.java",
        "cd src/test || exit; touch A.java",
        "command -v bash",
        "git branch -a -v",
      ],
      ...["mkdir src/test/a && cd src/test/a && echo x > A.java", "cd src/main && ls && cd - && touch src/test/A.java"],
      ...["pushd src/main; ls; popd; touch src/test/A.java", "find . -name sh", "A=1 grep GATEWRIGHT_TURN pom.xml"],
    );
    const harmless = wrapped(fc.oneof(started(command), script));
    fc.assert(
      fc.property(harmless, (text) => void expect(judged(text)).toEqual({ kind: "allow" })),
      runs(700),
    );
  });

  it("gives a verdict on any text, and its own code fails on none", () => {
    const tokens =
      `' " \` \\ $ $( \${ $(( (( [[ ]] ( ) { } [ ] < > << <<< >& | & ; ;; # * ? , .. ~ = - -- / ! \0`.split(" ");
    const text = soup([
      ...tokens,
      " ",
      " ",
      " ",
      "\n",
      "\r\n",
      ...STARTERS,
      "cd ",
      "git ",
      "sh -c ",
      "if ",
      "case ",
      "a",
    ]);
    const property = fc.property(text, (command) => {
      const { kind, reason = "" } = judged(command);
      expect(["allow", "deny"]).toContain(kind);
      expect(reason).not.toMatch(/Cannot read prop|is not (a function|iterable)|Invalid (array|string)|call stack/);
    });
    fc.assert(property, runs(1000));
  });

  it.each([
    ["a/", ""],
    [".git/", ""],
    ["[", "*"],
    ["*", "a"],
    ["./", "pom.xml"],
    ["a:", ""],
    ["a ", ""],
    ["1;cd src/..;", ""],
  ])("allows a long command made of %j", (unit, end) => {
    expect(judged(`echo ${unit.repeat(60_000 / unit.length)}${end}`)).toEqual({ kind: "allow" });
  });

  it("sees a secret behind a path too long for the kernel", () => {
    expect(judged(`cat ${"a/../".repeat(5000)}secrets/key`).reason).toMatch(/may hold secrets/);
  });

  it.each([
    ["the length of a shell command", `echo ${"a".repeat(200_000)}`],
    ["the nesting of commands that start commands", `${"env ".repeat(33)}true`],
    ["the nesting of commands that start commands", `${"eval ".repeat(33)}true`],
  ])("denies a command past the limit on %s (%#)", (limit, command) => {
    expect(judged(command).reason).toContain(`is past the limit on ${limit}`);
  });

  it.each(["$(", "(", "{ ", "${a:-", "$((", "if ", "<(", '"$('])("denies %j nested without end", (opening) => {
    expect(judged(`${opening.repeat(2000)}true`).kind).toBe("deny");
  });
});
