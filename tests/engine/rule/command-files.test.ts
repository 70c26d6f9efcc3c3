import { describe, expect, it } from "vitest";
import { misjudged, root, ruled, shell } from "./verdicts.ts";

describe("a command", () => {
  it("may search, unless that could read a secret", () => {
    const allow = [
      "grep a pom",
      "grep -n a-r pom",
      "cd src && grep -r a",
      "rg a",
      "ls -R",
      "cat ~/a $PWD/a",
      "cat '$a'",
      'cat "\\$a"',
      "cat ${HOME}/a",
      "grep -r a src",
      "grep -r --include=*.js a",
    ];
    const ask = [
      "rg -uu a",
      "rg --hidden a",
      "grep -nR a",
      "grep --recursive a",
      "cd src && grep -r a ../conf",
      "cat pom $a",
      "cat a/$HOME",
      "cat $HOMES",
      'cat "a $b"',
      "cat a/$PWD",
      "cat $PWDS",
      "cat conf/.en{u..w}",
    ];
    expect(misjudged({ allow, ask })).toEqual([]);
  });

  it("may mention a secret, but not read one", () => {
    const allow = [
      "echo 'see conf/.env'",
      "echo .env",
      "echo secrets",
      "case a in *.pem) ;; esac",
      ": ${a%.pem}",
      "cat .envy",
      "cat a.env",
      "cat conf/*v",
      "cat conf/x*",
      "cat pom/*",
    ];
    const deny = [
      "cat 'src/my key.pem'",
      "cat .env-x",
      "cd conf; cat $a .e*",
      "cat conf/*",
      "cat conf/.e**v",
      "cat conf/.env*",
      "cat c*/.en?",
      `cat ${root}/c*/b*`,
      "cat test/odd[1]",
      "grep a conf/.env",
      "grep -e a conf/.env",
      "node --env-file=conf/.env a",
    ];
    expect(misjudged({ allow, deny })).toEqual([]);
  });

  it("is judged by the files that it writes, and not by those that it reads", () => {
    const allow = [
      "cp src/A pom test",
      "cp -- src/A pom test",
      "cp -t test src/A pom",
      "cp --target=test pom",
      "sed s/a/b/ LOOP.md",
      "cp pom test/A -S x",
      "mv test/A test/B",
      "touch --date now test/A",
      "sed -i '' s/a/b/ test/A",
      "sed -n -e a pom",
      "rm -rf test/sub",
      "echo 2>&1 >&12 3>&- 4>&1-",
      "cat < pom",
      "rm --force test/A",
    ];
    const deny = [
      "cp test/A pom",
      "cp -r test/A pom",
      "cp -- test/A pom",
      "mv pom test",
      "rm --force pom",
      "sed --in-place=.bak a pom",
      "sed -i -e a pom",
      "echo > 1",
      "echo >& a1",
      "echo >& 1a",
      "echo > '>(a)'",
      "rm -f pom",
      "sed -ni a pom",
      "touch src/n*",
    ];
    const ask = ["echo > test/$a", "other pom", "other new/LOOP.md"];
    expect(misjudged({ allow, ask, deny })).toEqual([]);
  });

  it("is judged in the folder that the last cd named", () => {
    const allow = [
      "cd test; touch A",
      "cd test && true; touch A",
      "cd test; (cd ..); cd .. & touch A",
      "cd test; cd .. | cat; touch A",
      "cd -P test; touch A",
      "cd test/new && touch A && touch B",
      "{ cd test; } 2>&1; touch A",
    ];
    const deny = ["cd test; pushd ..; echo; touch A", "(cd test); echo > A", "commands cd test; touch A"];
    expect(misjudged({ allow, deny, ask: ["cd $a; echo > test/A", "cd -; echo > A"] })).toEqual([]);
  });

  it("runs in the folder that its program names", () => {
    expect(["test", "src"].map((cwd) => ruled({ ...shell("touch A"), cwd }).kind)).toEqual(["allow", "deny"]);
  });
});
