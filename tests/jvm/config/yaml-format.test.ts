import { expect, test } from "vitest";
import { yamlFormat } from "../../../src/jvm/config/yaml-format.ts";
import { applySplices } from "../../../src/system/splice.ts";

function rename(text: string, from: string, to: string): string | undefined {
  const setting = yamlFormat.read(text)?.findLast(({ key }) => key === from);
  const splices = setting && yamlFormat.rename(text, setting, to);
  return splices && applySplices(text, splices);
}

test.each([
  ["a leaf in place", "a:\n  b: 1 # one\n  c: 2\n", "a.b", "a.x", "a:\n  x: 1 # one\n  c: 2\n"],
  ["a flat key", "a.b.c: 1\nd.e: 2\n", "a.b.c", "x.y", "x.y: 1\nd.e: 2\n"],
  [
    "a key one level deeper",
    "a:\n  b:\n    c: 1\n  d: 2\n",
    "a.b.c",
    "a.x.b.c",
    "a:\n  x:\n    b:\n      c: 1\n  d: 2\n",
  ],
  [
    "a key into a branch that exists",
    "a:\n  b: 1\n  c: 2\nx:\n  y: 3\n",
    "a.b",
    "x.b",
    "a:\n  c: 2\nx:\n  y: 3\n  b: 1\n",
  ],
  [
    "a key with its comments",
    "x:\n  y: 3\n\n# of a\na:\n  # of b\n  b: 1 # after\n",
    "a.b",
    "x.b",
    "x:\n  y: 3\n  # of a\n  # of b\n  b: 1 # after\n",
  ],
  [
    "a mapping's last key, with the mapping's comment",
    "x:\n  r:\n    a: 1\n\n# of r\nr:\n  b: 2\n",
    "r.b",
    "x.r.b",
    "x:\n  # of r\n  r:\n    a: 1\n    b: 2\n",
  ],
  [
    "a mapping's last key, with the comment of a mapping between them",
    "x:\n  r:\n    p:\n      a: 1\nr: # here\n  # of p\n  p:\n    # of b\n    b: 2\n",
    "r.p.b",
    "x.r.p.b",
    "x:\n  r:\n    # of p\n    p:\n      a: 1\n      # here\n      # of b\n      b: 2\n",
  ],
  ["a key to a new top level", "a:\n  c: 2\n  b: 1\n\nd: 4\n", "a.b", "x.b", "a:\n  c: 2\n\nx:\n  b: 1\n\nd: 4\n"],
  [
    "a list",
    "a:\n    b:\n    - 1\n    - 2\n    c: 3\n",
    "a.b",
    "a.x.b",
    "a:\n    x:\n        b:\n        - 1\n        - 2\n    c: 3\n",
  ],
  [
    "a block of text",
    "a:\n  b: |\n    one\n\n    two\nx:\n  y:\n    z: 1\n",
    "a.b",
    "x.y.b",
    "x:\n  y:\n    z: 1\n    b: |\n      one\n\n      two\n",
  ],
  ["a key within its own document", "x:\n  y: 1\n---\na:\n  b: 1\n", "a.b", "x.b", "x:\n  y: 1\n---\nx:\n  b: 1\n"],
  ["a key below a dotted one", "x.y:\n  z: 1\na:\n  b: 2\n", "a.b", "x.y.b", "x.y:\n  z: 1\n  b: 2\n"],
  ["a key below its own name", "a:\n  b: 1\n", "a.b", "a.b.c", "a:\n  b:\n    c: 1\n"],
  ["a key in braces, in place", "a: { b: 1 }\n", "a.b", "a.x.b", "a: { x.b: 1 }\n"],
  ["the last line of a file with no line end", "x:\n  y: 1\na:\n  b: 2", "a.b", "x.b", "x:\n  y: 1\n  b: 2"],
  [
    "with CRLF, a byte order mark, Latin-1 and a Maven placeholder",
    "\xef\xbb\xbfa:\r\n  b: caf\xe9\r\nx:\r\n  y: @v@\r\n",
    "a.b",
    "x.b",
    "\xef\xbb\xbfx:\r\n  y: @v@\r\n  b: caf\xe9\r\n",
  ],
])("renames %s", (_, before, from, to, after) => {
  expect(rename(before, from, to)).toBe(after);
});

test.each([
  ["out of braces", "a: { b: 1 }\n"],
  ["out of a mapping that an anchor shares", "a: &shared\n  b: 1\nc: *shared\n"],
])("refuses to move a key %s", (_, text) => {
  expect(rename(text, "a.b", "x.b")).toBeUndefined();
});

test.each([
  ["a:\n  b: 1\n# end\n---\nc: 2\n", "a:\n  b: 1\n  x:\n    # why\n    y: true\n# end\n---\nc: 2\n"],
  ["# nothing yet", "# nothing yet\na:\n  x:\n    # why\n    y: true\n"],
  ["a.b: 1\n", "a.b: 1\n# why\na.x.y: true\n"],
  ["spring.profiles: p\n---\na:\n  b: 1\n", "spring.profiles: p\n---\na:\n  b: 1\n  x:\n    # why\n    y: true\n"],
  [
    "spring.config.activate.on-profile: p\n",
    "a:\n  x:\n    # why\n    y: true\n---\nspring.config.activate.on-profile: p\n",
  ],
  ["---\nspring.profiles: p\n", "a:\n  x:\n    # why\n    y: true\n---\nspring.profiles: p\n"],
])("adds a key to %j", (before, after) => {
  expect(applySplices(before, yamlFormat.add(before, "a.x.y", "true", "why") ?? [])).toBe(after);
});
