import { describe, expect, test } from "vitest";
import { pomWith } from "../support/project.ts";
import { jars } from "./expectations.ts";
import { BOOT_2, runRules } from "./sample.ts";

const S = "org.springframework";
const TEST = "src/test/java/ATest.java";
const BASE = "src/test/java/Base.java";

describe("Mockito's fields", () => {
  const source = (head: string): string => `import org.mockito.Mock;\n${head} {\n  @Mock B b;\n}`;

  test.each([
    ["inherits its Spring setup", "class ATest extends Base", "@SpringBootTest class Base {}", true],
    ["has an annotation of the project's own", "@Base class ATest", "@WebMvcTest @interface Base {}", true],
    [
      "opens its mocks in a superclass",
      "@SpringBootTest class ATest extends Base",
      "class Base { { openMocks(this); } }",
      false,
    ],
    ["names Spring only in a comment", "/* @SpringBootTest */ class ATest", "class Base {}", false],
  ])("in a test that %s", async (_, head, base, added) => {
    const { files } = await runRules(["mockito-fields"], { files: { [TEST]: source(head), [BASE]: base } });
    expect(files[TEST]?.includes("@MockitoSettings")).toBe(added);
  });
});

describe("test clients", () => {
  const source = (head: string): string =>
    `import ${S}.test.web.servlet.MockMvc;\n${head} {\n  @Autowired MockMvc mvc;\n}`;

  test.each([
    ["a slice", "@WebMvcTest class ATest", ""],
    [
      "a test whose superclass asks for it",
      "@SpringBootTest class ATest extends Base",
      "@AutoConfigureMockMvc class Base {}",
    ],
    [
      "a project with its own bean",
      "@SpringBootTest class ATest",
      "class Base { @Bean MockMvc mvc() { return null; } }",
    ],
  ])("leaves %s alone", async (_, head, base) => {
    expect((await runRules(["test-clients"], { files: { [TEST]: source(head), [BASE]: base } })).changes).toEqual([]);
  });

  test("TestRestTemplate brings the REST client, to the tests only", async () => {
    const text = `import ${S}.boot.resttestclient.TestRestTemplate;\nclass ATest { Object rest = new TestRestTemplate(); }`;
    const { files } = await runRules(["test-clients"], { files: { [TEST]: text } });
    expect(files["pom.xml"]).toBe(pomWith([`${S}.boot:spring-boot-starter-restclient::test`]));
    expect(files[TEST]).toBe(text);
  });
});

describe("JUnit 4 tests", () => {
  const files = { [TEST]: "import org.junit.Test;\nclass ATest {}" };
  const jupiter = jars("org.junit.jupiter:junit-jupiter-engine");

  test("get the vintage engine when Jupiter arrives", async () => {
    const outcome = await runRules(["junit-4"], { files, after: jupiter });
    expect(outcome.files["pom.xml"]).toBe(pomWith(["org.junit.vintage:junit-vintage-engine::test"]));
  });

  test("that never ran are reported, and not turned on", async () => {
    const { changes, findings } = await runRules(["junit-4"], { files, before: jupiter, after: jupiter });
    expect(changes).toEqual([]);
    expect(findings).toMatchObject([{ file: TEST, message: expect.stringContaining("did not run before") }]);
  });

  test("need nothing while Surefire runs them by itself", async () => {
    expect(await runRules(["junit-4"], { files })).toMatchObject({ changes: [], findings: [] });
  });
});

describe("a web slice, once the security adapter is a plain configuration", () => {
  const run = (head: string, access = "public") =>
    runRules(["security-configurer-adapter"], {
      from: BOOT_2,
      files: {
        "src/main/java/a/Rules.java": `package a;\nimport ${S}.security.config.annotation.web.configuration.*;\n${access} class Rules extends WebSecurityConfigurerAdapter {}`,
        [TEST]: `package b;\n\nimport a.Other;\nimport ${S}.context.annotation.Import;\n\n${head}\nclass ATest {}`,
      },
    });

  test.each([
    ["@WebMvcTest", "@WebMvcTest\n@Import(Rules.class)"],
    ["@WebMvcTest @Import(Other.class)", "@WebMvcTest @Import({Other.class, Rules.class})"],
    ["@WebMvcTest @Import({Other.class})", "@WebMvcTest @Import({Other.class, Rules.class})"],
  ])("imports it beside %s", async (before, after) => {
    expect((await run(before)).files[TEST]).toBe(
      `package b;\n\nimport a.Other;\nimport a.Rules;\nimport ${S}.context.annotation.Import;\n\n${after}\nclass ATest {}`,
    );
  });

  test("does not import what it had excluded", async () => {
    expect((await run("@WebMvcTest(excludeFilters = @Filter(classes = Rules.class))")).files[TEST]).not.toContain(
      "@Import",
    );
  });

  test("is reported where it cannot see the class", async () => {
    expect((await run("@WebMvcTest", "")).findings).toMatchObject([{ file: TEST, line: 6 }]);
  });
});
