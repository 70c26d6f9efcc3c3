import { describe, expect, test } from "vitest";
import { Classpath } from "../../../src/jvm/jars/classpath.ts";
import type { ClasspathOf } from "../../../src/jvm/upgrade/context.ts";
import { KeyChanges } from "../../../src/migration/config/key-changes.ts";
import { renameKeys } from "../../../src/migration/config/renamed-keys.ts";
import { reportUnreadKeys } from "../../../src/migration/config/unread-keys.ts";
import { pomWith } from "../support/project.ts";
import { type Outcome, runMechanism } from "../support/run.ts";

const PROPERTIES = "src/main/resources/application.properties";
const JAVA = "src/test/java/A.java";

function metadata(...properties: object[]): Record<string, string> {
  return { "META-INF/spring-configuration-metadata.json": JSON.stringify({ properties }) };
}

function removed(name: string, replacement?: string, type = "java.lang.String"): object {
  return { name, type, deprecation: { level: "error", replacement, reason: "It was of no use." } };
}

const MAP = "java.util.Map<java.lang.String,java.lang.String>";
const JARS = {
  before: {
    "a:boot:2": metadata(
      { name: "spring.vanished" },
      { name: "spring.oldest" },
      { name: "spring.store.pool.size", type: "java.lang.Integer" },
      { name: "spring.unused.size" },
    ),
    "a:skipped:3": metadata(removed("spring.oldest", "server.old-name")),
  },
  after: {
    "a:boot:4": {
      ...metadata(
        removed("server.old-name", "spring.new-name"),
        { name: "spring.new-name", type: "java.lang.String" },
        removed("spring.old-map", "spring.new-map", MAP),
        { name: "spring.new-map", type: MAP },
        removed("spring.x.enabled", "spring.x.access", "java.lang.Boolean"),
        { name: "spring.x.access", type: "org.boot.Access" },
        removed("spring.y.enabled", "spring.new-name", "java.lang.Boolean"),
        removed("spring.z.max-attempts", "spring.z.max-retries"),
        { name: "spring.z.max-retries" },
        removed("spring.dead"),
        { name: "spring.fading", deprecation: { level: "warning", reason: "It will go." } },
        removed("spring.store.host", "spring.data.store.host"),
        { name: "spring.data.store.pool.size", type: "java.lang.Integer" },
        removed("spring.ping", "spring.pong"),
        removed("spring.pong", "spring.ping"),
        { name: "spring.features", type: "java.util.Map<org.lib.Feature,java.lang.Boolean>" },
      ),
      "org.lib.Feature": { kind: "enum" as const, members: ["STILL_HERE:Lorg/lib/Feature;"] },
    },
  },
  bootModules: { "a:unused:4": metadata({ name: "spring.unused.size" }) },
};

function migrateKeys(files: Record<string, string>): Promise<Outcome> {
  return runMechanism({ ...JARS, files }, (context) => {
    const keyChanges = new KeyChanges(context, [
      context.modules.flatMap((module) => context.before(module).artifact("a:skipped") ?? []),
    ]);
    renameKeys(context, keyChanges);
    reportUnreadKeys(context, keyChanges);
  });
}

describe("renames", () => {
  test.each([
    [
      "a key, and not a comment",
      "# server.old-name\r\nserver.old-name = caf\xe9\r\n",
      "# server.old-name\r\nspring.new-name = caf\xe9\r\n",
    ],
    ["a relaxed spelling", "server.oldName: 1", "spring.new-name: 1"],
    ["through a release that is skipped", "spring.oldest=1", "spring.new-name=1"],
    ["a key that moved with its neighbours", "spring.store.pool.size=1", "spring.data.store.pool.size=1"],
    ["a map's entry", "spring.old-map.My.Key=1", "spring.new-map.My.Key=1"],
    ["a list's element", "server.old-name[0]=1", "spring.new-name[0]=1"],
    ["a switch that became an access level", "spring.x.enabled=false", "spring.x.access=none"],
    ["a placeholder", "own.key=${server.old-name:1}", "own.key=${spring.new-name:1}"],
    ["in each document", "server.old-name=1\n#---\nserver.old-name=2", "spring.new-name=1\n#---\nspring.new-name=2"],
    ["no continued line", "own.key=a\\\n  server.old-name=1", "own.key=a\\\n  server.old-name=1"],
  ])("%s", async (_, before, after) => {
    const { files, findings } = await migrateKeys({ [PROPERTIES]: before });
    expect(files[PROPERTIES]).toBe(after);
    expect(findings).toEqual([]);
  });

  test("in a profile's YAML", async () => {
    const path = "src/main/resources/application-prod.yml";
    const { files } = await migrateKeys({ [path]: "server:\n  old_name: 1\n" });
    expect(files[path]).toBe("spring:\n  new-name: 1\n");
  });

  test.each([
    'class A { @Value("${server.old-name:x}") String a; }',
    '@SpringBootTest(properties = { "a=b", "server.old-name=1" }) class A {}',
    '@TestPropertySource(properties = """\n  a=b\n  server.old-name=1\n  """) class A {}',
    'class A { void a(DynamicPropertyRegistry r) { r.add("server.old-name", this::b); } }',
    'class A { String a = environment.getProperty("server.old-name"); }',
  ])("in %s", async (code) => {
    expect((await migrateKeys({ [JAVA]: code })).files[JAVA]).toBe(code.replace("server.old-name", "spring.new-name"));
  });

  test.each([
    ["A.kt", 'class A(@Value("\\${server.old-name:x}") val a: String)'],
    ["A.kt", 'class A(@Value($$"${server.old-name}") val a: String)'],
    ["A.kt", 'class A(@Value("""${\'$\'}{server.old-name}""") val a: String)'],
    ["A.kt", '@SpringBootTest(properties = ["a=b", "server.old-name=1"]) class A'],
    ["A.kt", 'class A { fun a(r: DynamicPropertyRegistry) { r.add("server.old-name") { b } } }'],
    ["A.groovy", "@SpringBootTest(properties = 'server.old-name=1') class A {}"],
  ])("in %s: %s", async (name, code) => {
    const path = `src/test/kotlin/${name}`;
    expect((await migrateKeys({ [path]: code })).files[path]).toBe(code.replace("server.old-name", "spring.new-name"));
  });

  test("nothing in the code of a Kotlin template", async () => {
    expect((await migrateKeys({ "src/test/kotlin/A.kt": 'val a = "${server.oldName}"' })).changes).toEqual([]);
  });

  test("nothing in an unrelated string", async () => {
    const { changes } = await migrateKeys({
      [JAVA]: 'class A { void a() { log("server.old-name"); list.add("server.old-name"); } }',
    });
    expect(changes).toEqual([]);
  });
});

test.each([
  ["was removed", { [PROPERTIES]: "spring.dead=1" }, "It was of no use."],
  ["vanished without a word", { [PROPERTIES]: "spring.vanished=1" }, "no longer read"],
  ["is replaced in a circle", { [PROPERTIES]: "spring.ping=1" }, "no longer read"],
  ["has a successor of another type", { [PROPERTIES]: "spring.y.enabled=true" }, "takes other values"],
  ["counts attempts, and its successor retries", { [PROPERTIES]: "spring.z.max-attempts=3" }, "one lower"],
  ["has a successor that is already set", { [PROPERTIES]: "server.old-name=1\nspring.new-name=2" }, "also sets"],
  ["belongs to a module that the project lacks", { [PROPERTIES]: "spring.unused.size=1" }, "a:unused"],
  [
    "names a constant that is gone",
    { [PROPERTIES]: "spring.features.still-here=true\nspring.features.left=true" },
    "no constant `left`",
  ],
  ["nothing knows", { [PROPERTIES]: "spring.misspelt=1\nown.key=1" }, "spring.misspelt"],
  [
    "the project's own class also reads",
    { [PROPERTIES]: "spring.old-map.a=1", [JAVA]: '@ConfigurationProperties("spring.old-map") class A {}' },
    "set both",
  ],
  [
    "an annotation with its package also reads",
    {
      [PROPERTIES]: "spring.old-map.a=1",
      [JAVA]: '@org.springframework.boot.context.properties.ConfigurationProperties("spring.old-map") class A {}',
    },
    "set both",
  ],
  [
    "is in YAML that does not parse",
    { "src/main/resources/application.yml": "server:\n  old-name: [1\n" },
    "could not be parsed",
  ],
])("lists a key that %s, and edits nothing", async (_, files, message) => {
  const { changes, findings } = await migrateKeys(files);
  expect(changes).toEqual([]);
  expect(findings).toMatchObject([{ message: expect.stringContaining(message) }]);
});

describe("setting a key", () => {
  const set = (files: Record<string, string>): Promise<Outcome> =>
    runMechanism({ files }, ({ config, modules }) =>
      modules.map((module) =>
        config.set(module, { key: "a.b", value: "true" }, { summary: "Set", evidence: "A test" }),
      ),
    );

  test("creates the default file", async () => {
    expect((await set({})).files[PROPERTIES]).toBe("a.b=true\n");
  });

  test("reaches a test file that hides the main one", async () => {
    const hiding = "src/test/resources/application.properties";
    expect((await set({ [PROPERTIES]: "x = 1", [hiding]: "" })).files).toMatchObject({
      [PROPERTIES]: "x = 1\na.b = true\n",
      [hiding]: "a.b=true\n",
    });
  });

  test.each([
    ["the same file", { [PROPERTIES]: "a.b=false" }],
    ["a file that this one would override", { [PROPERTIES]: "", "src/main/resources/application.yml": "a.b: false" }],
  ])("keeps the project's own value in %s", async (_, files) => {
    expect((await set(files)).changes).toEqual([]);
  });

  test("creates no file that would hide that of a module which the application depends on", async () => {
    const files = {
      "pom.xml": pomWith([], "<packaging>pom</packaging><modules><module>web</module><module>core</module></modules>"),
      "web/pom.xml": pomWith(["com.example:core"]),
      "core/pom.xml": pomWith().replace(">app<", ">core<"),
      [`core/${PROPERTIES}`]: "spring.datasource.url=jdbc:a\n",
    };
    const { changes } = await runMechanism({ files }, ({ config, modules }) => {
      for (const module of modules.filter(({ buildFile: pom }) => pom === "web/pom.xml"))
        config.set(module, { key: "a.b", value: "true" }, { summary: "Set", evidence: "A test" });
    });
    expect(changes).toMatchObject([{ file: "web/src/main/resources/config/application.properties" }]);
  });
});

describe("a group that moved without a word", () => {
  const group = (prefix: string, names: string[]): object[] =>
    names.map((name) => ({ name: prefix + name, type: "a.B" }));
  const NAMES = ["routes", "filters", "pool.size"];
  const migrate = (moved: string[], files: Record<string, string>, readers = /./): Promise<Outcome> =>
    runMechanism(
      {
        files,
        before: { "a:gate:4": metadata(...group("lib.gate.", NAMES)) },
        after: { "a:gate:5": metadata(...group("lib.gate.server.flux.", moved)) },
      },
      (context) => {
        const only =
          (classpath: ClasspathOf): ClasspathOf =>
          (module) =>
            readers.test(module.buildFile) ? classpath(module) : new Classpath([]);
        renameKeys(
          context,
          new KeyChanges({ ...context, before: only(context.before), after: only(context.after) }, []),
        );
      },
    );
  const [before, after] = ["lib.gate.routes[0].id=a", "lib.gate.server.flux.routes[0].id=a"];

  test("is followed when most of its keys are under one new prefix", async () => {
    expect((await migrate(NAMES, { [PROPERTIES]: before })).files[PROPERTIES]).toBe(after);
  });

  test("is not followed on the strength of one name", async () => {
    expect((await migrate(["routes"], { [PROPERTIES]: before })).changes).toEqual([]);
  });

  test("is followed in a module that only holds the configuration of another", async () => {
    const files = {
      "pom.xml": pomWith(
        [],
        "<packaging>pom</packaging><modules><module>gate</module><module>config</module></modules>",
      ),
      "gate/pom.xml": pomWith(),
      "config/pom.xml": pomWith(),
      [`config/${PROPERTIES}`]: before,
    };
    expect((await migrate(NAMES, files, /^gate/)).files[`config/${PROPERTIES}`]).toBe(after);
  });
});

test("a deprecated key with no successor stays, and is listed", async () => {
  const { changes, findings } = await migrateKeys({ [PROPERTIES]: "spring.fading=1\n" });
  expect(changes).toEqual([]);
  expect(findings).toMatchObject([{ line: 1, grade: "information", message: expect.stringContaining("It will go.") }]);
});
