import { expect, test } from "vitest";
import { replaceJdkApis } from "../../../src/migration/classes/jdk-removals.ts";
import { pomWith } from "../support/project.ts";
import { runMechanism } from "../support/run.ts";

const PATH = "src/main/java/A.java";
const API = "jakarta.annotation:jakarta.annotation-api";
const files = {
  [PATH]: "import javax.annotation.PostConstruct;\nimport javax.annotation.processing.Filer;\nclass A {}",
};

test("without Boot, declares the API and keeps its javax names", async () => {
  const outcome = await runMechanism(
    { files, from: { java: 8, boot: undefined }, to: { boot: undefined } },
    replaceJdkApis,
  );
  expect(outcome.files).toEqual({ ...files, "pom.xml": pomWith([`${API}:1.3.5`]) });
});

test("on Boot 3 and later, takes the managed API and its jakarta names", async () => {
  const outcome = await runMechanism({ files, from: { java: 8 }, managedAfter: { [API]: "3.0.0" } }, replaceJdkApis);
  expect(outcome.files).toEqual({ [PATH]: files[PATH].replace("javax", "jakarta"), "pom.xml": pomWith([API]) });
});

test("leaves an API alone that came from a jar", async () => {
  const before = { [API]: ["javax.annotation.PostConstruct"] };
  expect((await runMechanism({ files, from: { java: 8 }, before }, replaceJdkApis)).changes).toEqual([]);
});
