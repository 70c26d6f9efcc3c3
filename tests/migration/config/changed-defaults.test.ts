import { describe, expect, test } from "vitest";
import { keepChangedDefaults } from "../../../src/migration/config/changed-defaults.ts";
import { KeyChanges } from "../../../src/migration/config/key-changes.ts";
import type { Jars, ProjectSpec } from "../support/project.ts";
import { type Outcome, runMechanism } from "../support/run.ts";

const PROPERTIES = "src/main/resources/application.properties";
const APP = { "src/main/java/App.java": "@SpringBootApplication\nclass App {}" };

function jarWith(properties: object[], name = "org.springframework.boot:spring-boot"): Jars {
  return { [name]: { "META-INF/spring-configuration-metadata.json": JSON.stringify({ properties }) } };
}

function upgrade(before: object[], after: object[], spec: Partial<ProjectSpec> = {}): Promise<Outcome> {
  return runMechanism(
    {
      ...spec,
      files: { ...APP, ...spec.files },
      before: { ...jarWith(before), ...spec.before },
      after: jarWith(after),
    },
    (context) => keepChangedDefaults(context, new KeyChanges(context, [])),
  );
}

function change(name: string, before: unknown, after: unknown, spec?: Partial<ProjectSpec>): Promise<Outcome> {
  return upgrade([{ name, defaultValue: before }], [{ name, defaultValue: after }], spec);
}

describe("a changed default", () => {
  test.each([
    [10000, 1000, "(10000, now 1000)"],
    ["-1B", "1MB", "(-1B, now 1MB)"],
    ["1s", "1m", "(1s, now 1m)"],
    [["a"], ["a", "b"], "(a, now a,b)"],
  ])("from %s to %s is listed, and not set", async (before, after, text) => {
    const { changes, findings } = await change("server.limit", before, after);
    expect(changes).toEqual([]);
    expect(findings).toMatchObject([{ file: "pom.xml", message: expect.stringContaining(`\`server.limit\` ${text}`) }]);
  });

  test.each([
    [["JSON"], "json"],
    ["60s", "1m"],
    [120, "120s"],
    ["false", false],
    [
      ["a", "b"],
      ["b", "a"],
    ],
    [0, 600],
    ["console", undefined],
    [undefined, "console"],
  ])("from %s to %s is no change", async (before, after) => {
    expect((await change("server.limit", before, after)).findings).toEqual([]);
  });

  test.each([
    ["always", PROPERTIES, 0],
    ["in one profile only", "src/main/resources/application-dev.properties", 1],
    ["for its tests only", "src/test/resources/application.properties", 1],
  ])("of a key that the project sets %s (%s) makes %i findings", async (_, path, findings) => {
    expect((await change("server.limit", 2, 1, { files: { [path]: "server.limit=3" } })).findings).toHaveLength(
      findings,
    );
  });

  test.each([
    [{}, 0],
    [{ "a:pulsar-client": [] }, 1],
    [{ "a:pulsar-client:1:test": [] }, 0],
  ])("of a library's key, with the jars %j, makes %i findings", async (before, findings) => {
    const spec = { before, managedBefore: { "a:pulsar-client": "1" } };
    expect((await change("spring.pulsar.limit", 2, 1, spec)).findings).toHaveLength(findings);
  });

  test("is not taken from another library's metadata", async () => {
    const before = jarWith([{ name: "docs.enabled", defaultValue: true }], "org.docs:docs");
    expect((await upgrade([], [{ name: "docs.enabled", defaultValue: false }], { before })).findings).toEqual([]);
  });

  test("is compared in the successor's own values", async () => {
    const switches = (name: string): object[] => [
      { name: `a.${name}.enabled`, type: "java.lang.Boolean", deprecation: { replacement: `a.${name}.access` } },
      { name: `a.${name}.access`, type: "a.Access", defaultValue: name === "dump" ? "none" : "unrestricted" },
    ];
    const { findings } = await upgrade(
      ["info", "dump"].map((name) => ({ name: `a.${name}.enabled`, type: "java.lang.Boolean", defaultValue: true })),
      ["info", "dump"].flatMap(switches),
    );
    expect(findings[0]?.message).toContain("changed: `a.dump.access` (unrestricted, now none). ");
  });
});

describe("a default that clients see", () => {
  const [old, renamed] = ["server.tomcat.use-relative-redirects", "server.tomcat.servlet.use-relative-redirects"];
  const redirecting = (files: Record<string, string>): Promise<Outcome> =>
    upgrade(
      [{ name: old, defaultValue: false }],
      [
        { name: old, deprecation: { replacement: renamed } },
        { name: renamed, defaultValue: true },
      ],
      { files },
    );
  const source = 'class A { String a() { return "redirect:/"; } }';

  test("is kept under its new name where the code depends on it", async () => {
    const { files, changes } = await redirecting({ "src/main/java/A.java": source });
    expect(files[PROPERTIES]).toContain(`\n${renamed}=false`);
    expect(changes).toMatchObject([{ evidence: expect.stringMatching(/is false in .*, and true in/) }]);
  });

  test("is kept for every profile when only one profile's document sets it", async () => {
    const profile = `spring.config.activate.on-profile=p\n${renamed}=true\n`;
    const { files } = await redirecting({ "src/main/java/A.java": source, [PROPERTIES]: profile });
    expect(files[PROPERTIES]).toContain(`\n${renamed}=false\n#---\n${profile}`);
  });

  test("is only listed where no main code does", async () => {
    const { changes, findings } = await redirecting({ "src/test/java/A.java": source });
    expect([changes, findings]).toMatchObject([[], [{ message: expect.stringContaining(renamed) }]]);
  });

  test.each([
    [
      "management.info.env.enabled",
      true,
      false,
      { "src/main/resources/application.yml": "info:\n  team: a\n" },
      "enabled: true",
    ],
    [
      "spring.mongodb.representation.uuid",
      "java-legacy",
      "unspecified",
      { "src/main/java/A.java": "import org.springframework.data.mongodb.core.mapping.*;\nclass A { UUID id; }" },
      "uuid=java-legacy",
    ],
  ])("is kept for %s", async (key, before, after, files, text) => {
    expect(Object.values((await change(key, before, after, { files })).files).join("")).toContain(text);
  });
});

describe("an endpoint that Boot now turns off", () => {
  const key = "management.endpoint.heapdump.access";
  const exposure = "management.endpoints.web.exposure";
  const upgradeWith = (text: string): Promise<Outcome> =>
    change(key, "unrestricted", "none", { files: { [PROPERTIES]: text } });

  test("stays off where it was exposed, and the finding has the line that opens it", async () => {
    const { changes, findings } = await upgradeWith(`a=b\n${exposure}.include=*\n`);
    expect(changes).toEqual([]);
    expect(findings).toMatchObject([
      { file: PROPERTIES, line: 2, message: expect.stringContaining(`set \`${key}=unrestricted\``) },
    ]);
  });

  test.each([
    `${exposure}.include=health`,
    `${exposure}.include=*\n${exposure}.exclude=env,heapdump`,
    `${exposure}.include=*\nmanagement.endpoints.enabled-by-default=false`,
    `${exposure}.include=*\nmanagement.endpoints.access.default=none`,
  ])("is only listed where it was closed already: %j", async (text) => {
    const { changes, findings } = await upgradeWith(text);
    expect([changes, findings]).toMatchObject([[], [{ file: "pom.xml" }]]);
  });
});
