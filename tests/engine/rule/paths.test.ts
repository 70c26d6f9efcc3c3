import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeCall } from "../../../src/engine/rule/tool-rule.ts";
import { checkout, misjudged, reading, root, ruled, shell, writing } from "./verdicts.ts";

describe("a path", () => {
  it("may be written where the longest entry of the scope allows it, or where it is thrown away", () => {
    const allow = [
      "test/A",
      "test/fixed/open/A",
      "/dev/null",
      "/proc/99999999/fd/1",
      "test/.github/a",
      "test/loop.md",
      "test/a.pem",
      "test/to-sub/A",
      `test/${"a".repeat(300)}`,
      `${tmpdir()}/a`,
    ];
    const deny = [
      "test/fixed/A",
      "/dev/nullish",
      "/a/dev/null",
      "/a/proc/1/fd/1",
      "/etc/a",
      tmpdir(),
      "../../../..",
      "pom",
      "test/.git",
      "LOOP.md",
      "test/a/gatewright.json",
      "conf/a.pem",
    ];
    expect(misjudged({ allow, deny }, writing)).toEqual([]);
    expect(ruled(writing("test/A"), { except: [join(root, "test")] }).kind).toBe("deny");
  });

  it("of the run's state or of git is not written, even by a role that may write the whole checkout", () => {
    const everything = { root: checkout, writes: [checkout] };
    const paths = (...names) => names.map((name) => join(checkout, name));
    const cases = { allow: paths("a", ".running"), deny: paths(".run/state.json", ".git/HEAD") };
    expect(misjudged(cases, writing, everything)).toEqual([]);
  });

  it("may be read unless it is a secret", () => {
    const allow = [
      ".",
      "..",
      "../../..",
      "../../../..",
      "../../../a",
      "../../../.git/HEAD",
      "config",
      "hooks/a",
      "a.git/config",
      ".git/hooksy",
      ".git/config/a",
      "a.gitconfig",
      ".gitconfig.md",
      "/etc/hosts",
      ".git/hooks",
      "/home/a/.gitconfig",
    ];
    const deny = [
      "test/key1",
      "./conf/b.pem",
      "src/../conf/.env",
      "/home/a/.git-credentials",
      "/home/a/.ssh/id_ed25519",
      "/run/secrets/a",
      "../../../secrets/a",
    ];
    expect(misjudged({ allow, deny }, reading)).toEqual([]);
    expect(ruled(writing("/bare/config"), { gitDir: "/bare", writes: ["/"] }).kind).toBe("deny");
  });

  it("that starts at home is looked up there", () => {
    const home = realpathSync(homedir());
    const allow = ["touch ~/scope/A", "touch $HOME/scope/A", "cd; touch scope/A"];
    const deny = ["touch ~/A", "touch ~scope/A", "cd; touch test/A"];
    expect(
      misjudged({ allow, deny }, shell, { checkout: home, writes: [join(home, "scope"), join(root, "test")] }),
    ).toEqual([]);
  });
});

it("a call is named to a person by all that a grant would allow", () => {
  const calls = [shell("curl a"), reading("a"), { kind: "other", tool: "WebFetch", input: '{"url":"a"}' }];
  expect(calls.map(describeCall)).toEqual(["curl a", "read a", 'WebFetch {"url":"a"}']);
  expect(ruled({ kind: "other", tool: "mcp__Gatewright__decide", input: "" }).reason).toContain("only a person");
});
