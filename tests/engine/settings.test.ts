import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { settingsSchema } from "../../scripts/settings-schema.ts";
import { ALL_SETTINGS } from "../../src/app/settings.ts";
import { readSettings } from "../../src/engine/index.ts";
import { isIgnored, SETTINGS } from "../../src/workflows/modernize/settings.ts";
import { read, scratch, write } from "../support/repository.ts";

const JAVA = "MODERNIZATION_TARGET_JAVA_VERSION";

function settingsWith(files, input = {}, snapshot = undefined) {
  const dir = scratch();
  write(dir, files);
  const configFile = input.config && join(dir, input.config);
  return readSettings(SETTINGS, { dir, root: dir }, { flags: {}, env: {}, configFile, ...input }, snapshot);
}

describe("settings", () => {
  const claude = {
    ".claude/settings.json": JSON.stringify({ env: { [JAVA]: "11", SECRET_TOKEN: "hush" }, permissions: {} }),
  };
  const both = {
    ...claude,
    "gatewright.json": JSON.stringify({ [JAVA]: 17 }),
    "other.json": JSON.stringify({ [JAVA]: 18 }),
  };
  const env = { [JAVA]: "21", SECRET_TOKEN: "hush" };

  it.each([
    [claude, {}, { value: 11, source: "claude-settings", from: ".claude/settings.json" }],
    [both, {}, { value: 17, source: "file", from: "gatewright.json" }],
    [both, { config: "other.json" }, { value: 18, source: "file", from: "other.json" }],
    [both, { env }, { value: 21, source: "environment" }],
    [both, { env, flags: { [JAVA]: { flag: "--java", value: "25" } } }, { value: 25, source: "flag", from: "--java" }],
  ])("come from the strongest source, with no key but our own (%#)", (files, input, expected) => {
    const settings = settingsWith(files, input);
    expect(settings[JAVA]).toEqual(expected);
    expect(settings.MODERNIZATION_TESTABILITY_THRESHOLD).toEqual({ value: 80, source: "default" });
    expect(JSON.stringify(settings)).not.toContain("hush");
  });

  it("keep an earlier command's environment when they are read again", () => {
    const snapshot = settingsWith({}, { env: { VULN_SCANNER: "none" } });
    expect(settingsWith({}, {}, snapshot).VULN_SCANNER.value).toBe("none");
  });

  it("read the same with a byte order mark, CRLF, other letter case and stray spaces", () => {
    const file = '\ufeff{\r\n\r\n"vuln_scanner": " NONE ",\r\n"MODERNIZATION_CODING_BUMP_BATCH_SIZE": "3"\r\n}\r\n';
    expect(settingsWith({ "gatewright.json": file })).toMatchObject({
      VULN_SCANNER: { value: "none" },
      MODERNIZATION_CODING_BUMP_BATCH_SIZE: { value: 3 },
    });
  });

  it.each([
    [
      {},
      { env: { MODERNIZATION_TESTABILITY_THRESHOLD: "101" } },
      /THRESHOLD \(in the environment\) is "101"\. It must be the score, from 0 to 100/,
    ],
    [{}, { env: { TASK_TIMEOUT_DEFAULT: " " } }, /TASK_TIMEOUT_DEFAULT/],
    [{}, { env: { OSV_URL: "ftp://x" } }, /OSV_URL/],
    [{}, { config: "absent.json" }, /absent\.json is missing/],
    [{ "gatewright.json": '{"THRESHOLD": 1}' }, {}, /unknown setting "THRESHOLD"/],
    [{ "gatewright.json": '{"MODERNIZATION_TARGET_SPRING_BOOT_VERSION": 4.0}' }, {}, /is 4\. It must be .* as text/],
    [{ "gatewright.json": "{" }, {}, /gatewright\.json cannot be read as JSON/],
  ])("refuse a wrong value, and name where it stands (%#)", (files, input, message) => {
    expect(() => settingsWith(files, input)).toThrow(message);
  });

  it("match ignore patterns whole", () => {
    const names = ["org.acme:core", "org.acme.x:core", "orgXacme:core", "com.y:lib", "com.y:library"];
    expect(names.filter((name) => isIgnored(name, "org.acme:*, com.y:lib"))).toEqual(["org.acme:core", "com.y:lib"]);
  });

  it("are all in the published schema, and in the manual", () => {
    expect(JSON.parse(read("gatewright.schema.json")), "run: npm run schema").toEqual(settingsSchema());
    expect(Object.keys(ALL_SETTINGS).filter((key) => !read("docs/settings.md").includes(`\`${key}\``))).toEqual([]);
  });
});
