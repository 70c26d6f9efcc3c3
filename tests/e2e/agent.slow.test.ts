/** Real agent programs and real Maven. Only the model is scripted. */
import { describe, expect, it } from "vitest";
import { AGENTS, agentEnvironment } from "../support/agent-programs.ts";
import { upgradeThrough } from "../support/agent-upgrade.ts";
import { launch } from "../support/command.ts";
import { mavenRepository } from "../support/maven-repository.ts";
import { addedFolders, dependency, pom } from "../support/poms.ts";
import { git, read, repository } from "../support/repository.ts";
import { scriptedModel, steps } from "../support/scripted-model.ts";
import { requireTools } from "../support/tools.ts";
import { NEWEST, NO_PIT } from "../support/upgrade.ts";

const APP = "src/main/java/app/App.java";
const app = (call) =>
  `package app;\npublic class App {\n  static int sum() { return lib.Librenamed.${call}() + lib.Libgone.get(); }\n  static int twice() { return 2 * sum(); }\n}\n`;
const test = (name, ...checks) =>
  `package app;\nimport org.junit.jupiter.api.*;\nclass ${name} {\n${checks.map(([method, value]) => `  @Test void ${method}() { Assertions.assertEquals(${value}, App.${method}()); }\n`).join("")}}\n`;

const PLUGINS = ["compiler-plugin</artifactId><version>3.13.0", "surefire-plugin</artifactId><version>3.5.2"];
const pomWith = (libraries, repositories, plugin = "") =>
  pom(`<properties><maven.compiler.release>17</maven.compiler.release></properties>
    <dependencies>${libraries.join("")}${dependency("org.junit.jupiter:junit-jupiter:5.12.2", "<scope>test</scope>")}</dependencies>${repositories}
    <build><plugins>${PLUGINS.map((each) => `<plugin><artifactId>maven-${each}</version></plugin>`).join("")}${plugin}</plugins></build>`);

async function upgradeWith(model, dir, threshold) {
  const env = {
    ...agentEnvironment(model),
    ...NO_PIT,
    MODERNIZATION_TESTABILITY_THRESHOLD: threshold,
    MODERNIZATION_IGNORE: "org.*:*",
  };
  const args = ["modernize", "--yes", "--json", "--java", String(NEWEST.version)];
  const { code, stdout, stderr } = await launch(dir, args, { env, isolated: true }).ended;
  await model.close();
  expect(code, stderr + stdout).toBe(0);
  return JSON.parse(stdout).outputs;
}

describe.runIf(requireTools("java", "mvn"))("modernize with an agent", () => {
  it.each(AGENTS.slice(1))("gets a weak and broken project to DONE through %s", (agent) => upgradeThrough(agent));

  it("proposes the program, traces tests without mutating, and adapts the code to a major version", async () => {
    const { publish, xml } = mavenRepository();
    const get = "public static int get() { return 1; }";
    const libraries = [
      dependency(`${publish("renamed", { "1.0": get, "1.5": get, "2.0": get.replace("get", "fetch") })}:1.0`),
      dependency(`${publish("gone", { "1.0": get, "2.0": "" })}:1.0`),
    ];
    const dir = repository({
      "pom.xml": pomWith(libraries, xml),
      [APP]: app("get"),
      "src/test/java/app/AppTest.java": test("AppTest", ["sum", 2]),
    });
    const model = await scriptedModel((request) => {
      const more = { write: "src/test/java/app/MoreTest.java", content: test("MoreTest", ["sum", 2], ["twice", 4]) };
      const work = request.prompt.includes("This is round")
        ? [more]
        : /version, \S*renamed/.test(request.prompt)
          ? [{ write: APP, content: app("fetch") }]
          : [];
      return steps(request, [...work, { say: "That is all." }]);
    });
    const outputs = await upgradeWith(model, dir, "60");
    expect(outputs.determine.agent).toBe("claude");
    expect(outputs.test.rounds).toMatchObject([{ kept: 1, dropped: [{ test: "app.MoreTest#sum" }] }]);
    expect(git(dir, "log", "-1", "--format=%B", outputs.code.branch)).toMatch(
      /bump \S*renamed to 2\.0[\s\S]*1\.5 to 2\.0[\s\S]*Repaired by an agent/,
    );
    expect(git(dir, "show", `${outputs.code.branch}:${APP}`)).toContain("fetch()");
    expect(read(dir, ".modernization/modernization-summary-report.md")).toMatch(
      /gone` stays at 1\.0.*could not make the build green with 2\.0/,
    );
  });

  it("discards a repair that drops an assertion from a test in a folder that a plugin adds", async () => {
    const { publish, xml } = mavenRepository();
    const get = (value) => `public static int get() { return ${value}; }`;
    const library = dependency(`${publish("changed", { "1.0": get(1), "2.0": get(5) })}:1.0`);
    const [path, check] = ["src/integration/java/app/AppTest.java", test("AppTest", ["sum", 1])];
    const dir = repository({
      "pom.xml": pomWith([library], xml, addedFolders({ "add-test-source": ["src/integration/java"] })),
      [APP]: "package app;\npublic class App {\n  static int sum() { return lib.Libchanged.get(); }\n}\n",
      [path]: check,
    });
    const prompts = [];
    const model = await scriptedModel((request) => {
      prompts.push(request.prompt);
      const weaker = { write: path, content: check.replace("Assertions.assertEquals(1, App.sum())", "App.sum()") };
      return steps(request, [
        ...(/version, \S*changed|lost 1/.test(request.prompt) ? [weaker] : []),
        { say: "That is all." },
      ]);
    });
    const { branch } = (await upgradeWith(model, dir, "0")).code;
    expect(git(dir, "diff", "--name-only", "HEAD", branch)).toBe("pom.xml");
    expect(read(dir, ".modernization/modernization-summary-report.md")).toMatch(/changed` stays at 1\.0/);
    expect(prompts.join()).toContain(`${path}#sum lost 1 assertion`);
  });
});
