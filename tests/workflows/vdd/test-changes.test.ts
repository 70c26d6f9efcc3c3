/** What a branch did to its tests, and to what the verify command runs. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Git } from "../../../src/system/git.ts";
import { changedFiles } from "../../../src/workflows/vdd/code/changed-files.ts";
import { lostTests } from "../../../src/workflows/vdd/code/lost-tests.ts";
import { verifyChanges } from "../../../src/workflows/vdd/code/verify-changes.ts";
import { commit, repository } from "../../support/repository.ts";

/** In `after`, `null` deletes a file. */
async function found(before, after, command = "true") {
  const dir = repository(before);
  for (const path of Object.keys(after)) rmSync(join(dir, path), { force: true });
  commit(dir, Object.fromEntries(Object.entries(after).filter(([, text]) => text !== null)));
  const git = new Git(dir);
  const files = await changedFiles(git, "HEAD~", "HEAD");
  return [...(await verifyChanges(git, ["HEAD~", "HEAD"], files, command)), ...lostTests(files)];
}

it.each([
  ["a.test.ts", "it('greets', () => {});", "// it('greets', () => {});", 'lost or renamed 1 test: "greets"'],
  ["a.test.ts", "it('greets', () => {});", "it.skip('greets', () => {});", "now skips tests"],
  ["a.test.ts", "it('greets', () => {});", "it.only('greets', () => {});", "now skips tests"],
  ["test_a.py", "def test_a():\n  pass", "def a():\n  pass", '1 test: "test_a"'],
  ["test_a.py", "def test_a():", "@pytest.mark.skip\ndef test_a():", "now skips tests"],
  ["a_test.go", "func TestA(t *testing.T) {", 'func TestA(t *testing.T) {\n\tt.Skip("later")', "now skips tests"],
  ["src/lib.rs", "#[test]\nfn a() {}", "fn a() {}", "lost 1 test"],
  ["src/lib.rs", "#[test]\nfn a() {}", "#[test]\n#[ignore]\nfn a() {}", "now skips tests"],
  ["src/test/ATest.java", "@Test\nvoid a() {}", "@Disabled\n@Test\nvoid a() {}", "now skips tests"],
  ["App.Tests/A.cs", "[Fact]", '[Fact(Skip = "later")]', "now skips tests"],
  ["spec/a_spec.rb", "it 'greets' do", "xit 'greets' do", "now skips tests"],
  ["tests/größe a.unknown", "check one\ncheck two", "check one", "lost 1 line of test code"],
  ["tests/a.unknown", "check one", null, "was deleted"],
])("reports %s going from %j to %j", async (path, before, after, sentence) => {
  const sentences = await found({ [path]: `${before}\n` }, { [path]: after && `${after}\n` });
  expect(sentences).toEqual([expect.stringContaining(sentence)]);
  expect(sentences[0]).toContain(path);
});

it("reports a test that was renamed out of the run", async () => {
  expect(await found({ "a.test.js": "test('a');\n" }, { "a.test.js": null, "a.test.js.bak": "test('a');\n" })).toEqual([
    expect.stringContaining("renamed to a.test.js.bak"),
  ]);
});

const manifest = (scripts, more) => JSON.stringify({ scripts, ...more });
const SCRIPTS = { test: "npm run unit", unit: "node run.js", docs: "a" };

it.each([
  [
    "npm test",
    { "package.json": manifest({ ...SCRIPTS, unit: "true" }) },
    'the script "unit" from "node run.js" to "true"',
  ],
  ["npm test", { "package.json": manifest({ ...SCRIPTS, pretest: "rm a" }) }, 'the script "pretest" from nothing'],
  ["npm test", { "run.js": "" }, "run.js, which the verify command runs, was changed"],
  ["npm test", { "vitest.config.ts": "" }, "vitest.config.ts, which configures the tests, was added"],
  ["make test", { Makefile: "test:\n" }, "Makefile, which the verify command runs"],
  ["make test", { "ci/check.sh": "true" }, "ci/check.sh, which the verify command runs"],
  ["mvn verify", { "pom.xml": "<skipTests>true</skipTests>" }, "pom.xml changed a line"],
  ["uv run pytest", { "pyproject.toml": 'addopts = "-k nothing"' }, "pyproject.toml changed a line"],
])("reports what changes the work of %s (%#)", async (command, after, sentence) => {
  const before = {
    "package.json": manifest(SCRIPTS),
    "run.js": "1",
    Makefile: "test:\n\t./ci/check.sh\n",
    "ci/check.sh": "false",
  };
  expect(await found(before, after, command)).toEqual([expect.stringContaining(sentence)]);
});

it("reports nothing of ordinary work", async () => {
  const before = {
    "package.json": manifest(SCRIPTS),
    "a.test.js": "test('a', one);\n",
    "b.test.js": "test('b');\n",
    "a.js": "1\n2\n",
    "old.js": "3\n",
  };
  const after = {
    "package.json": manifest({ ...SCRIPTS, docs: "b" }, { dependencies: { jest: "1" } }),
    "pom.xml": "<artifactId>junit</artifactId>\n<scope>test</scope>\n",
    "a.test.js": "test('a', two);\ntest('skips blank rows', two);\n",
    "b.test.js": null,
    "moved/b.test.js": "test('b');\n",
    "a.js": "rows.skip(1);\n",
    "old.js": null,
  };
  expect(await found(before, after, "npm test")).toEqual([]);
});
