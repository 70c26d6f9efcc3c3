import { expect, test } from "vitest";
import { lostAutoConfigurations } from "../../../src/migration/build/auto-configurations.ts";
import { meetNeeds } from "../../../src/migration/build/needs.ts";
import { lostSliceParts } from "../../../src/migration/build/test-slices.ts";
import { BOOT, catalogOf } from "../support/boot.ts";
import type { JarSpec } from "../support/jars.ts";
import { createProject, pomWith } from "../support/project.ts";
import { runMechanism } from "../support/run.ts";

const ON = "org.springframework.boot.autoconfigure.condition.ConditionalOn";
const KEYS = "META-INF/spring-configuration-metadata.json";
const keys = JSON.stringify({ properties: [{ name: "spring.console.enabled" }] });

function bootModule(name: string, trigger: string, optIn = false): JarSpec {
  const className = `org.boot.${name}AutoConfiguration`;
  const annotations = {
    [`${ON}Class`]: { value: [trigger] },
    ...(optIn ? { [`${ON}Property`]: { name: ["spring.console.enabled"] } } : {}),
  };
  return {
    [className]: { annotations },
    "META-INF/spring/AutoConfiguration.imports": className,
    ...(optIn ? { [KEYS]: keys } : {}),
  };
}

const LIBRARIES = {
  "org.flywaydb:flyway-core": ["org.flywaydb.Flyway"],
  "org.db:db": ["org.db.Console"],
  "org.batch:batch": ["org.batch.Job"],
  "org.cache:cache": ["org.cache.Manager"],
  "org.guard:guard-test": ["org.guard.Mock"],
  "org.novel:novel": ["org.novel.Novel"],
};
const OLD_CONDITIONS =
  "a.ConditionalOnClass=org.flywaydb.Flyway,org.db.OlderConsole\nb.ConditionalOnClass=org.batch.Job,org.cache.Manager";
const JARS = {
  before: {
    ...LIBRARIES,
    [`${BOOT}-autoconfigure`]: { "META-INF/spring-autoconfigure-metadata.properties": OLD_CONDITIONS, [KEYS]: keys },
  },
  after: LIBRARIES,
  bootModules: {
    [`${BOOT}-flyway`]: bootModule("Flyway", "org.flywaydb.Flyway"),
    [`${BOOT}-console`]: bootModule("Console", "org.db.Console", true),
    [`${BOOT}-batch-jdbc`]: bootModule("BatchJdbc", "org.batch.Job"),
    [`${BOOT}-cache`]: bootModule("Cache", "org.cache.Manager"),
    [`${BOOT}-batch-cloud`]: bootModule("BatchCloud", "org.batch.Job"),
    [`${BOOT}-guard-test`]: bootModule("GuardMock", "org.guard.Mock"),
    [`${BOOT}-novel`]: bootModule("Novel", "org.novel.Novel"),
  },
};
const STARTERS = {
  [`${BOOT}-starter-guard-test`]: [`${BOOT}-guard-test`, "org.guard:guard-test"],
  [`${BOOT}-batch-cloud`]: ["org.cloud:never-there"],
  [`${BOOT}-starter-flyway`]: [`${BOOT}-flyway`, "org.flywaydb:flyway-core"],
  [`${BOOT}-starter-batch-jdbc`]: [`${BOOT}-batch-jdbc`, `${BOOT}-starter-batch`],
  [`${BOOT}-starter-cache`]: [`${BOOT}-cache`],
};
const CONFIG = "src/main/resources/application.properties";

test.each<[string, string[], Record<string, string>, string[]]>([
  ["a declared library gives way to its starter", ["org.flywaydb:flyway-core"], {}, [`${BOOT}-starter-flyway`]],
  [
    "a pinned library stays beside its starter",
    ["org.flywaydb:flyway-core:12"],
    {},
    ["org.flywaydb:flyway-core:12", `${BOOT}-starter-flyway`],
  ],
  ["a starter that was split gives way to the whole", [`${BOOT}-starter-batch`], {}, [`${BOOT}-starter-batch-jdbc`]],
  [
    "a test library gives way to its test starter",
    ["org.guard:guard-test::test"],
    {},
    [`${BOOT}-starter-guard-test::test`],
  ],
  ["a library that only came along needs nothing", [], {}, []],
  ["a library that the old Boot ignored needs nothing", ["org.novel:novel"], {}, ["org.novel:novel"]],
  ["a feature that is off needs nothing", ["org.db:db"], { [CONFIG]: "spring.console.enabled=false" }, ["org.db:db"]],
  [
    "a feature that a key turns on gets its module",
    ["org.db:db"],
    { [CONFIG]: "spring.console.enabled=true" },
    ["org.db:db", `${BOOT}-console`],
  ],
  [
    "code that relies on one gets its starter",
    [],
    { "src/main/java/A.java": "@EnableCaching\nclass A {}" },
    [`${BOOT}-starter-cache`],
  ],
])("%s", async (_, before, others, after) => {
  const { files } = await runMechanism(
    { ...JARS, files: { "pom.xml": pomWith(before), ...others } },
    (context, project) =>
      meetNeeds(
        context,
        catalogOf(context.bootModules, STARTERS),
        project.after,
        lostAutoConfigurations(context, catalogOf(context.bootModules, STARTERS)),
      ),
  );
  expect(files["pom.xml"]).toBe(pomWith(after));
});

test.each([
  [
    "gets the test module of a feature that the application has",
    ["org.boot.GuardAutoConfiguration"],
    [`${BOOT}-guard-test`],
  ],
  ["gets nothing for a feature that the application lacks", [], []],
])("a slice test %s", async (_, features, expected) => {
  const slice = "org.springframework.boot.web.WebTest";
  const annotations = {
    "org.springframework.boot.test.autoconfigure.OverrideAutoConfiguration": {},
    "org.boot.MockWeb": {},
  };
  const { context } = await createProject({
    files: { "src/test/java/A.java": `import ${slice};\n` },
    after: { [`${BOOT}-web-test`]: { [slice]: { annotations } }, [`${BOOT}-guard`]: features },
    bootModules: {
      [`${BOOT}-guard-test`]: { "META-INF/spring/org.boot.MockWeb.imports": "org.boot.GuardAutoConfiguration\n" },
    },
  });
  expect(lostSliceParts(context).map(({ jar }) => jar.name)).toEqual(expected);
});

test.each([
  ["is named after it gets its module, and no starter", "org.trace:exporter-novel", [`${BOOT}-novel`]],
  ["only happens to use it gets nothing", "org.trace:novel-exporter", []],
])("a library that comes through a dependency which %s", async (_, adapter, expected) => {
  const before = { ...JARS.before, [`${BOOT}-actuator`]: ["org.old.NovelAutoConfiguration"] };
  const starters = {
    ...STARTERS,
    [`${BOOT}-starter-novel`]: [`${BOOT}-novel`],
    [`${BOOT}-novel`]: ["org.novel:rival"],
  };
  const spec = { ...JARS, before, files: { "pom.xml": pomWith([adapter]) } };
  const { files } = await runMechanism(spec, (context, { after }) => {
    const modules = context.modules.map((module) => ({
      ...module,
      resolved: module.resolved.map((each) => (each.name === "org.novel:novel" ? { ...each, via: [adapter] } : each)),
    }));
    const boot = catalogOf(context.bootModules, starters);
    return meetNeeds(context, boot, after, lostAutoConfigurations({ ...context, modules }, boot));
  });
  expect(files["pom.xml"]).toBe(pomWith([adapter, ...expected]));
});
