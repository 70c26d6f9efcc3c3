import { expect, test } from "vitest";
import { fixFormatter } from "../../../../src/build-tools/maven/upgrade/formatter-errors.ts";
import { pomWith } from "../../../migration/support/project.ts";
import { type Outcome, runMechanism } from "../../../migration/support/run.ts";
import { plugin } from "../../../migration/support/xml.ts";

const CONFIG = ".mvn/jvm.config";
const PLUGIN = "com.coveo:fmt-maven-plugin:2.9";
const CLOSED = "java.lang.IllegalAccessError: class a.B cannot access class com.sun.tools.javac.parser.Tokens";
const CHANGED = "java.lang.NoSuchMethodError: 'java.util.Queue com.sun.tools.javac.util.Log.getDiagnostics()'";

function fix(cause: string, files: Record<string, string> = {}, name = PLUGIN): Promise<Outcome> {
  return runMechanism({ files: { "pom.xml": pomWith([], plugin(name)), ...files } }, (context) =>
    fixFormatter(context, `Failed to execute goal ${name}:format (default-cli) on project app: ${cause}`),
  );
}

test("exports the compiler's packages to a formatter that may not read them", async () => {
  expect((await fix(CLOSED)).files[CONFIG]).toMatch(/^(--add-exports=jdk\.compiler\/[\w.]+=ALL-UNNAMED\n){6}$/);
});

test("adds only the missing exports to the project's own options", async () => {
  const own = "-Xmx1g\r\n--add-exports jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED";
  const lines = (await fix(CLOSED, { [CONFIG]: own })).files[CONFIG]?.split("\r\n");
  expect(lines?.slice(0, 2).join("\r\n")).toBe(own);
  expect(lines?.filter((line) => line.includes("javac"))).toHaveLength(6);
});

test("gives a plugin the google-java-format that knows this compiler", async () => {
  expect((await fix(CHANGED)).files["pom.xml"]).toMatch(
    /google-java-format<\/artifactId>\s*<version>1\.27\.0<.*<\/plugin>/s,
  );
});

test.each([
  ["another error", "There is a syntax error", PLUGIN],
  ["a plugin that loads its formatter by itself", CHANGED, "com.diffplug.spotless:spotless-maven-plugin:3.0.0"],
])("changes nothing for %s", async (_, cause, name) => {
  expect((await fix(cause, {}, name)).changes).toEqual([]);
});
