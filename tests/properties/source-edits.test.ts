/** Edits of configuration and of imports, as the migration makes them: through a workspace, to a file on disk. */
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeBytes } from "../../src/system/splice.ts";
import { createProject } from "../migration/support/project.ts";
import { isUtf8, oneOf, runs, saving, utf8 } from "./support.ts";

const WHY = { summary: "Edit", evidence: "A test" };

/** Gives a function that edits a text, and checks what holds for every edit. */
async function editorOf(path) {
  const { context, read } = await createProject({ files: { [path]: "" } });
  const edited = (bytes, edit) => {
    writeBytes(join(context.workspace.dir, path), bytes);
    context.workspace.refresh();
    edit(context);
    return read(path);
  };
  const checked = (text, { save, bom, newline }, edit) => {
    const plain = edited(utf8(text), edit);
    const once = edited(save(utf8(text)), edit);
    // A file of one line does not tell its line ends.
    if (text.includes("\n") || newline === "\n") expect(once, "as it is saved makes no difference").toBe(save(plain));
    expect(once.startsWith(bom) && isUtf8(once), "it is still UTF-8").toBe(true);
    expect(edited(once, edit), "the second time changes nothing").toBe(once);
    return Buffer.from(plain, "latin1").toString();
  };
  return { checked, edited };
}

const linesOf = (text) => text.split("\n").filter((line) => line.trim() !== "");

/** The lines of `before` that `after` lacks, in the same order, other than those that the edit owns. */
function lost(before, after, isOwn = () => false) {
  const rest = linesOf(after);
  return linesOf(before).filter((line) => {
    if (isOwn(line)) return false;
    const at = rest.indexOf(line);
    if (at >= 0) rest.splice(0, at + 1);
    return at < 0;
  });
}

const KEYS = ["a.b", "a.c.d", "a.c.e", "a.f", "g.h.i", "g.j", "k"];
const newKey = oneOf("a.x", "a.c.x", "a.x.y", "g.h.x", "x", "x.y.z");
/** Each setting has a value and comments of its own, so that a line tells whose it is. */
const settings = (values) =>
  fc.subarray(KEYS).chain((keys) =>
    fc.tuple(
      ...keys.map((key) =>
        fc.record({
          key: oneOf(key),
          value: oneOf(...values),
          above: oneOf("", "", "\n", `# above ${key}, voilà\n`),
          style: fc.nat(2),
        }),
      ),
    ),
  );
const ending = oneOf("\n", "\n", "", "\n\n", "\n# the end, voilà\n");

const properties = fc
  .tuple(settings(["1", "voilà", "a=b:c # d", "C:\\\\", "one, \\\n    two", "@version@"]), ending)
  .map(([all, end]) => {
    const lines = all.map(
      ({ key, value, above, style }) => above + [`${key}=`, `  ${key} = `, `${key}: `][style] + value,
    );
    return lines.join("\n") + end;
  });

const yaml = fc
  .tuple(
    settings(["1", "voilà", "'it''s'", "@version@", "[1, 2]", "|\n  one\n\n  two", "\n  - one\n  - two"]),
    oneOf("  ", "    "),
    oneOf("", "---\n", "# top\n\n"),
    ending,
  )
  .map(([all, unit, start, end]) => {
    let open = [];
    const lines = all.flatMap(({ key, value, above, style }) => {
      const path = key.split(".");
      const shared = path.findIndex((segment, depth) => segment !== open[depth]);
      open = path;
      const indent = unit.repeat(path.length - 1);
      const comment = style === 0 && !value.includes("\n") ? ` # after ${key}` : "";
      return [
        ...path.slice(shared, -1).map((segment, depth) => `${unit.repeat(shared + depth)}${segment}:`),
        `${above.replace("#", `${indent}#`)}${indent}${path.at(-1)}: ${value.replace(/\n(?=.)/g, `\n${indent}`)}${comment}`,
      ];
    });
    return start + lines.join("\n") + end;
  });

describe.each([
  ["application.properties", properties],
  ["application.yml", yaml],
])("an edit of %s", (name, file) => {
  const path = `src/main/resources/${name}`;
  const comments = (text) => (text.match(/# (above|after|top|the end).*/g) ?? []).sort();

  /** `edit` gets the entry that was picked. `expected` gets the settings before, and gives those after. */
  async function holds(edit, expected, more) {
    const { checked, edited } = await editorOf(path);
    const read = (text) => {
      let entries = [];
      edited(utf8(text), ({ config }) => {
        entries = config.entries().map(({ key, value }) => [key, value.replace(/[ \n]+/g, " ")]);
      });
      return Object.fromEntries(entries);
    };
    const property = fc.property(file, saving, fc.nat(), newKey, (text, way, pick, fresh) => {
      const before = read(text);
      const key = Object.keys(before)[pick % Object.keys(before).length];
      const after = checked(text, way, (context) => {
        const entry = context.config.entries().find((each) => each.key === key);
        edit(context, entry, fresh);
      });
      const { [key]: _, ...others } = before;
      expect(read(after)).toEqual(expected({ before, others, key, fresh }));
      more({ text, after, key });
    });
    fc.assert(property, runs(80));
  }

  /** At most the lines of the setting itself, and of the mappings that hold it. */
  function expectOwnLines({ text, after, key = "none" }) {
    const isOwn = (line) =>
      line.includes(` ${key}`) ||
      line.startsWith(key) ||
      /^ *(- )?(one|two)/.test(line) ||
      key.split(".").includes(line.trim().split(":")[0]);
    expect(lost(text, after, isOwn)).toEqual([]);
  }

  it("that adds a key keeps every line", () =>
    holds(
      ({ config, modules }, _, key) => config.set(modules[0], { key, value: "new", comment: "why" }, WHY),
      ({ before, fresh }) => ({ ...before, [fresh]: "new" }),
      ({ text, after }) => expect(lost(text, after)).toEqual([]),
    ));

  it("that renames a key keeps its value, every comment and every other line", () =>
    holds(
      ({ config }, entry, key) => entry && config.rename(entry, key, WHY),
      ({ before, others, key, fresh }) => (key ? { ...others, [fresh]: before[key] } : before),
      (result) => {
        expect(comments(result.after)).toEqual(comments(result.text));
        expectOwnLines(result);
      },
    ));

  it("that sets a value keeps every other line", () =>
    holds(
      ({ config }, entry) => entry && config.setValue(entry, "new", WHY),
      ({ before, key }) => (key ? { ...before, [key]: "new" } : before),
      (result) => {
        expect(comments(result.after)).toEqual(comments(result.text));
        expectOwnLines(result);
      },
    ));
});

it("a key that is added after an unfinished line of properties is a key of its own", async () => {
  const { checked } = await editorOf("src/main/resources/application.properties");
  const add = ({ config, modules }) => config.set(modules[0], { key: "x", value: "1" }, WHY);
  const property = fc.property(saving, oneOf("", "\n"), (way, end) => {
    expect(checked(`a=1\nb=2\\${end}`, way, add)).toBe("a=1\nb=2\\\n\nx=1\n");
  });
  fc.assert(property, runs(16));
});

it("an edit of imports gives the imports that were asked for, and keeps every comment and all the code", async () => {
  const NAMES = ["java.util.List", "java.util.Map", "javax.a.B", "org.a.A", "org.b.Été", "org.c.C", "static org.a.A.m"];
  const NEW = ["java.io.File", "jakarta.a.D", "org.b.E", "org.c.C"];
  const CODE = "/** Voilà. */\nclass A { char é = 'à'; }\n";
  const line = (name) =>
    fc
      .tuple(oneOf("", "", "\n", `// above ${name}\n`), oneOf("", "", ` // after ${name}, voilà`))
      .map(([above, after]) => `${above}import ${name};${after}\n`);
  const file = fc
    .tuple(
      oneOf("", "package p;\n\n", "/* Licence */\npackage p; // voilà\n"),
      fc.shuffledSubarray(NAMES).chain((names) => fc.tuple(...names.map(line))),
      oneOf("", "\n"),
    )
    .map(([head, lines, gap]) => head + lines.join("") + gap + CODE);
  const importsOf = (text) => [...text.matchAll(/^import (.*?);/gm)].map(([, name]) => name).sort();
  const commentsOf = (text) => (text.match(/\/\/.*/g) ?? []).sort();
  const { checked } = await editorOf("src/main/java/A.java");
  const plain = oneOf(...NAMES.filter((name) => /^[\w.]+$/.test(name) && !NEW.includes(name)));
  const edits = fc.tuple(
    plain,
    fc.option(oneOf(...NEW), { nil: undefined }),
    fc.subarray([...NEW, "static org.z.Z.n"]),
  );
  const property = fc.property(file, saving, edits, (text, way, [from, to, added]) => {
    const after = checked(text, way, ({ java }) =>
      java.visit("class", (each) => {
        each.renameImport(from, to);
        for (const name of added) each.addImport(name.replace("static ", ""), { static: name.startsWith("static") });
        each.explain(each.root, WHY.summary, WHY.evidence);
      }),
    );
    const renamed = importsOf(text).flatMap((name) => (name === from ? (to ?? []) : name));
    expect(importsOf(after)).toEqual([...new Set([...renamed, ...added])].sort());
    expect(commentsOf(after)).toEqual(commentsOf(text));
    expect(lost(text, after, (each) => each.startsWith(`import ${from};`))).toEqual([]);
    expect(after.endsWith(CODE)).toBe(true);
  });
  fc.assert(property, runs(250));
});
