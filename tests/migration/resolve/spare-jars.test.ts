import { expect, test } from "vitest";
import { spareArtifacts } from "../../../src/migration/resolve/spare-jars.ts";
import { createProject } from "../support/project.ts";

test("looks for successors in the managed releases of what the code imports and the project lost", async () => {
  const javax = { "javax.validation:validation-api": ["javax.validation.constraints.Size"] };
  const { context } = await createProject({
    files: {
      "src/main/java/A.java": "import javax.validation.constraints.Size;\nimport static org.lost.Texts.trim;\n",
    },
    before: { ...javax, "org.lost:lost": ["org.lost.Texts"], "org.unused:unused": ["org.unused.Unused"] },
    after: javax,
    managedAfter: { "jakarta.validation:jakarta.validation-api": "3", "org.lost:lost": "2", "org.unused:unused": "2" },
  });
  expect(spareArtifacts(context)).toEqual([
    { name: "jakarta.validation:jakarta.validation-api", version: "3" },
    { name: "org.lost:lost", version: "2" },
  ]);
});
