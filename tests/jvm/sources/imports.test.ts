import { expect, test } from "vitest";
import type { JavaFile } from "../../../src/jvm/sources/java/java-file.ts";
import { runMechanism } from "../../migration/support/run.ts";

const PATH = "src/main/java/A.java";

/** `|` is a blank line. */
function source(imports: string): string {
  const lines = imports.split(" ").map((name) => (name === "|" ? "" : `import ${name.replace("static:", "static ")};`));
  return `package p;\n\n${imports ? `${lines.join("\n")}\n\n` : ""}class A {}\n`;
}

async function edited(bytes: string, edit: (file: JavaFile) => void): Promise<string | undefined> {
  const { files } = await runMechanism({ files: { [PATH]: bytes } }, ({ java }) =>
    java.visit("class", (file) => {
      edit(file);
      file.explain(file.root, "Edit", "A test");
    }),
  );
  return files[PATH];
}

test.each([
  [
    "in order among its relatives",
    "java.util.List | org.a.A org.c.C",
    "org.b.B",
    "java.util.List | org.a.A org.b.B org.c.C",
  ],
  [
    "to the group that is closest",
    "org.junit.Test | org.spring.Z",
    "org.spring.B",
    "org.junit.Test | org.spring.B org.spring.Z",
  ],
  ["away from the JDK's group", "java.util.List | org.a.A", "jakarta.x.X", "java.util.List | jakarta.x.X org.a.A"],
  [
    "to the JDK's group where that is last",
    "org.a.A | java.util.Map",
    "java.util.List",
    "org.a.A | java.util.List java.util.Map",
  ],
  ["to a file with none", "", "org.a.A", "org.a.A"],
  ["above static imports", "static:a.B.c", "org.a.A", "org.a.A | static:a.B.c"],
  ["in a new group when it is the first static one", "org.a.A", "static:a.B.c", "org.a.A | static:a.B.c"],
  ["nowhere when a star covers it", "org.a.*", "org.a.A", "org.a.*"],
])("adds an import %s", async (_, before, added, after) => {
  const add = (file: JavaFile): void => file.addImport(added.replace("static:", ""), { static: added.includes(":") });
  expect(await edited(source(before), add)).toBe(source(after));
});

test.each([
  ["keeps a sorted group sorted", "org.a.X org.b.B org.c.C", "org.d.X", "org.b.B org.c.C org.d.X"],
  ["keeps its place in an unsorted group", "org.c.C org.a.X org.b.B", "org.d.X", "org.c.C org.d.X org.b.B"],
  ["makes no duplicate", "org.a.X org.d.X", "org.d.X", "org.d.X"],
  [
    "to nothing takes an emptied group's blank line along",
    "java.util.List | org.a.X | static:a.B.c",
    undefined,
    "java.util.List | static:a.B.c",
  ],
])("renaming an import %s", async (_, before, name, after) => {
  expect(await edited(source(before), (file) => file.renameImport("org.a.X", name))).toBe(source(after));
});

test("keeps line ends, a byte order mark, Latin-1 and comments", async () => {
  const text = (imports: string): string =>
    `\xef\xbb\xbf// caf\xe9\r\n${imports}\r\nclass A { int \xe9t\xe9; char c = '\xc3\xa9'; }\r\n`;
  const result = await edited(text("import org.a.X; // d\xe9j\xe0\r\nimport org.b.B;"), (file) =>
    file.renameImport("org.a.X", "org.d.X"),
  );
  expect(result).toBe(text("import org.b.B;\r\nimport org.d.X; // d\xe9j\xe0"));
});

test("reports a file that does not parse, and edits the others", async () => {
  const files = {
    [PATH]: "import org.a.X;\nclass A { void ( }",
    "src/main/java/B.java": "import org.a.X;\nclass B {}",
  };
  const outcome = await runMechanism({ files }, ({ java }) =>
    java.visit("org.a.X", (file) => {
      file.removeImport("org.a.X");
      file.explain(file.root, "Edit", "A test");
    }),
  );
  expect(outcome.files).toMatchObject({ [PATH]: files[PATH], "src/main/java/B.java": "class B {}" });
  expect(outcome.findings).toMatchObject([{ file: PATH, line: 2 }]);
});

test("reports edits that collide, and leaves the file whole", async () => {
  const { changes, findings } = await runMechanism({ files: { [PATH]: "class A {}" } }, ({ java }) =>
    java.visit("class", (file) => {
      file.splice(0, 7, "enum B");
      file.splice(6, 7, "C");
      file.explain(file.root, "Rename A", "A test");
    }),
  );
  expect(changes).toEqual([]);
  expect(findings[0]?.message).toContain("Rename A");
});
