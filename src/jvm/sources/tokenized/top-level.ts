/** Reads a Kotlin or Groovy file outside a migration. */

import { parse } from "node:path";
import { InputError } from "../../../system/errors.ts";
import { capitalized } from "../../../system/wording.ts";
import { withSimpleAnnotations } from "../annotation-names.ts";
import { plainStringOf } from "../outline.ts";
import type { Dialect } from "../tokens.ts";
import { readDeclarations, type TokenDeclared } from "./declarations.ts";
import { readHeader } from "./header.ts";
import { type Piece, readPieces } from "./pieces.ts";

interface Outline {
  dialect: Dialect;
  pieces: Piece[];
  declarations: TokenDeclared[];
}

/** `undefined` for a file in another language, or one that cannot be split into tokens. */
export function readOutline(path: string, bytes: string): Outline | undefined {
  const dialect = path.endsWith(".kt") ? "kotlin" : path.endsWith(".groovy") ? "groovy" : undefined;
  try {
    const pieces = dialect && readPieces(path, bytes, dialect);
    return dialect && pieces && { dialect, pieces, declarations: readDeclarations(pieces, dialect) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

interface TopLevel {
  packageName: string;
  /** The full names of the outermost classes that the file compiles to. */
  classes: string[];
  /** Those that a test runner should run: JUnit's tests, and the specifications of Spock and Kotest. */
  testClasses: string[];
}

/** The class that holds a Kotlin file's top-level functions and properties. */
function facadeOf(path: string, pieces: readonly Piece[]): string {
  const renamed = pieces.find(({ text, previous }) => text === "JvmName" && previous?.previous?.text === "file");
  const name = parse(path)
    .name.replace(/[^\p{L}\d_]/gu, "_")
    .replace(/^(?=\d)/, "_");
  return plainStringOf(renamed?.next?.children.at(-1)) ?? `${capitalized(name)}Kt`;
}

function isTestClass({ modifiers, supertypes, nameNode, pieces }: TokenDeclared): boolean {
  const isClass = pieces.some(({ text, next }) => text === "class" && next?.startIndex === nameNode.startIndex);
  if (!isClass || modifiers.some((each) => /^(abstract|sealed|annotation)$/.test(each))) return false;
  return (
    supertypes.some((name) =>
      /^(Specification|(Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect)Spec)$/.test(name),
    ) || /^\s*@(Parameterized|Repeated)?Test\b/m.test(withSimpleAnnotations(pieces.at(-1)?.text.slice(1) ?? ""))
  );
}

export function readTopLevel(path: string, bytes: string): TopLevel | undefined {
  const outline = readOutline(path, bytes);
  if (!outline) return undefined;
  const { packageName } = readHeader(outline.pieces);
  const top = outline.declarations.filter(({ owner }) => !owner);
  const types = top.filter(({ kind }) => kind === "type");
  const facade = types.length < top.length ? [facadeOf(path, outline.pieces)] : [];
  const qualified = (name: string): string => (packageName ? `${packageName}.${name}` : name);
  return {
    packageName,
    classes: [...types.map(({ name }) => name), ...facade].map(qualified),
    testClasses: types.filter(isTestClass).map(({ name }) => qualified(name)),
  };
}
