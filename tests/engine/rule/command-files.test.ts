import { describe, expect, it } from "vitest";
import { misjudged, root, ruled, shell } from "./verdicts.ts";

describe("a command", () => {
  it("may search folders that hold no secret", () => {
    const allow = [
      "grep a pom",
      "grep -n a-r pom",
      "cd src && grep -r a",
      "cd src && rg a .",
      "ls -R",
      "cat ~/a $PWD/a",
    ];
    const ask = [
      "rg a",
      "grep -nR a",
      "grep --recursive a",
      "cd src && rg a ../conf",
      "cat pom $a",
      "cat a/$HOME",
      "cat $HOMES",
      'cat "a $b"',
      "cat a/$PWD",
      "cat $PWDS",
    ];
    expect(
      misjudged({ allow: [...allow, "cat '$a'", 'cat "\\$a"', "cat $HOME", "cat $PWD", "cat ${HOME}/a"], ask }),
    ).toEqual([]);
  });

  it("may mention a secret, but not name one", () => {
    const allow = [
      "echo 'see conf/.env'",
      "echo 'a b=.env'",
      "echo secrets",
      "case a in *.pem) ;; esac",
      ": ${a%.pem}",
      ": ${a/.env/b}",
      "cat .envy",
      "cat a.env",
    ];
    const deny = [
      "cat 'src/my key.pem'",
      "cat link.pem",
      "cat ./link.pem",
      "echo a=.env",
      "echo ${a/b/.env}",
      "cat .env-x",
      "echo ${a:-.env}",
      "cat @(pom)",
      "echo a=conf/*",
      "a='.e*'; cd conf; cat $a conf/.e*",
    ];
    expect(misjudged({ allow, deny })).toEqual([]);
  });

  it("is judged by the files that its patterns match, as the shell matches them", () => {
    const allow = [
      "cat conf/*v",
      "cat conf/?env",
      "cat conf/.env?*",
      "cat conf/.en",
      "cat conf/x*",
      "cat 'conf/*'",
      "cat conf/.e?",
      "cat conf/b.pem?*",
      "cat pom/*",
      "cat '{.env,a}'",
      "cat conf/.en{a..u}",
      "cat conf/.en{w..z}",
      "cat conf/.e[nv]",
      "echo {1..99999999}",
      "echo {-99999999..1..2}",
      "cat conf/.en{xu..w}",
      "cat conf/.en{u..wx}",
    ];
    const deny = [
      "cat conf/*",
      "cat conf/.e**v",
      "cat conf/.env*",
      "cat conf/.*e*v",
      "cat c*/.en?",
      `cat ${root}/c*/b*`,
      "cat conf/.e[mn][uv]",
      "cat conf/.en[]v]",
      "cat conf/.en[[:alpha:]]",
      "cat test/odd[1]",
      "cat test/key[{0..1}]",
      "cat conf/.en{v..z}",
      "cat conf/.en{z..v}",
      "cat conf/.en{a..v}",
      "cat conf/.en{u..w..1}",
      "cat conf/.en{u..w..-10}",
      "touch src/n*",
      "cat test/key{0..1}",
      "cat test/key{1..10}",
      "cat test/key{-10..1}",
      "cat test/key{1..-10}",
    ];
    expect(misjudged({ allow, deny })).toEqual([]);
  });

  it("is judged by the files that it writes, and not by those that it reads", () => {
    const allow = [
      "cp src/A pom test",
      "cp -- src/A pom test",
      "cp test/A -- test/B",
      "cp -t test src/A pom",
      "cp -ttest pom",
      "cp --target=test pom",
      "sed s/a/b/ LOOP.md",
      "cp --target-directory test pom",
      "cp pom test/A -S x",
      "mv test/A test/B",
      "touch --date now test/A",
      "sed -i '' s/a/b/ test/A",
      "sed -n -e a pom",
      "perl -pi -e a test/A",
      "dd if=pom of=test/A",
      "dd if=of=pom",
      "rm -rf test/sub",
      "echo 2>&1 >&12 3>&- 4>&1-",
      "echo > >(cat)",
      "cat < pom",
      "rm --force test/A",
      "cp pom -t test/sub",
      "sed -ei pom",
    ];
    const deny = [
      "cp test/A pom",
      "cp -- test/A pom",
      "cp -t src test/A",
      "mv pom test",
      "mv -t src test/A",
      "rm -- -a",
      "rm --force pom",
      "sed --in-place=.bak a pom",
      "sed -i -e a pom",
      "perl -i -e a pom",
      "dd of=pom",
      "touch --date=now pom",
      "echo > 1",
      "echo >& a1",
      "echo >& 1a",
      "echo > '>(a)'",
      "touch -dnow pom",
      "rm -f pom",
      "sed -ni a pom",
    ];
    const ask = ["touch $a", "echo > test/$a", "other pom", "other new/LOOP.md"];
    expect(misjudged({ allow, ask, deny })).toEqual([]);
  });

  it("is judged in each folder that it may run in", () => {
    const allow = [
      "cd test; touch A",
      "cd test && cd sub && cd - && touch B",
      "cd -; touch test/A",
      "command cd test; touch A",
      "cd test && true; touch A",
      "cd test; pushd ..; if true; then true; fi; popd; touch A",
      "cd test; popd; touch A",
      "cd test; pushd ../src; cd ..; popd; touch A",
      "cd test; (cd ..); cd .. & touch A",
      "cd test; cd .. | cat; touch A",
      "cd -P test; touch A",
      "! cd test; touch A",
      "cd test/new && touch A && touch B",
      "{ cd test; } 2>&1; touch A",
      "cd test; pushd ..; true && true; popd; touch A",
    ];
    const deny = [
      "cd test; pushd ..; echo; touch A",
      "cd test; cd ..; popd; touch A",
      "cd $a; touch A",
      "cd -; touch A",
      "{ cd test; } > A",
      "commands cd test; touch A",
      "my-command cd test; touch A",
      "cd test/new || touch A",
      "cd test/new; echo > A",
      "cd test/new && true || true && touch A",
      "cd test; true && cd .. && cd test/sub && true; cd -; touch A",
    ];
    expect(misjudged({ allow, deny, ask: ["cd $a; touch test/A"] })).toEqual([]);
  });

  it("runs in the folder that its program names", () => {
    expect(["test", "src"].map((cwd) => ruled({ ...shell("touch A"), cwd }).kind)).toEqual(["allow", "deny"]);
  });
});
