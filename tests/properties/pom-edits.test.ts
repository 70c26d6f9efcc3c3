/** An edit changes only its own bytes, and nothing the second time. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parsePom } from "../../src/build-tools/maven/pom.ts";
import { appendTo, editedBytes, insertAfter, removeElement, setValue } from "../../src/build-tools/maven/pom-edit.ts";
import { child, textOf } from "../../src/jvm/xml.ts";
import { applySplices, lineAt, lineFinder } from "../../src/system/splice.ts";
import { oneOf, runs, saving, utf8 } from "./support.ts";

describe("splices", () => {
  const bytes = fc.string({ unit: oneOf("a", "\n", "\r\n", "\xe9", "\xa0", "$&", "$1"), maxLength: 6 });
  const pieces = fc.array(fc.tuple(bytes, bytes, bytes), { maxLength: 6 });

  it("replace their own ranges, in whatever order and however often they are given", () => {
    const property = fc.property(pieces, fc.nat(), (parts, turn) => {
      let [before, after] = ["", ""];
      const splices = parts.map(([kept, old, text]) => {
        const start = before.length + kept.length + 1;
        [before, after] = [`${before}|${kept}${old}`, `${after}|${kept}${text}`];
        return { start, end: start + old.length, text };
      });
      const given = [...splices.slice(turn % 7).reverse(), ...splices];
      expect(applySplices(before, given)).toBe(after);
    });
    fc.assert(property, runs(500));
  });

  it("are refused when they overlap", () => {
    const property = fc.property(fc.nat(9), fc.integer({ min: 1, max: 9 }), fc.nat(9), (start, length, offset) => {
      const inside = start + (offset % length);
      const splices = [
        { start, end: start + length, text: "a" },
        { start: inside, end: inside + 1, text: "b" },
      ];
      expect(() => applySplices("x".repeat(20), splices)).toThrow(/overlap/);
    });
    fc.assert(property, runs(100));
  });

  it("are placed on the same line by both ways of counting", () => {
    const property = fc.property(bytes, fc.nat(12), (text, at) => lineFinder(text)(at) === lineAt(text, at));
    fc.assert(property, runs(300));
  });
});

describe("an edit of a POM", () => {
  const some = (...parts) => fc.array(oneOf(...parts), { maxLength: 4 }).map((all) => all.join(""));
  const inner = some(" ", "\t", "\n", "<!-- voilà <v>9</v> -->", "<?pi <!-- 9 ?>");
  const outer = fc
    .tuple(inner, some("<x a='>'/>", "<name>Zoë à 😀</name>", "<y><![CDATA[<v>9</v><!--]]></y>", "\n  "), inner)
    .map((parts) => parts.join(""));
  const old = oneOf("1.0", "${a.b}", "voilà", "a &amp; b", "one two", "&#263;");
  const layout = fc.record({
    saving,
    before: outer,
    after: outer,
    lead: inner,
    tail: inner,
    tag: oneOf("v", 'v a="/>"'),
  });

  const fileOf = ({ saving: { save }, before, after }, middle) =>
    save(utf8(`<project>${before}${middle}${after}</project>\n`));
  const holding = (way, value) => fileOf(way, `<${way.tag}>${way.lead}${value}${way.tail}</v>`);
  const rootOf = (bytes) => parsePom("pom.xml", bytes).root;
  const edited = (bytes, path, edit) => {
    const pom = parsePom("pom.xml", bytes);
    return editedBytes(pom, [edit({ pom, element: child(pom.root, ...path) })]);
  };
  const set = (bytes, value) => edited(bytes, ["v"], (site) => setValue(site, value));

  it("that sets a value changes no other byte", () => {
    const section = oneOf(
      (text) => text,
      (text) => `<![CDATA[${text}]]>`,
    );
    const property = fc.property(layout, old, section, (way, value, wrap) => {
      expect(set(holding(way, wrap(value)), "2.1")).toBe(holding(way, wrap("2.1")));
    });
    fc.assert(property, runs(500));
  });

  it("that sets any text reads back as that text, and changes nothing the second time", () => {
    const value = fc.string({ unit: oneOf("1", "a b", "<", "&", "]]>", "$&", "é", "ć", "😀"), minLength: 1 });
    const element = oneOf("<v/>", '<v a="1" />', "<v></v>", "<v> 1<!-- c -->0 </v>", "<v><![CDATA[1]]></v>");
    const property = fc.property(layout, element, value, (way, written, text) => {
      const once = set(fileOf(way, written), text);
      const [before, after] = [fileOf(way, written), once].map((bytes) => child(rootOf(bytes), "v"));
      expect([after.text, after.attributes]).toEqual([text, before.attributes]);
      expect(once.slice(0, after.start) + once.slice(after.end)).toBe(fileOf(way, ""));
      expect(set(once, text)).toBe(once);
    });
    fc.assert(property, runs(500));
  });

  it("that removes an element takes no comment, and nothing else but white space", () => {
    const packed = (bytes) => bytes.replace(/[ \t\r\n]/g, "");
    const property = fc.property(layout, oneOf("1", "<![CDATA[<!-- no comment -->]]>"), (way, value) => {
      const comments = (way.lead + way.tail).replaceAll("<?pi <!-- 9 ?>", "");
      expect(packed(edited(holding(way, value), ["v"], removeElement))).toBe(packed(fileOf(way, comments)));
    });
    fc.assert(property, runs(500));
  });

  it("that adds an element only inserts, in the file's line ends", () => {
    const property = fc.property(layout, (way) => {
      const before = holding(way, "1");
      const pom = parsePom("pom.xml", before);
      const edit = insertAfter({ pom, element: child(pom.root, "v") }, ["w", [["z", "é<"]]]);
      const after = editedBytes(pom, [edit]);
      expect(after.slice(0, edit.start) + after.slice(edit.start + edit.text.length)).toBe(before);
      expect(new Set(edit.text.match(/\r?\n/g))).toEqual(new Set([way.saving.newline]));
      expect(textOf(rootOf(after), "w", "z")).toBe("é<");
    });
    fc.assert(property, runs(300));
  });

  it("that appends below a path keeps the attributes, the comments and all around it", () => {
    const element = oneOf('<v a="1"/>', '<v a="1">\n</v>', '<v a="1"><!-- à --></v>', '<v a="1">\n\t<w/>\n</v>');
    const property = fc.property(layout, element, (way, written) => {
      const after = edited(fileOf(way, written), [], (site) => appendTo(site, ["v", "w"], [["z", "1"]]));
      const { start, end, attributes } = child(rootOf(after), "v");
      expect([textOf(rootOf(after), "v", "w", "z"), attributes]).toEqual(["1", { a: "1" }]);
      expect(after.slice(0, start) + after.slice(end)).toBe(fileOf(way, ""));
      expect(after.slice(start, end).includes(utf8("<!-- à -->"))).toBe(written.includes("à"));
    });
    fc.assert(property, runs(300));
  });
});
