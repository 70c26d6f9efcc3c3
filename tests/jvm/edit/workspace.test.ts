import { expect, test } from "vitest";
import { createProject } from "../../migration/support/project.ts";

const NOTE = { kind: "code", summary: "Edit", evidence: "A test" } as const;

test("a finding's line follows the edits above it", async () => {
  const { workspace } = (await createProject({ files: { "a.txt": "one\ntwo\nthree\n" } })).context;
  workspace.report({ file: "a.txt", line: 2, message: "Look" });
  workspace.edit(
    "a.txt",
    [
      { start: 0, end: 0, text: "a\nb\n" },
      { start: 8, end: 8, text: "c\n" },
    ],
    NOTE,
  );
  expect(workspace.findings).toMatchObject([{ line: 4 }]);
});

test("a finding lapses when its subject has been fixed", async () => {
  const { workspace } = (await createProject({ files: { "a.txt": "one two" } })).context;
  for (const subject of ["one", "two"]) workspace.report({ file: "a.txt", message: subject }, subject);
  workspace.edit("a.txt", [{ start: 0, end: 3, text: "1" }], NOTE);
  expect(workspace.findings).toMatchObject([{ message: "two" }]);
});
