import { applySplices, breakBefore, lineEnding, lineStart, type Splice } from "../../system/splice.ts";
import { type ConfigFormat, canonicalKey, type Setting, unconditional } from "./config-file.ts";
import { emptyRoot, entriesBelow, readYamlTree, segmentsOf, type YamlEntry } from "./yaml-tree.ts";

function read(bytes: string): Setting[] | undefined {
  return readYamlTree(bytes)
    .roots?.flatMap(entriesBelow)
    .flatMap(({ setting }) => setting ?? []);
}

/** The offset of the line's end, before its line break. */
function lineEnd(bytes: string, offset: number): number {
  return offset + bytes.slice(offset).search(/\r?\n|$/);
}

function columnOf(bytes: string, entry: YamlEntry): number {
  return entry.start - lineStart(bytes, entry.start);
}

/** Where an entry starts, including the comments directly above it, but not the comments at the top of the file. */
function blockStart(bytes: string, entry: YamlEntry): number {
  const own = lineStart(bytes, entry.start);
  const top = lineStart(bytes, 0);
  let start = own;
  while (start > top && /^[ \t]*#/.test(bytes.slice(lineStart(bytes, start - 1), start)))
    start = lineStart(bytes, start - 1);
  return start === top ? own : start;
}

function isPrefix(prefix: readonly string[], path: readonly string[]): boolean {
  return (
    prefix.length < path.length &&
    prefix.every((segment, index) => canonicalKey(segment) === canonicalKey(path[index] ?? ""))
  );
}

/** The deepest mapping that `path` can be added to. */
function homeOf(root: YamlEntry, path: readonly string[]): YamlEntry {
  const homes = entriesBelow(root).filter((entry) => entry.children.length > 0 && isPrefix(entry.path, path));
  return homes.toSorted((a, b) => b.path.length - a.path.length)[0] ?? root;
}

function indentUnit(bytes: string, root: YamlEntry): number {
  const nested = entriesBelow(root).find(({ parent, movable }) => movable && parent?.parent);
  return nested?.parent ? columnOf(bytes, nested) - columnOf(bytes, nested.parent) : 2;
}

/** An entry without its key: its comments, what follows the key on its line, and further lines relative to the key. */
interface Body {
  /** Where it comes from, when it is being moved. */
  entry?: YamlEntry;
  comments: string[];
  rest: string;
  more: string[];
}

/** The lines that set `path` within `home`: nested, or as one dotted key where the file writes keys that way. */
function render(bytes: string, root: YamlEntry, home: YamlEntry, path: readonly string[], body: Body): string {
  const segments = path.slice(home.path.length);
  const [first] = home.children;
  const flat =
    first !== undefined && home.children.every((each) => each.setting && each.path.length > home.path.length + 1);
  // A key that already has a value cannot also open a mapping.
  const blocked = home.children.some((each) => each.setting && each !== body.entry && isPrefix(each.path, path));
  const keys = flat || blocked ? [segments.join(".")] : segments;
  const indent = (depth: number): string =>
    " ".repeat((first ? columnOf(bytes, first) : 0) + depth * indentUnit(bytes, root));
  const inner = indent(keys.length - 1);
  return [
    ...keys.slice(0, -1).map((key, depth) => `${indent(depth)}${key}:`),
    ...body.comments.map((comment) => inner + comment),
    inner + keys.at(-1) + body.rest,
    ...body.more.map((line) => (line === "" ? line : inner + line)),
  ].join(lineEnding(bytes));
}

/** The entry, or its outermost ancestor below `limit` that holds nothing else. */
function branchOf(entry: YamlEntry, limit: YamlEntry): YamlEntry {
  const { parent } = entry;
  return parent?.parent && parent !== limit && parent.children.length === 1 ? branchOf(parent, limit) : entry;
}

function commentsIn(text: string): string[] {
  return text.match(/(?<=^|[ \t\n])#[^\r\n]*/g) ?? [];
}

/** Removes whole lines, and one of the two blank lines that would otherwise meet. */
function cut(bytes: string, start: number, end: number): Splice {
  const blankBefore = start === lineStart(bytes, 0) || /\n\r?\n$/.test(bytes.slice(0, start));
  const rest = (blankBefore ? /^(\r?\n){1,2}/ : /^\r?\n/).exec(bytes.slice(end))?.[0] ?? "";
  const last = end + rest.length === bytes.length;
  const lead = last ? ((rest ? /(?<=\n)\r?\n$/ : /(?<![\r\n])[\r\n]+$/).exec(bytes.slice(0, start))?.[0] ?? "") : "";
  return { start: start - lead.length, end: end + rest.length, text: "" };
}

function locate(bytes: string, setting: Setting): { root: YamlEntry; entry: YamlEntry } | undefined {
  const root = readYamlTree(bytes).roots?.[setting.document];
  const entry = root && entriesBelow(root).find(({ start }) => start === setting.start);
  return root && entry && { root, entry };
}

/** Returns the splices only if the edited file sets exactly the expected keys and values. */
function verified(
  bytes: string,
  splices: Splice[],
  expected: readonly Pick<Setting, "key" | "value" | "document">[],
): Splice[] | undefined {
  const digest = (settings: typeof expected): string =>
    settings
      .map(({ key, value, document }) => `${document} ${canonicalKey(key)} ${value.replace(/\s+/g, " ")}`)
      .sort()
      .join("\n");
  const after = read(applySplices(bytes, splices));
  return after && digest(after) === digest(expected) ? splices : undefined;
}

/** Finds the mapping that has the same name as `branch` but does not contain it, among `home` and its ancestors. */
function sameNamedMapping(branch: YamlEntry, home: YamlEntry | undefined): YamlEntry | undefined {
  if (!home?.parent || (home.start <= branch.start && branch.end <= home.end)) return undefined;
  return home.path.at(-1) === branch.path.at(-1) ? home : sameNamedMapping(branch, home.parent);
}

function commentsAbove(bytes: string, entry: YamlEntry, comments: readonly string[]): Splice[] {
  const text = comments.map((comment) => comment + lineEnding(bytes) + " ".repeat(columnOf(bytes, entry))).join("");
  return [{ start: entry.start, end: entry.start, text }];
}

/**
 * The comments that move with the entry. A comment on a whole mapping goes above the mapping of the same name in the
 * new place.
 */
function commentsOf(
  bytes: string,
  branch: YamlEntry,
  entry: YamlEntry,
  home: YamlEntry,
): { comments: string[]; inherited: Splice[] } {
  const above = commentsIn(bytes.slice(blockStart(bytes, branch), branch.start));
  const [next] = branch.children;
  if (branch === entry || !next) return { comments: above, inherited: [] };
  const within = commentsIn(bytes.slice(branch.start, blockStart(bytes, next)));
  const { comments, inherited } = commentsOf(bytes, next, entry, home);
  const heir = sameNamedMapping(branch, home);
  return heir
    ? { comments: [...within, ...comments], inherited: [...commentsAbove(bytes, heir, above), ...inherited] }
    : { comments: [...above, ...within, ...comments], inherited };
}

function move(bytes: string, root: YamlEntry, entry: YamlEntry, path: readonly string[]): Splice[] | undefined {
  const home = homeOf(root, path);
  const own = path.slice(entry.parent?.path.length);
  const dotted = entry.path.length - (entry.parent?.path.length ?? 0) > 1;
  const staysPut = entry.parent !== undefined && isPrefix(entry.parent.path, path);
  if (staysPut && (dotted || own.length === 1 || !entry.movable)) {
    return [{ start: entry.start, end: entry.keyEnd, text: own.join(".") }];
  }
  if (!entry.movable || !home.movable) return undefined;

  const branch = branchOf(entry, home);
  const [start, end] = [blockStart(bytes, branch), lineEnd(bytes, entry.end)];
  const [rest = "", ...more] = bytes.slice(entry.keyEnd, end).split(/\r?\n/);
  const outdent = new RegExp(`^ {0,${columnOf(bytes, entry)}}`);
  const { comments, inherited } = commentsOf(bytes, branch, entry, home);
  const text = render(bytes, root, home, path, {
    entry,
    comments,
    rest,
    more: more.map((line) => line.replace(outdent, "")),
  });
  if (branch.parent === home) return [{ start, end, text }];
  const after = home.children.find((each) => each.start <= entry.start && entry.end <= each.end) ?? home;
  const at = lineEnd(bytes, after.end);
  const gap = lineEnding(bytes).repeat(home === root && /\n\r?\n\w/.test(bytes) ? 2 : 1);
  if (at === end) return [{ start: start - lineEnding(bytes).length, end, text: gap + text }];
  return [...inherited, cut(bytes, start, end), { start: at, end: at, text: gap + text }];
}

export const yamlFormat: ConfigFormat = {
  read,
  limitPassed: (bytes) => readYamlTree(bytes).limit,
  rename(bytes, setting, key) {
    const found = locate(bytes, setting);
    const splices = found && move(bytes, found.root, found.entry, segmentsOf(key));
    const expected = read(bytes)?.map((each) => (each.start === setting.start ? { ...each, key } : each));
    return splices && expected && verified(bytes, splices, expected);
  },
  add(bytes, key, value, comment) {
    const newline = lineEnding(bytes);
    const settings = read(bytes) ?? [];
    const document = unconditional(settings)[0]?.document;
    const root = (document !== undefined && readYamlTree(bytes).roots?.[document]) || emptyRoot(0);
    const path = segmentsOf(key);
    const home = homeOf(root, path);
    const text = render(bytes, root, home, path, {
      comments: comment ? [`# ${comment}`] : [],
      rest: `: ${value}`,
      more: [],
    });
    const added = { key, value: value.replace(/^(["'])(.*)\1$/, "$2"), document: document ?? 0 };
    const insert = (at: number, lines: string, others: readonly Setting[]): Splice[] | undefined =>
      verified(bytes, [{ start: at, end: at, text: lines }], [...others, added]);
    if (document !== undefined) return insert(lineEnd(bytes, home.end), newline + text, settings);
    if (settings.length === 0) return insert(bytes.length, breakBefore(bytes, bytes.length) + text + newline, []);
    // Every existing document belongs to a profile. Put the new one first, so that they still override it.
    const separator = /^---/m.test(bytes.slice(lineStart(bytes, 0), settings[0]?.start)) ? "" : `---${newline}`;
    const shifted = settings.map((each) => ({ ...each, document: each.document + 1 }));
    return insert(lineStart(bytes, 0), text + newline + separator, shifted);
  },
};
