import { describe, expect, test } from "vitest";
import { restoresFor, type Symptom } from "../../../src/migration/index.ts";
import { restoringRules } from "../../../src/migration/restores/index.ts";
import { failuresOf } from "../../../src/workflows/modernize/code/behaviour/failures.ts";
import { jars, PATH } from "../rules/expectations.ts";
import { BOOT_2, runRules } from "../rules/sample.ts";
import { JACKSON_JARS } from "../rules/samples/jackson.ts";
import { type ProjectSpec, pomWith } from "../support/project.ts";
import type { Outcome } from "../support/run.ts";
import { plugin } from "../support/xml.ts";

const START = "src/main/java/App.java";
const APP = { [START]: "@SpringBootApplication\nclass App {\n}\n" };
const MVC = jars("org.springframework:spring-webmvc");

function symptom(part: string, before?: string, after?: string, more: Partial<Symptom> = {}): Symptom {
  return { probe: "traffic", module: "app", subject: "ATest#a request 1", part, before, after, ...more };
}

const SLASH = symptom("status", "200", "404", {
  subject: "ATest#a request 1, with a trailing slash",
  route: "GET /seen/{id}",
});
const REFUSED = symptom("status", "200", "400", { route: "GET /a" });
const NO_TYPE = symptom("body.type", '"about:blank"');
const NARROW_SPACE = symptom("body", "9:30 AM", "9:30\u202fAM");
const NO_SESSION = symptom("cookie JSESSIONID", "set");
const CONTINUE = symptom("header location", "/a", "/a?continue");
const MONTH = symptom("body.a", '"MARCH"', "2");
const column = (name: string, before: string, after: string): Symptom =>
  symptom(`type of ${name}`, before, after, { probe: "schema", subject: "A" });

function restore(id: string, symptoms: Symptom[], spec: ProjectSpec, rules: string[] = []): Promise<Outcome> {
  return runRules(rules, spec, restoringRules(restoresFor(symptoms).filter((each) => each.id === id)));
}

test.each([
  [SLASH, ["trailing-slash-match"]],
  [REFUSED, ["inert-constraints"]],
  [NO_TYPE, ["problem-details", "jackson-2-module, a fallback"]],
  [NARROW_SPACE, ["time-patterns"]],
  [symptom("header location", "http://localhost/login", "/login"), ["absolute-login-redirects"]],
  [NO_SESSION, ["session-saving"]],
  [CONTINUE, ["saved-requests"]],
  [column("a", "VARCHAR", "ENUM"), ["column-types"]],
  [MONTH, ["jackson-values", "jackson-2-module, a fallback"]],
  [symptom("status", "401", "200", { route: "GET /a" }), []],
  [symptom("header location", "http://localhost/a", "/b"), []],
])("%j calls for %j", (seen, ids) => {
  const wanted = restoresFor([seen, symptom("launcher", "present", undefined, { probe: "package" })]);
  expect(wanted.map(({ id, isFallback }) => (isFallback ? `${id}, a fallback` : id))).toEqual(ids);
  for (const { symptoms } of wanted) expect(symptoms).toEqual([seen]);
});

describe("a class that could not be loaded", () => {
  const spec = {
    before: { "lib:lost:1.2": ["lib.lost.Part"], "org.hibernate:hibernate-core:5": ["org.hibernate.Old"] },
    bootModules: { "org.springframework.boot:spring-boot-hateoas": ["boot.hateoas.Options"] },
  };

  test.each([
    ["java.lang.ClassNotFoundException: boot.hateoas.Options", ["Add org.springframework.boot:spring-boot-hateoas"]],
    ["java.lang.NoClassDefFoundError: lib/lost/Part", ["Add lib:lost"]],
    ["java.lang.ClassNotFoundException: org.hibernate.Old", []],
    ["java.lang.ClassNotFoundException: never.There", []],
  ])("%s leads to %j", async (thrown, summaries) => {
    const failure = symptom("result", undefined, undefined, { probe: "tests", module: "com.example:app", thrown });
    const request = symptom("status", "200", "500", { probe: "traffic", module: "", thrown });
    for (const each of [failure, request]) {
      const { changes } = await restore("missing-classes", [each, each], spec);
      expect(changes.map(({ summary }) => summary)).toEqual(summaries);
    }
  });
});

test.each([
  ["Unsupported class file major version 69", "3.2.0"],
  ["Found 3 violations", "3.1.0"],
])("a plugin that fails with %j is at %s afterwards", async (error, version) => {
  const name = "org.lint:lint-maven-plugin";
  const checked = {
    build: { failure: { message: `Failed to execute goal ${name}:3.1.0:lint: ${error}` } },
    comparison: { failed: [] },
  };
  const modules = [
    {
      name: "app",
      plugins: [
        { name, version: "3.1.0" },
        { name: "org.lint:lint", version: "1" },
      ],
    },
  ];
  const symptoms = failuresOf(checked, { modules, releases: { value: { [name]: ["3.1.0", "3.2.0", "4.0-M1"] } } });
  const { files } = await restore("outdated-plugins", symptoms, {
    files: { "pom.xml": pomWith([], plugin(`${name}:3.1.0`)) },
  });
  expect(files["pom.xml"]).toBe(pomWith([], plugin(`${name}:${version}`)));
});

describe("a plugin that cannot read Java 25's classes", () => {
  const name = "org.lint:lint-maven-plugin";
  const thrown = "Unsupported class file major version 69";
  const failure = symptom("version", undefined, "3.5.0", { probe: "plugins", subject: name, thrown });
  const lint = (version: string, more = ""): string =>
    `<plugin><groupId>org.lint</groupId><artifactId>lint-maven-plugin</artifactId>${version}${more}</plugin>`;
  const asm = (version: string): string =>
    `<dependencies><dependency><groupId>org.ow2.asm</groupId><artifactId>asm</artifactId><version>${version}</version></dependency></dependencies>`;
  const build = (used: string, managed = ""): string =>
    `<build><plugins>${used}</plugins><pluginManagement><plugins>${managed}</plugins></pluginManagement></build>`;
  const OLD = "<version>3.1.0</version>";

  test("is raised only as a fallback", () => {
    expect(restoresFor([failure])).toMatchObject([
      { id: "plugin-class-readers", isFallback: false },
      { id: "outdated-plugins", isFallback: true },
    ]);
  });

  test.each([
    ["where its version is", build(lint(""), lint(OLD)), build(lint(""), lint(OLD, asm("9.8")))],
    ["when a parent has its version", build(lint("")), build(lint("", asm("9.8")))],
    ["in place of the one it had", build(lint(OLD, asm("9.5"))), build(lint(OLD, asm("9.8")))],
  ])("keeps its release, and gets a newer ASM %s", async (_, before, after) => {
    const { files } = await restore("plugin-class-readers", [failure, failure], {
      files: { "pom.xml": pomWith([], before) },
    });
    expect(files["pom.xml"]?.replace(/>\s+</g, "><")).toBe(pomWith([], after).replace(/>\s+</g, "><"));
  });
});

test.each([
  ["Exception", "{NoResourceFoundException.class, NoHandlerFoundException.class}"],
  ["Exception.class, NoHandlerFoundException", "{NoResourceFoundException.class}"],
])("an unknown path answers 404 again beside a handler of %s", async (handled, taken) => {
  const advice = `@ControllerAdvice class A { @ExceptionHandler({${handled}.class}) void all() {} }`;
  const spec = { from: BOOT_2, before: MVC, files: { ...APP, [PATH]: advice } };
  const { files, findings } = await restore("unknown-paths", [symptom("status", "404", "500")], spec, [
    "catch-all-handlers",
  ]);
  expect(files["src/main/java/UnknownPaths.java"]).toContain(`@ExceptionHandler(${taken})`);
  expect(findings).toEqual([]);
});

describe("a trailing slash", () => {
  const controller = (paths: string[]): Record<string, string> => ({
    ...APP,
    [PATH]: `@RestController class A { ${paths.map((path, at) => `@GetMapping(${path}) void a${at}() {}`).join(" ")} }`,
  });
  const run = (paths: string[], spec: Partial<ProjectSpec> = {}): Promise<Outcome> =>
    restore("trailing-slash-match", [SLASH], { from: BOOT_2, before: MVC, files: controller(paths), ...spec }, [
      "trailing-slashes",
    ]);

  test("matches again on the application's own paths, and the edit names its restore", async () => {
    const { files, changes, findings } = await run(['"/"', '"/a"', '"/a/{id}"']);
    expect(files[START]).toContain('.addUrlPatterns("/a/*", "/seen/*")');
    expect([changes, findings]).toMatchObject([[{ restore: "trailing-slash-match" }], []]);
  });

  test("is restored where the annotations are written with their packages", async () => {
    const web = "org.springframework.web.bind.annotation";
    const { files } = await run([], {
      files: {
        [START]: "@org.springframework.boot.autoconfigure.SpringBootApplication\nclass App {\n}\n",
        [PATH]: `@${web}.RestController class A { @${web}.GetMapping("/a") void a() {} }`,
      },
    });
    expect(files[START]).toContain('.addUrlPatterns("/a/*", "/seen/*")');
  });

  test("is restored in an application class that has a company's own annotation", async () => {
    const start =
      "@FirmService\nclass App {\n  void main(String[] args) { SpringApplication.run(App.class, args); }\n}\n";
    const { files } = await run([], {
      files: { ...controller(['"/a"']), [START]: `import org.springframework.boot.SpringApplication;\n${start}` },
    });
    expect(files[START]).toContain("UrlHandlerFilter");
  });

  test("stays on a route that is declared with one", async () => {
    const { files } = await run(['"/a"', '"/a/b/"', '"/a/{id}"', '"/a/{id}/c"']);
    expect(files[START]).toContain('.trailingSlashHandler("/a", "/a/*/c", "/seen/**")');
  });

  test("matches single routes below the context path too", async () => {
    const files = {
      ...controller(['"/seen/a/b/"']),
      "src/main/resources/application.properties": "server.servlet.context-path=/shop/",
    };
    expect((await run([], { files })).files[START]).toContain('.trailingSlashHandler("/seen/*", "/shop/seen/*")');
  });

  test("is still reported where a path is a constant", async () => {
    expect((await run(["Paths.A"])).findings).toHaveLength(1);
  });

  test.each([
    ["WebFlux", { before: jars("org.springframework:spring-webflux") }, ".mutateRequest()"],
    ["Boot 3.3", { to: { boot: "3.3.5" } }, "setUseTrailingSlashMatch(true)"],
  ])("is restored on %s", async (_, spec, text) => {
    expect((await run(['"/a"'], spec)).files[START]).toContain(text);
  });

  test("is left alone where the upgrade did not change it", async () => {
    expect((await run(['"/a"'], { from: { boot: "3.5.6" } })).changes).toEqual([]);
  });
});

test("constraints that did nothing go from the route that changed, and are reported on another", async () => {
  const source = (a: string, c: string): string => `import jakarta.validation.constraints.*;
@RestController class A {
  @GetMapping("/a") void a(${a}int days) {}
  @GetMapping("/b") void b(@Min(1) int size) {}
  @PostMapping("/c") void c(@RequestBody @Valid ${c}C c) {}
}
@RestController @Validated class B { @GetMapping("/a") void a(@Min(1) int checked) {} }`;
  const after = { "a:validation": ["Min", "NotNull"].map((name) => `jakarta.validation.constraints.${name}`) };
  const spec = { from: BOOT_2, after, files: { [PATH]: source("@Min(1) ", "@NotNull ") } };
  const { files, findings } = await restore("inert-constraints", [REFUSED], spec, ["method-validation"]);
  expect(files[PATH]).toBe(source("", ""));
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^@Min\(1\) on size was not checked/),
    expect.stringMatching(/^Follow-up: @Min\(1\) on days/),
  ]);
});

test("a problem gets its old defaults from an advice beside the application", async () => {
  const { files } = await restore("problem-details", [NO_TYPE], { before: MVC, files: APP });
  expect(files["src/main/java/ProblemDetailDefaults.java"]).toMatch(/^@ControllerAdvice$.*about:blank/ms);
});

test.each([
  [
    "DateTimeFormatter.ofLocalizedTime(SHORT).withLocale(Locale.US)",
    'DateTimeFormatter.ofPattern("h:mm a").withLocale(Locale.US)',
  ],
  [
    "DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.MEDIUM, Locale.ENGLISH)",
    `new SimpleDateFormat("MMMM d, y, h:mm:ss a", Locale.ENGLISH)`,
  ],
  ["DateTimeFormatter.ofLocalizedTime(SHORT).withLocale(locale)", undefined],
])("the time format %s becomes %s, or is reported", async (before, after) => {
  const spec = { files: { [PATH]: `class A { Object a = ${before}; }` } };
  const { files, findings } = await restore("time-patterns", [NARROW_SPACE], spec, ["localised-times"]);
  expect(files[PATH]).toContain(`a = ${after ?? before};`);
  expect(findings).toHaveLength(after ? 0 : 1);
});

test.each([
  ["session-saving", NO_SESSION, "h.securityContext(saving -> saving.requireExplicitSave(false));"],
  ["saved-requests", CONTINUE, "h.requestCache(caching -> caching.requestCache(savedRequests));"],
])("%s changes only a chain that has sessions", async (id, seen, line) => {
  const stateless = "SecurityFilterChain b(HttpSecurity h) { return h.policy(STATELESS).build(); }";
  const source = `class A {\n  SecurityFilterChain a(HttpSecurity h) {\n    return h.build();\n  }\n  ${stateless}\n}`;
  const { files } = await restore(id, [seen], { from: BOOT_2, files: { [PATH]: source } });
  expect(files[PATH]).toContain(`    ${line}\n    return h.build();\n  }\n  ${stateless}`);
});

test.each([
  [{}, "@Id @JdbcTypeCode(SqlTypes.BINARY) UUID key;"],
  [jars("org.postgresql:postgresql"), "@Id UUID key;"],
])("columns keep their types, also an inherited one, with the drivers %j", async (before, id) => {
  const BASE = "src/main/java/base/Base.java";
  const { files } = await restore(
    "column-types",
    [column("kind", "INTEGER", "TINYINT"), column("id", "BINARY", "UUID")],
    {
      before,
      files: { [PATH]: "class A extends Base { Kind kind; Kind other; }", [BASE]: "class Base { @Id UUID key; }" },
    },
  );
  expect(files[PATH]).toContain("{ @JdbcTypeCode(SqlTypes.INTEGER) Kind kind; Kind other; }");
  expect(files[BASE]).toContain(id);
});

describe("JSON that differs", () => {
  const source = "import com.fasterxml.jackson.databind.JsonNode;\n@RestController\nclass A { JsonNode node; }";
  const MODULE = "org.springframework.boot:spring-boot-jackson2";
  const spec = {
    files: { ...APP, [PATH]: source },
    before: { ...JACKSON_JARS.before, ...MVC },
    after: {
      ...JACKSON_JARS.after,
      "a:boot": ["org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer"],
    },
    managedAfter: { [MODULE]: "4.0.10" },
  };

  test("gets the format of a value that no property declares", async () => {
    expect((await restore("jackson-values", [MONTH], spec)).files[START]).toContain("addSerializer(Month.class");
  });

  test("fills a generated class through its setters", async () => {
    const lost = symptom("readEmpty.tags", "a list of 0", "null", { probe: "json-types", subject: "gen.Pet" });
    const { files, changes } = await restore("jackson-setters", [lost], spec);
    expect(files[START]).toContain("withAllowImplicitWithDefaultConstructor(false)");
    expect(changes).toContainEqual(expect.objectContaining({ summary: expect.stringContaining("gen.Pet") }));
  });

  test("keeps the whole project on Jackson 2 as a last resort, with a follow-up", async () => {
    const { files, findings } = await restore("jackson-2-module", [MONTH], spec, ["jackson-3", "jackson-2-defaults"]);
    expect([files[PATH], files["pom.xml"], files["src/main/resources/application.properties"]]).toEqual([
      source,
      pomWith([MODULE]),
      "spring.http.converters.preferred-json-mapper=jackson2\n",
    ]);
    expect(findings).toMatchObject([{ message: expect.stringMatching(/^Follow-up: the project stays on Jackson 2/) }]);
  });
});
