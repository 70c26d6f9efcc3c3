import { expect, test } from "vitest";
import { commandOf, formattingOf } from "../../../src/build-tools/maven/formatter.ts";
import { asPoms } from "../../../src/build-tools/maven/pom-files.ts";
import { createProject, pomWith } from "../../migration/support/project.ts";
import { plugin } from "../../migration/support/xml.ts";

const SPOTLESS = "com.diffplug.spotless:spotless-maven-plugin";
const checking = (more = ""): string =>
  plugin(SPOTLESS, `<executions><execution>${more}<goals><goal>check</goal></goals></execution></executions>`);

test.each([
  ["nothing for a formatter that the build does not run", { "pom.xml": pomWith([], plugin(SPOTLESS)) }, []],
  ["the fixing goal of one that it checks", { "pom.xml": pomWith([], checking()) }, [[`${SPOTLESS}:apply`]]],
  [
    "the execution that holds the configuration",
    { "pom.xml": pomWith([], checking("<id>style</id><configuration/>")) },
    [[`${SPOTLESS}:apply@style`]],
  ],
  [
    "only the modules that check",
    {
      "pom.xml": pomWith([], "<modules><module>a</module></modules>"),
      "a/pom.xml": pomWith([], checking()).replace(">app<", ">a<"),
    },
    [["-pl", ":a", `${SPOTLESS}:apply`]],
  ],
])("runs %s", async (_, files, expected) => {
  const { modules, build } = (await createProject({ files })).context;
  expect(formattingOf(modules, asPoms(build.files).all).map(commandOf)).toEqual(expected);
});
