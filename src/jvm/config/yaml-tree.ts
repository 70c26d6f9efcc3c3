import { Composer, type CST, isMap, isNode, isScalar, Lexer, Parser, type YAMLMap } from "yaml";
import { BOM, trimBytesEnd } from "../../system/byte-text.ts";
import { LIMITS, type Limit, LimitError, requireWithin } from "../../system/limits.ts";
import type { Setting } from "./config-file.ts";

/** A key of a YAML mapping, or a document's root, which has an empty path. */
export interface YamlEntry {
  path: string[];
  parent: YamlEntry | undefined;
  children: YamlEntry[];
  /** Where the key starts. */
  start: number;
  keyEnd: number;
  /** Where the value ends. */
  end: number;
  /** Whether its lines can be cut and pasted: not within braces, and not shared through an anchor. */
  movable: boolean;
  /** Absent when its value is a mapping. */
  setting: Setting | undefined;
}

export function emptyRoot(at: number): YamlEntry {
  return {
    path: [],
    parent: undefined,
    children: [],
    start: at,
    keyEnd: at,
    end: at,
    movable: true,
    setting: undefined,
  };
}

/** A dot in brackets is part of its segment. */
export function segmentsOf(key: string): string[] {
  return key.split(/\.(?![^[]*\])/);
}

function addChildren(parent: YamlEntry, map: YAMLMap, bytes: string, document: number, shift: number): void {
  parent.movable &&= !map.flow && !map.anchor;
  for (const { key, value } of map.items) {
    if (!isScalar(key) || !key.range) continue;
    const [start, keyEnd] = [key.range[0] + shift, key.range[1] + shift];
    const range = isNode(value) ? value.range : undefined;
    const valueStart = range ? range[0] + shift : keyEnd;
    const valueEnd = range ? valueStart + trimBytesEnd(bytes.slice(valueStart, range[1] + shift)).length : keyEnd;
    const name = String(key.source ?? key.value);
    requireWithin(LIMITS.yamlKey, parent.path.join(".").length + name.length);
    const path = [...parent.path, ...segmentsOf(name)];
    const entry: YamlEntry = {
      path,
      parent,
      children: [],
      start,
      keyEnd,
      end: valueEnd,
      movable: parent.movable,
      setting: undefined,
    };
    parent.children.push(entry);
    if (isMap(value)) addChildren(entry, value, bytes, document, shift);
    else {
      const text =
        isScalar(value) && value.type !== "PLAIN"
          ? String(value.value).replaceAll("\ue000", "@")
          : bytes.slice(valueStart, valueEnd);
      entry.setting = { key: path.join("."), value: text, document, start, valueStart, valueEnd };
    }
  }
  // The parser counts the comments below a mapping as part of it.
  if (!map.flow) parent.end = parent.children.at(-1)?.end ?? parent.end;
}

/** Throws at the nesting limit. The library itself would continue until its stack overflows. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document, and the scalar that is being read.
    requireWithin(LIMITS.yamlNesting, parser.stack.length - 2);
  }
  yield* parser.end();
}

function parse(bytes: string): YamlEntry[] | undefined {
  requireWithin(LIMITS.configFile, bytes.length);
  const shift = bytes.startsWith(BOM) ? BOM.length : 0;
  // Maven's `@property@` placeholders are not YAML until they have been filtered.
  const tokens = tokensOf(bytes.slice(shift).replaceAll("@", "\ue000"));
  const documents = [...new Composer({ uniqueKeys: false }).compose(tokens)];
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  return documents.map(({ contents, range }, document) => {
    const root = emptyRoot(range[1] + shift);
    if (isMap(contents)) addChildren(root, contents, bytes, document, shift);
    return root;
  });
}

/** Each document's root. There are none when the text is not YAML, or is past a limit. */
export function readYamlTree(bytes: string): { roots?: YamlEntry[] | undefined; limit?: Limit } {
  try {
    return { roots: parse(bytes) };
  } catch (error) {
    if (error instanceof LimitError) return { limit: error.limit };
    throw error;
  }
}

export function entriesBelow(entry: YamlEntry): YamlEntry[] {
  return entry.children.flatMap((each) => [each, ...entriesBelow(each)]);
}
