/**
 * A project's build files as they are written: what they declare, and how to edit that. Only `filesIn` and `writeEdit`
 * use the disk.
 */

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../system/collections.ts";
import { LIMITS, readWithin } from "../../system/limits.ts";
import { applySplices, type Splice, writeBytes } from "../../system/splice.ts";
import type { Module } from "./module.ts";

/** A `tool` is a plugin's dependency, an annotation processor or a build extension. */
export type DeclarationKind = "parent" | "bom" | "managed" | "dependency" | "plugin" | "tool";

/** A place in a build file. An edit of that file makes it out of date. */
export interface Place {
  /** Relative to the project's folder. It starts with `..` for a parent that is elsewhere in the repository. */
  file: string;
  line: number;
  /** The offset in the file. */
  start: number;
}

/** Where a version is written, and can be changed. */
export interface VersionSource {
  file: string;
  /** The property that holds the version. Absent when the declaration holds it. */
  property: string | undefined;
  /** The property holds the version of the project itself. */
  isProjectVersion: boolean;
}

/** One place where a build file names an artifact. */
export interface Declaration extends Place {
  kind: DeclarationKind;
  /** `group:artifact` */
  name: string;
  /** With the repository's own properties filled in. Any other property stays as `${name}`. */
  version: string | undefined;
  /** With no property filled in. */
  writtenVersion: string | undefined;
  /** Absent when there is no version, or when it is composed of parts or comes from outside the repository. */
  versionSource: VersionSource | undefined;
  /** Scope, classifier and type are absent where the default applies. */
  scope: string | undefined;
  classifier: string | undefined;
  type: string | undefined;
  /** What it excludes, each as `group:artifact`. */
  exclusions: string[];
  /** It gives a name and a version, and says nothing else. */
  isOnlyVersion: boolean;
  /** The profile that it belongs to, when only some builds use it. */
  profile: string | undefined;
  /** The whole declaration, as it is written. */
  text: string;
}

/** A named value that a build file defines, such as `h2.version`. */
export interface Property extends Place {
  name: string;
  /** With the repository's other properties filled in. */
  readonly value: string;
  writtenValue: string;
  profile: string | undefined;
}

export interface NewDependency {
  /** `group:artifact` */
  name: string;
  /** Leave it out when a parent or BOM manages the version. */
  version?: string | undefined;
  classifier?: string | undefined;
  /** `main` by default. */
  scope?: "main" | "test" | "runtime" | "provided" | undefined;
}

/** A planned change of one version. It names its place by content, so it stays valid across other edits. */
export interface VersionChange {
  file: string;
  kind: DeclarationKind | "property";
  /** The property's name, or `group:artifact`. */
  name: string;
  from: string;
  /** `undefined` removes the version, so that a parent or BOM manages it. */
  to: string | undefined;
  /** A property to remove as well, if nothing uses it afterwards. */
  unusedProperty?: string | undefined;
}

export interface FileSplice extends Splice {
  file: string;
}

/**
 * The splices that make a change, or the reason why the tool cannot make it. The list is empty if the change is already
 * made.
 */
export type BuildEdit = readonly FileSplice[] | { cannot: string };

export interface ReadFile {
  /** Gives a file's bytes by its path from the project's folder, or `undefined` when there is no such file. */
  (path: string): Promise<string | undefined>;
  /** The names of a folder's subfolders, for a build that finds its modules by looking. */
  foldersIn?(path: string): Promise<string[]>;
}

/**
 * All build files of a project at one moment. An edit changes nothing here: it gives the splices to write, which keep
 * every other byte of the file. Call `reread` after writing them.
 */
export interface BuildFiles {
  /** Each file's bytes by its path, the root's first. */
  readonly texts: ReadonlyMap<string, string>;
  /** The same files with their current bytes. */
  reread(read: (path: string) => string): BuildFiles;

  /** The projects that these files define, each as `group:artifact`. */
  ownNames(): string[];
  /** The highest Java release that the files set. It misses one that an outside parent sets. */
  declaredJava(): number | undefined;
  declarations(): readonly Declaration[];
  /** The module's own declarations, then those that it inherits within the repository. */
  declarationsFor(module: Module): readonly Declaration[];
  properties(): readonly Property[];

  /** Adds it near similar dependencies. If it is already declared with a narrower scope, only the scope changes. */
  addDependency(module: Module, dependency: NewDependency): BuildEdit;
  /** Keeps the scope, exclusions and comments. Without a `version`, the successor's version is left to the BOM. */
  replaceDependency(declaration: Declaration, successor: Omit<NewDependency, "scope">): BuildEdit;
  /** Also removes its version property, if nothing else uses that. */
  removeDeclaration(declaration: Declaration): BuildEdit;
  /** Changes the property where the version is in one. Adds a version where there is none. */
  setVersion(declaration: Declaration, version: string): BuildEdit;
  /** Makes the plugin run with this version of a library. A tool whose plugins share one classpath does not have this. */
  setPluginDependency?(plugin: string, name: string, version: string): BuildEdit;
  /** Wherever the module's dependencies exclude the artifact id `from`, they exclude `to` instead. */
  renameExclusion(module: Module, from: string, to: string): BuildEdit;
  removeProperty(property: Property): BuildEdit;
  /** Makes all the changes, or none when one of them no longer matches the files. */
  changeVersions(changes: readonly VersionChange[]): BuildEdit;
}

/** The dependencies that the module declares or inherits within the repository, outside profiles. */
export function declaredDependencies<T extends Declaration>(
  files: { declarationsFor(module: Module): readonly T[] },
  module: Module,
): T[] {
  return files.declarationsFor(module).filter(({ kind, profile }) => kind === "dependency" && !profile);
}

/**
 * What the names of similar dependencies start with, so that a new one can go beside them. A starter is similar to the
 * other starters, and a library to those of its group.
 */
export function familyPrefixOf(name: string): string {
  return name.replace(/(?<=-starter).*|(?<=:)(?!.*-starter).*/, "");
}

/** Finds a declaration or a property again. Gives nothing once an edit has moved it. */
export function samePlace<T extends Place & { name: string }>(
  list: readonly T[],
  place: Place & { name: string },
): T | undefined {
  return list.find(({ file, start, name }) => file === place.file && start === place.start && name === place.name);
}

export function splicesByFile(splices: readonly FileSplice[]): [file: string, splices: FileSplice[]][] {
  return [...groupBy(splices, ({ file }) => file)];
}

export function filesIn(projectDir: string): ReadFile {
  const read: ReadFile = async (path) => {
    const file = join(projectDir, path);
    const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
    return isFile ? readWithin(LIMITS.pom, file).toString("latin1") : undefined;
  };
  read.foldersIn = async (path) =>
    readdirSync(join(projectDir, path), { withFileTypes: true }).flatMap((each) =>
      each.isDirectory() ? each.name : [],
    );
  return read;
}

/** Writes an edit of `files` into the project's folder. Throws when the tool could not make the edit. */
export function writeEdit(projectDir: string, files: BuildFiles, edit: BuildEdit): void {
  if ("cannot" in edit) throw new Error(`The build files could not be edited: ${edit.cannot}`);
  for (const [file, splices] of splicesByFile(edit))
    writeBytes(join(projectDir, file), applySplices(files.texts.get(file) ?? "", splices));
}
