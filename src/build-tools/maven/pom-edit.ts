/** Edits of a POM's XML. Each changes the bytes of its own value or element, and no others. */

import type { FileSplice } from "../../jvm/build/build-files.ts";
import { artifactOf, type Coordinates, groupOf } from "../../jvm/coordinates.ts";
import { escapeXml, renderXml, type XmlElement, type XmlSpec } from "../../jvm/xml.ts";
import { trimBytesEnd } from "../../system/byte-text.ts";
import { applySplices, lineEnding, lineStart } from "../../system/splice.ts";
import type { Pom, Site } from "./pom.ts";

/** A CDATA section or a processing instruction can hold what looks like a comment. */
const MARKUP = /(<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>)/s;

/** `<a x="1"/>` as `<a x="1">content</a>`. */
function opened({ pom, element }: Site, content: string): FileSplice {
  return { file: pom.path, start: element.end - "/>".length, end: element.end, text: `>${content}</${element.name}>` };
}

/** Keeps the white space, comments and CDATA markers around and inside the old value. */
export function setValue({ pom, element }: Site, value: string): FileSplice {
  const escaped = escapeXml(value);
  if (element.contentStart === element.end) return opened({ pom, element }, escaped);
  let isPending = true;
  const replaced = (old: string, by: string): string => {
    const start = old.search(/[^ \t\r\n]/);
    if (start === -1) return old;
    const text = old.slice(0, start) + (isPending ? by : "") + old.slice(trimBytesEnd(old).length);
    isPending = false;
    return text;
  };
  const parts = pom.bytes.slice(element.contentStart, element.contentEnd).split(MARKUP);
  const content = parts.map((part) => {
    if (!part.startsWith("<")) return replaced(part, escaped);
    if (!part.startsWith("<![")) return part;
    // A character reference works only outside a CDATA section.
    const outside = escaped.replace(/(&#\d+;)+/g, "]]>$&<![CDATA[");
    return `<![CDATA[${replaced(part.slice("<![CDATA[".length, -"]]>".length), outside)}]]>`;
  });
  const text = (isPending ? escaped : "") + content.join("");
  const [start, end] = [element.contentStart, element.contentEnd];
  return { file: pom.path, start, end, text: element.text === value ? parts.join("") : text };
}

/** The white space before an element that starts its line. */
function indentOf(bytes: string, offset: number): string | undefined {
  const before = bytes.slice(lineStart(bytes, offset), offset);
  return /^[ \t]*$/.test(before) ? before : undefined;
}

/** Also removes the element's line if nothing else is on it. Comments inside the element are kept. */
export function removeElement({ pom, element }: Site): FileSplice {
  const { bytes } = pom;
  const indent = indentOf(bytes, element.start);
  const comments = bytes
    .slice(element.start, element.end)
    .split(MARKUP)
    .filter((part) => part.startsWith("<!--"));
  if (comments.length > 0) {
    const text = comments.join(indent === undefined ? " " : lineEnding(bytes) + indent);
    return { file: pom.path, start: element.start, end: element.end, text };
  }
  const rest = /^[ \t]*\r?\n/.exec(bytes.slice(element.end))?.[0];
  return indent !== undefined && rest
    ? { file: pom.path, start: element.start - indent.length, end: element.end + rest.length, text: "" }
    : { file: pom.path, start: element.start, end: element.end, text: "" };
}

function indentUnit(pom: Pom): string {
  const [first] = pom.root.children;
  return (first && indentOf(pom.bytes, first.start)) || "  ";
}

/** Adds a sibling on a line of its own, in the file's indentation, after any comment that ends the element's line. */
export function insertAfter({ pom, element }: Site, spec: XmlSpec): FileSplice {
  const newline = lineEnding(pom.bytes);
  const indent = indentOf(pom.bytes, element.start) ?? "";
  const at =
    element.end + (/^[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*\r?\n)/.exec(pom.bytes.slice(element.end))?.[0].length ?? 0);
  return {
    file: pom.path,
    start: at,
    end: at,
    text: newline + indent + renderXml(spec, indent, indentUnit(pom), newline),
  };
}

/** Adds children at the end of `path` below the site, creating the elements of that path that are missing. */
export function appendTo({ pom, element }: Site, path: readonly string[], specs: readonly XmlSpec[]): FileSplice {
  const [name, ...rest] = path;
  const next: XmlElement | undefined = element.children.find((each) => each.name === name);
  if (next) return appendTo({ pom, element: next }, rest, specs);
  const added = path.reduceRight<readonly XmlSpec[]>((inner, outer) => [[outer, inner]], specs);
  const last = element.children.at(-1);
  if (last) {
    const edits = added.map((spec) => insertAfter({ pom, element: last }, spec));
    const at = edits[0]?.start ?? last.end;
    return { file: pom.path, start: at, end: at, text: edits.map(({ text }) => text).join("") };
  }
  const indent = indentOf(pom.bytes, element.start) ?? "";
  const whole = renderXml([element.name, added], indent, indentUnit(pom), lineEnding(pom.bytes));
  const content = whole.slice(`<${element.name}>`.length, -`</${element.name}>`.length);
  if (element.contentStart === element.end) return opened({ pom, element }, content);
  const kept = trimBytesEnd(pom.bytes.slice(element.contentStart, element.contentEnd));
  return { file: pom.path, start: element.contentStart + kept.length, end: element.contentEnd, text: content };
}

export function editedBytes(pom: Pom, edits: readonly FileSplice[]): string {
  return applySplices(
    pom.bytes,
    edits.filter((edit) => edit.file === pom.path),
  );
}

export function coordinatesXml({ name, version, type, classifier }: Coordinates): XmlSpec[] {
  const fields = { groupId: groupOf(name), artifactId: artifactOf(name), version, type, classifier };
  return Object.entries(fields).flatMap(([key, value]) => (value ? [[key, value] as const] : []));
}
