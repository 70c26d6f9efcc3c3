import { expect, test } from "vitest";
import { mockBeans } from "../../../src/migration/rules/testing/mock-beans.ts";
import { runRules } from "./sample.ts";

const PATH = "src/test/java/ATest.java";
const OLD = "import org.springframework.boot.test.mock.mockito";
const NEW = "import org.springframework.test.context.bean.override.mockito";

test.each([
  ["a field", `${OLD}.MockBean;\nclass A { @MockBean B b; }`, `${NEW}.MockitoBean;\nclass A { @MockitoBean B b; }`],
  [
    "a spy behind a star import",
    `${OLD}.*;\nclass A { @SpyBean B b; }`,
    `${NEW}.MockitoSpyBean;\nclass A { @MockitoSpyBean B b; }`,
  ],
  [
    "types on a class",
    `${OLD}.MockBean;\n@MockBean({B.class, C.class}) class A {}`,
    `${NEW}.MockitoBean;\n@MockitoBean(types = {B.class, C.class}) class A {}`,
  ],
  [
    "an answer, and not a comment",
    `${OLD}.MockBean;\nclass A { /* @MockBean */ @MockBean(answer = X) B b; }`,
    `${NEW}.MockitoBean;\nclass A { /* @MockBean */ @MockitoBean(answers = X) B b; }`,
  ],
])("rewrites %s", async (_, before, after) => {
  const { files, changes } = await runRules(["mock-beans"], { files: { [PATH]: before } });
  expect(files[PATH]).toBe(after);
  expect(changes[0]?.evidence).toBe(mockBeans.source);
});

test("reports a mock in a configuration class, where the successor does nothing", async () => {
  const files = { [PATH]: `${OLD}.MockBean;\n@TestConfiguration class A {\n @MockBean B b; }` };
  const { findings } = await runRules(["mock-beans"], { files });
  expect(findings).toMatchObject([{ file: PATH, line: 3, link: mockBeans.source }]);
});

test("leaves an upgrade within Boot 3 alone", async () => {
  const files = { [PATH]: `${OLD}.MockBean;\nclass A { @MockBean B b; }` };
  const { changes } = await runRules(["mock-beans"], { files, from: { boot: "3.2.5" }, to: { boot: "3.5.6" } });
  expect(changes).toEqual([]);
});
