import { describe, expect, it } from "vitest";
import { Git } from "../../../src/system/git.ts";
import { changedFiles } from "../../../src/workflows/modernize/agent/integrity/changed-files.ts";
import { propertiesOnlyForTests } from "../../../src/workflows/modernize/agent/integrity/test-settings.ts";
import { commit, repository } from "../../support/repository.ts";

const [MAIN, TEST] = ["main", "test"].map((kind) => `src/${kind}/resources/application.properties`);
const SOURCE = "src/test/java/ShopTest.java";
const KEY = "spring.jackson.use-jackson2-defaults";
const FILES = {
  [MAIN]: "server.error.include-message=always\n",
  [TEST]: "spring.redis.port=7000\n",
  [SOURCE]: '@SpringBootTest(properties = "spring.main.lazy-initialization=true") class ShopTest {}',
};
const plus = (path, line) => ({ [path]: `${FILES[path]}${line}\n` });
const inSource = (text) => ({ [SOURCE]: FILES[SOURCE].replace("{}", `{ ${text} }`) });

describe.each(["", "services/shop"])("a repair of the project in '%s'", (subfolder) => {
  async function faultsOf(edits) {
    const placed = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`./${subfolder}/${path}`, text]));
    const dir = repository(placed(FILES));
    commit(dir, placed(edits));
    const phase = { work: { project: { subfolder } }, worktree: { git: new Git(dir) } };
    return propertiesOnlyForTests(phase, "HEAD", await changedFiles(phase, "HEAD~", "HEAD"), ["src/test"]);
  }

  it.each([
    ["in their configuration", plus(TEST, `${KEY}=true`)],
    [
      "in a new file",
      { "src/test/resources/config/application.yml": "spring:\r\n  jackson.use-jackson2-defaults: true\r\n" },
    ],
    ["in a profile for tests", { "src/main/resources/application-test.properties": `${KEY}=true` }],
    ["in an annotation", inSource(`@TestPropertySource(properties = "${KEY} = true") class Inner {}`)],
    ["through a registry", inSource(`void set() { registry.add("${KEY}", () -> true); }`)],
    ["with another value than the service's", { ...plus(TEST, `${KEY}=true`), ...plus(MAIN, `${KEY}=false`) }],
  ])("may not give the tests a property %s", async (_, edits) => {
    expect(await faultsOf(edits)).toEqual([expect.stringContaining(`gives only the tests ${KEY}.`)]);
  });

  it.each([
    [
      "set a property for both",
      { ...plus(TEST, `${KEY}=true`), ...plus(MAIN, "spring.jackson.useJackson2Defaults=true") },
    ],
    ["copy one of the service's", plus(TEST, FILES[MAIN])],
    ["rename one of the tests'", { [TEST]: "spring.data.redis.port=7000\n" }],
    ["change the value of one", { [TEST]: "spring.redis.port=7001\n" }],
    ["change the tests' logging", plus(TEST, "logging.level.root=debug")],
    ["add a test with its own", { "src/test/java/NewTest.java": `@SpringBootTest("${KEY}=true") class NewTest {}` }],
  ])("may %s", async (_, edits) => {
    expect(await faultsOf(edits)).toEqual([]);
  });
});
