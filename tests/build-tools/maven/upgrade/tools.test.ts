import { describe, expect, test } from "vitest";
import { COMPILER_PLUGIN } from "../../../../src/build-tools/maven/plugins.ts";
import { raiseInheritedTools, raisePinnedTools } from "../../../../src/build-tools/maven/upgrade/tools.ts";
import { type ProjectSpec, pomWith } from "../../../migration/support/project.ts";
import { type Outcome, runMechanism } from "../../../migration/support/run.ts";
import { coordinates, plugin, properties } from "../../../migration/support/xml.ts";

const LOMBOK = "org.projectlombok:lombok";
const processorPath = (version: string): string =>
  plugin(
    `${COMPILER_PLUGIN}:3.11.0`,
    `<configuration><annotationProcessorPaths><path>${coordinates(`${LOMBOK}:${version}`)}</path></annotationProcessorPaths></configuration>`,
  );
const spotless = (version: string): string =>
  plugin(
    "com.diffplug.spotless:spotless-maven-plugin:3.0.0",
    `<configuration><java><googleJavaFormat><version>${version}</version></googleJavaFormat></java></configuration>`,
  );

test.each<[string, number, (version: string) => string, string, string]>([
  ["a dependency", 25, (version) => pomWith([`${LOMBOK}:${version}`]), "1.18.20", "1.18.42"],
  [
    "a dependency, only as far as the JDK needs",
    21,
    (version) => pomWith([`${LOMBOK}:${version}`]),
    "1.18.20",
    "1.18.30",
  ],
  ["a processor path", 25, (version) => pomWith([], processorPath(version)), "1.18.20", "1.18.42"],
  [
    "a property",
    25,
    (version) => pomWith([], properties({ v: version }) + plugin("org.jacoco:jacoco-maven-plugin:${v}")),
    "0.8.7",
    "0.8.14",
  ],
  ["a formatter within Spotless", 25, (version) => pomWith([], spotless(version)), "1.17.0", "1.27.0"],
  ["nothing that already works", 17, (version) => pomWith([`${LOMBOK}:${version}`]), "1.18.24", "1.18.24"],
])("raises %s", async (_, java, pom, before, after) => {
  const { files } = await runMechanism({ files: { "pom.xml": pom(before) }, to: { java } }, raisePinnedTools);
  expect(files["pom.xml"]).toBe(pom(after));
});

test.each([
  ["2.22.2", "5.12.2", 25, false, "2.22.2"],
  ["3.0.0-M7", "6.0.1", 25, false, "3.5.4"],
  ["3.0.0", "6.0.1", 25, false, "3.0.0"],
  ["2.22.2", "5.12.2", 17, true, "3.0.0"],
  ["3.1.2", "5.12.2", 21, true, "3.2.2"],
  ["3.5.3", "6.0.1", 25, true, "3.5.4"],
])(
  "Surefire %s with JUnit %s on Java %i (a named module: %s) ends at %s",
  async (before, junit, java, named, after) => {
    const pom = (version: string): string =>
      pomWith([], plugin(`org.apache.maven.plugins:maven-surefire-plugin:${version}`));
    const { files } = await runMechanism(
      {
        files: { "pom.xml": pom(before), ...(named && { "src/main/java/module-info.java": "module a {}" }) },
        managedAfter: { "org.junit.jupiter:junit-jupiter": junit },
        to: { java },
      },
      raisePinnedTools,
    );
    expect(files["pom.xml"]).toBe(pom(after));
  },
);

function raiseInherited(spec: ProjectSpec): Promise<Outcome> {
  return runMechanism(spec, (context, { after }) => raiseInheritedTools(context, after.modules));
}

describe("a tool that comes from outside", () => {
  const spec = { files: {}, after: { "net.bytebuddy:byte-buddy:1.12.0": [] } };

  test("is raised through the parent's property", async () => {
    const { files } = await raiseInherited({ ...spec, managedAfter: { "byte-buddy.version": "1.12.0" } });
    expect(files["pom.xml"]).toBe(pomWith([], properties({ "byte-buddy.version": "1.17.5" })));
  });

  test("is managed where there is no such property", async () => {
    const { files } = await raiseInherited(spec);
    expect(files["pom.xml"]).toMatch(/<dependencyManagement>.*byte-buddy<\/artifactId>\s*<version>1\.17\.5</s);
  });
});

describe("a processor on the classpath", () => {
  const after = { "org.a:processor": { "META-INF/services/javax.annotation.processing.Processor": "a.B" } };

  test("is turned on for JDK 25, with a compiler plugin that can say so", async () => {
    const { files } = await raiseInherited({
      after,
      files: { "pom.xml": pomWith(["org.a:processor"], plugin(`${COMPILER_PLUGIN}:3.8.1`)) },
    });
    expect(files["pom.xml"]).toContain("<maven.compiler.proc>full</maven.compiler.proc>");
    expect(files["pom.xml"]).toContain(plugin(`${COMPILER_PLUGIN}:3.13.0`));
  });

  test.each([
    ["on JDK 21", 21, ""],
    ["when the build lists its processors", 25, processorPath("1.18.42")],
  ])("needs nothing %s", async (_, java, more) => {
    const { changes } = await raiseInherited({
      after,
      to: { java },
      files: { "pom.xml": pomWith(["org.a:processor"], more) },
    });
    expect(changes).toEqual([]);
  });
});
