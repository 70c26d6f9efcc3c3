/** What makes the builds between the first and the last cheaper must not change their verdict. With real Maven. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dependency, pom } from "../support/poms.ts";
import { repository } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { NEWEST, NO_PIT, upgradeIn } from "../support/upgrade.ts";

const execution = (goal, phase, more = "") =>
  `<execution><id>${goal}</id><phase>${phase}</phase><goals><goal>${goal}</goal></goals>${more}</execution>`;
const plugin = (coordinates, ...executions) =>
  dependency(coordinates, `<executions>${executions.join("")}</executions>`).replace(/dependency>/g, "plugin>");

/** A coverage gate that is not JaCoCo's own. */
const GATE = `<configuration><target>
  <echo message="Maven ran with [\${env.MAVEN_OPTS}]"/>
  <fail message="Nothing is covered"><condition>
    <not><resourcecontains resource="target/site/jacoco/jacoco.xml" substring='covered="1"'/></not>
  </condition></fail>
</target></configuration>`;

const PLUGINS = [
  plugin("org.apache.maven.plugins:maven-compiler-plugin:3.13.0"),
  plugin("org.apache.maven.plugins:maven-surefire-plugin:3.5.2"),
  plugin("org.cyclonedx:cyclonedx-maven-plugin:2.9.1", execution("makeAggregateBom", "package")),
  plugin(
    "org.jacoco:jacoco-maven-plugin:0.8.16",
    execution("prepare-agent", "initialize"),
    execution("report", "package"),
  ),
  plugin("org.apache.maven.plugins:maven-antrun-plugin:3.1.0", execution("run", "verify", GATE)),
];

describe.runIf(requireTools("java", "mvn") && NEWEST.version > 17)("a project with its own JaCoCo and SBOM", () => {
  it("is not blamed for a shortcut, and its last build takes none", async () => {
    const dir = repository({
      "pom.xml": pom(`<properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies>${dependency("junit:junit:4.13.2", "<scope>test</scope>")}</dependencies>
        <build><plugins>${PLUGINS.join("")}</plugins></build>`),
      "src/main/java/app/App.java": "package app;\nclass App {}\n",
      "src/test/java/app/AppTest.java":
        "package app;\npublic class AppTest { @org.junit.Test public void starts() { new App(); } }\n",
    });
    const { start, file } = upgradeIn(dir, { ...NO_PIT, MODERNIZATION_IGNORE: "*:*", MAVEN_OPTS: "-Dmine=1" });
    expect(await start(0, "--yes")).toContain("green with");

    const builds = readdirSync(join(dir, ".modernization/code/builds"));
    const log = (kind, name) => file(`code/builds/${builds.find((each) => each.endsWith(kind))}/logs/${name}.log`);
    expect(log("quick", "build")).toContain("Nothing is covered");
    expect(log("quick", "build-again")).toMatch(/-XX:TieredStopAtLevel=1[\s\S]*BUILD SUCCESS/);
    expect(log("final", "build")).toMatch(/Maven ran with \[ *-Dmine=1\]/);
    expect(log("final", "build")).not.toContain("-XX:");
    expect(file("discover/sbom/bom.json")).toContain(
      "8e495b634469d64fb8acfa3495a065cbacc8a0fff55ce1e31007be4c16dc57d3",
    );
  });
});
