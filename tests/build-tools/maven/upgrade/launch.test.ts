import { expect, test } from "vitest";
import { dropFatalJvmOptions, raiseMavenWrapper } from "../../../../src/build-tools/maven/upgrade/launch.ts";
import { pomWith } from "../../../migration/support/project.ts";
import { runMechanism } from "../../../migration/support/run.ts";
import { properties } from "../../../migration/support/xml.ts";

test.each([
  [25, "-Xmx1g -XX:MaxPermSize=256m -ea", "-Xmx1g -ea"],
  [25, "-XX:+UseConcMarkSweepGC -Xmx1g -Djava.security.manager=allow", "-Xmx1g"],
  [21, "-Djava.security.manager=allow", "-Djava.security.manager=allow"],
])("on JDK %i, %s becomes %s", async (jdk, before, after) => {
  const filesWith = (argLine: string): Record<string, string> => ({
    "pom.xml": pomWith([], properties({ argLine })),
    ".mvn/jvm.config": argLine,
  });
  expect((await runMechanism({ files: filesWith(before), jdk }, dropFatalJvmOptions)).files).toEqual(filesWith(after));
});

const WRAPPER = ".mvn/wrapper/maven-wrapper.properties";
const wrapper = (version: string): string =>
  `distributionUrl=https://example.com/apache-maven/${version}/apache-maven-${version}-bin.zip\r\n`;

test.each([
  ["is raised when too old", wrapper("3.5.4"), wrapper("3.9.11"), []],
  ["stays when new enough", wrapper("3.6.3"), wrapper("3.6.3"), []],
  [
    "is reported when a checksum pins it",
    `${wrapper("3.5.4")}distributionSha256Sum=1`,
    `${wrapper("3.5.4")}distributionSha256Sum=1`,
    [expect.stringMatching(/^distributionUrl/)],
  ],
])("the wrapper's Maven %s", async (_, before, after, reported) => {
  const { files, findings } = await runMechanism({ files: { [WRAPPER]: before } }, raiseMavenWrapper);
  expect(files[WRAPPER]).toBe(after);
  expect(findings.map(({ line = 0 }) => before.split("\n")[line - 1])).toEqual(reported);
});

test("drops an option from an image's configuration, with the element that held only it", async () => {
  const pom = (flag: string, option: string): string =>
    pomWith(
      [],
      `<jvmFlags>\n${flag}  <jvmFlag>-ea</jvmFlag>\n</jvmFlags><JAVA_TOOL_OPTIONS>${option}-ea</JAVA_TOOL_OPTIONS>`,
    );
  const before = pom("  <jvmFlag>-XX:+UseBiasedLocking</jvmFlag>\n", "-XX:+UseParNewGC ");
  expect((await runMechanism({ files: { "pom.xml": before } }, dropFatalJvmOptions)).files["pom.xml"]).toBe(
    pom("", ""),
  );
});
