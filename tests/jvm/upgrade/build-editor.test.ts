import { expect, it } from "vitest";
import { createProject, pomWith } from "../../migration/support/project.ts";

it("turns an edit that the build tool cannot make into a finding at that line", async () => {
  const { context, read } = await createProject({ files: { "pom.xml": pomWith(["g:a:1"]) } });
  const [declaration] = context.build.declarations();
  context.build.removeDeclaration(declaration, { summary: "Remove g:a" });
  const text = read("pom.xml");

  expect(context.build.setVersion(declaration, "2", { kind: "version", summary: "Raise g:a" })).toBe(false);
  expect(read("pom.xml")).toBe(text);
  expect(context.workspace.findings).toMatchObject([
    { file: "pom.xml", line: 5, message: expect.stringMatching(/by hand.*Raise g:a/) },
  ]);
});
