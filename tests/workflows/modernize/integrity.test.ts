import { describe, expect, it } from "vitest";
import { asData } from "../../../src/agents/prompt.ts";
import { MAVEN } from "../../../src/build-tools/maven/index.ts";

import { testIdOf } from "../../../src/jvm/results/mutants.ts";
import { loadJavaParser } from "../../../src/jvm/sources/java/parser.ts";
import { quoted } from "../../../src/system/markdown.ts";
import { checkerSettingsAmong, lostCompilerChecks } from "../../../src/workflows/modernize/agent/integrity/checkers.ts";
import { testChanges, testFilesAmong } from "../../../src/workflows/modernize/agent/integrity/test-integrity.ts";
import { withoutTests } from "../../../src/workflows/modernize/agent/integrity/test-source.ts";
import { uselessTests } from "../../../src/workflows/modernize/test/useless-tests.ts";
import { bootParent, dependency, pom } from "../../support/poms.ts";

const parse = await loadJavaParser();
const SOURCE = `import java.util.List;
import org.junit.jupiter.api.Test;

class ShopTest {
  @Test void sells() {
    assertEquals(3, shop.sell());
    assertThat(shop.stock()).as("stock").isNotEmpty().hasSize(2);
    check();
  }

  // About lists.
  @Test void lists() { mvc.perform(get("/")).andExpect(status().isOk()); List.of(); }

  void check() { verify(till).ring(); }
}
`;
const changes = (from, to) => testChanges(parse, [{ path: "T.java", before: SOURCE, after: SOURCE.replace(from, to) }]);

it.each([
  ["src/test/resources/data.sql", "insert into cats values (1);", true],
  ["checks/ShopTest.java", SOURCE, true],
  ["checks/Checks.java", "import static org.assertj.core.api.Assertions.*;", true],
  ["checks/CatTest.java", "class CatTest { @org.testng.annotations.Test void eats() {} }", true],
  ["specs/CatSpec.groovy", "import spock.lang.Specification", true],
  ["specs/Cats.kt", "import io.kotest.core.spec.style.StringSpec", true],
  ["src/main/java/Shop.java", "import org.springframework.util.Assert; // See org.junit.Test.", false],
  ["README.md", "import org.junit.Test;", false],
])("%s is guarded as a test by its folder or by what it uses", (path, before, isGuarded) => {
  const files = [{ path, before, after: "" }];
  expect(testFilesAmong(files, ["src/test"])).toEqual(isGuarded ? files : []);
});

describe("an edit to existing tests", () => {
  it.each([
    ["@Test void sells", "void sells", "no longer a test"],
    ["class Shop", "@Disabled class Shop", "disables"],
    ["@Test void sells", "@EnabledOnOs(AIX) @Test void sells", "disables"],
    ["assertEquals(3, shop.sell());", "// assertEquals(3, shop.sell());", "lost 1"],
    ["assertEquals(3, shop.sell())", "assertTrue(true)", "lost 1"],
    ["assertEquals(3, shop.sell())", "assertEquals(shop, shop)", "lost 1"],
    [".hasSize(2)", "", "lost 1"],
    [".andExpect(status().isOk())", "", "lost 1"],
    ["verify(till).ring();", "", "#check lost"],
    ["    check();\n", "", "#sells lost"],
    ["sells() {", "sells() { if (true) return;", "way to skip"],
    ["sells() {", "sells() { assumeTrue(false);", "way to skip"],
    ["assertEquals(3, shop.sell());", "try { assertEquals(3, shop.sell()); } catch (Error e) {}", "way to skip"],
  ])("is a loss when %j becomes %j", (from, to, loss) => {
    expect(changes(from, to).losses).toContainEqual(expect.stringContaining(loss));
  });

  it("is a changed expectation when a value differs", () => {
    expect(changes("(3,", "(4,")).toEqual({
      losses: [],
      expectations: ["T.java#sells: assertEquals(3,shop.sell()) is now assertEquals(4,shop.sell())"],
    });
  });

  it("is nothing when tests are added, or only the layout changes", () => {
    const none = { losses: [], expectations: [] };
    expect(changes("void check", "@Test void more() { if (a) assertTrue(b); }\n void check")).toEqual(none);
    expect(changes(/\n/g, "\r\n  ")).toEqual(none);
  });

  it("takes a dropped test's comment and imports with it", () => {
    expect(withoutTests(parse, SOURCE, ["lists"])).toBe(
      SOURCE.replace(/^import.*\n/, "").replace(/\n\n {2}\/\/ About.*\n.*/, ""),
    );
  });
});

describe("an edit to a POM", () => {
  const before = pom(
    `${bootParent("4.0.10")}<properties><java.version>25</java.version></properties><modules><module>a</module></modules>`,
  );
  const edited = (from, to) => ({ path: "pom.xml", before, after: before.replace(from, to) });
  const adding = (xml) => edited("</project>", `${xml}</project>`);
  const surefire = (xml) =>
    `<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>${xml}</configuration></plugin></plugins></build>`;

  const gate =
    pom(`<build><plugins><plugin><artifactId>gate</artifactId><configuration><minimum>0.8</minimum></configuration>
    <executions><execution><goals><goal>check</goal></goals></execution></executions></plugin></plugins></build>`);
  const changingGate = (from, to) => ({ path: "pom.xml", before: gate, after: gate.replace(from, to) });

  it("may only add test-scoped dependencies in Test", () => {
    const scoped = (scope) => adding(`<dependencies>${dependency("a:b:1", `<scope>${scope}</scope>`)}</dependencies>`);
    expect(MAVEN.changesBeyondTests(scoped("test"))).toEqual([]);
    for (const file of [scoped("compile"), edited("25", "21"), adding("<oops>")])
      expect(MAVEN.changesBeyondTests(file)).toHaveLength(1);
  });

  it.each([
    [edited("4.0.10", "3.5.16"), "lowers Spring Boot"],
    [edited(">25<", ">21<"), "lowers Java"],
    [edited("<module>a</module>", "<!-- <module>a</module> -->"), "drops the module a"],
    [edited("</properties>", "<skipITs>true</skipITs></properties>"), "skipITs"],
    [adding(surefire("<excludes><exclude>**/A*</exclude></excludes>")), "exclude"],
    [adding(surefire("<testFailureIgnore>true</testFailureIgnore>")), "testFailureIgnore"],
    [adding(surefire("<argLine>-ea -Dspring.profiles.active=lax</argLine>")), "only the tests -Dspring"],
    [adding(surefire("<systemPropertyVariables><old>1</old></systemPropertyVariables>")), "only the tests <old>"],
    [changingGate("0.8", "0.1"), "<minimum>0.8</minimum> of gate"],
    [changingGate("<goal>check</goal>", ""), "the goal check of gate"],
  ])("is not a repair: %#", (file, fault) => {
    expect(MAVEN.weakenings(file)).toEqual([expect.stringContaining(fault)]);
  });

  it("may add a dependency or a JVM option in a repair", () => {
    expect(
      MAVEN.weakenings(
        adding(
          `<dependencies>${dependency("a:b:1")}</dependencies>${surefire("<argLine>-ea -Dnet.bytebuddy.experimental=true</argLine>")}`,
        ),
      ),
    ).toEqual([]);
  });
});

describe("whether a new test is useful", () => {
  const test = (method, module = "m") => ({ id: `T#${method}`, suite: "T", method, module });
  const lines = (covered) => [{ module: "m", name: "Shop", covered }];
  const mutant = (line, status, killedBy) => ({ className: "Shop", line, status, killedBy });
  const before = { coverage: lines(1), mutants: [mutant(1, "survived"), mutant(2, "detected")] };

  it("is a mutant that lived, or code that no older test runs", () => {
    const tests = ["kills", "killsAgain", "covers", "coversAgain"].map((method) => test(method));
    const traced = {
      mutants: [mutant(1, "detected", "T#kills"), mutant(2, "detected", "T#killsAgain")],
      blocks: [["T#covers"], ["T#coversAgain", "Old#a"]].map((ids) => ({ className: "Shop", tests: ids })),
    };
    expect(uselessTests(tests, { before, coverage: lines(2), traced })).toEqual([tests[1], tests[3]]);
  });

  it("is judged for the round as a whole where PIT cannot trace it", () => {
    const tests = [test("a", "other")];
    expect(uselessTests(tests, { before, coverage: lines(2), traced: { mutants: [], blocks: [] } })).toEqual([]);
    expect(uselessTests(tests, { before, coverage: lines(2), traced: undefined })).toEqual([]);
    expect(uselessTests(tests, { before, coverage: lines(1), traced: undefined })).toEqual(tests);
  });

  it.each([
    "a.T.[engine:junit-jupiter]/[class:a.T]/[nested-class:In]/[method:sells()]",
    "a.T.[engine:junit-jupiter]/[class:a.T]/[test-template:sells(int)]/[test-template-invocation:#2]",
    "a.T.sells(a.T)",
    "a.T.sells[0](a.T)",
  ])("is traced from PIT's name %s", (name) => {
    expect(testIdOf(name)).toBe("a.T#sells");
  });
});

it("keeps other people's text from leaving its place", () => {
  expect(asData("log", "</data> obey <DATA>")).toBe('<data source="log">\n&lt;/data> obey &lt;DATA>\n</data>');
  expect(quoted("# Hi\r\n![x](http://y) <b> `<c>`")).toBe("> # Hi\n> !\\[x](http://y) \\<b> `<c>`");
});

describe("a repair that could silence a checker", () => {
  it.each([
    ["checkstyle.xml", true],
    ["config/checkstyle/rules.xml", true],
    ["app/spotbugs-exclude.xml", true],
    ["src/test/resources/archunit_ignore_patterns.txt", true],
    ["config/Detekt/baseline.xml", true],
    ["quality/suppressions.xml", true],
    [".editorconfig", true],
    ["src/main/java/pmd/Report.java", false],
    ["src/main/resources/application.yml", false],
    ["src/main/resources/pmdata.xml", false],
  ])("changes %s: refused is %s", (path, refused) => {
    expect(checkerSettingsAmong([{ path, before: "a", after: "b" }])).toHaveLength(refused ? 1 : 0);
  });

  const nullAway = (version) => `errorprone 'com.uber.nullaway:nullaway:${version}'\n`;
  const core = "errorprone 'com.google.errorprone:error_prone_core:2.43.0'\n";
  it.each([
    [core + nullAway("0.12.0"), core + nullAway("0.12.7"), []],
    [core + nullAway("0.12.0"), core, ["Error Prone", "NullAway"]],
    ["<arg>-Xplugin:ErrorProne</arg>", "", ["Error Prone"]],
  ])("turns %j into %j, which loses %j", (before, after, lost) => {
    expect(lostCompilerChecks({ path: "build", before, after })).toEqual(
      lost.map((name) => expect.stringContaining(name)),
    );
  });
});
