import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { LIMITS, pastLimit } from "../../system/limits.ts";
import { applySplices, lineFinder, readBytes, type Splice, writeBytes } from "../../system/splice.ts";
import { folderOf, hasCode, type Module, sourceDirsOf, testDirsOf } from "../build/module.ts";
import type { Change, Finding } from "./change.ts";
import { FileFindings } from "./file-findings.ts";

/** Which of a module's classpaths a file is built against. */
export type Scope = "main" | "test";

/** A tracked file in a module's source folders. */
export interface Source {
  path: string;
  module: Module;
  scope: Scope;
}

/** Why an edit is made. `evidence` defaults to the link given to `Workspace.editedBy`. */
export interface Reason {
  summary: string;
  evidence?: string | undefined;
  /** The id of the stage that asked for the edit, when another one makes it. */
  rule?: string | undefined;
}

/** The rule or stage that edits. */
interface Author {
  id: string;
  /** The default evidence of its edits, and the default link of its findings. */
  source?: string;
  isRestore?: boolean;
}

export interface Note extends Reason {
  kind: Change["kind"];
  /** An offset in the file before the edit. The first splice's, by default. */
  at?: number | undefined;
}

interface WorkspaceState {
  files: Set<string>;
  sources: Map<string, Source>;
  /** Files over the size limit. Most are data files, so one is reported only when a search matches it. */
  tooLarge: string[];
  changes: Change[];
  /** By file. */
  findings: Map<string, FileFindings>;
  created: string[];
  /** The text that each edited or created file had before. */
  originals: Map<string, string>;
  /** Every stage and rule scans the sources, so their text is cached, up to a limit. */
  texts: Map<string, string>;
  textBytes: number;
}

const MAX_TEXT_BYTES = 96 * 2 ** 20;

function within(folder: string, path: string): boolean {
  return folder === "." || path.startsWith(`${folder}/`);
}

/**
 * A folder of `src` that holds a suite's sources also holds its resources and its other languages. Where the model
 * names no sources in it, as for Maven's `src/it`, the name decides.
 */
function scopeBelow(src: string, path: string, module: Module): Scope {
  const below = path.slice(src.length + 1);
  const [name = ""] = below.split("/");
  const hasSuite = name !== "main" && testDirsOf(module).some((dir) => dirname(dir) === join(src, name));
  return hasSuite || /^(it|[^/]*test[^/]*)\//i.test(below) ? "test" : "main";
}

function sourceOf(path: string, innermostFirst: readonly Module[]): Source | undefined {
  for (const module of innermostFirst) {
    const src = join(folderOf(module), "src");
    if (!hasCode(module) && !within(join(src, "main/resources"), path)) continue;
    const holdsIt = (dir: string): boolean => within(dir, path);
    if (testDirsOf(module).some(holdsIt)) return { path, module, scope: "test" };
    if (sourceDirsOf(module).some(holdsIt)) return { path, module, scope: "main" };
    if (holdsIt(src)) return { path, module, scope: scopeBelow(src, path, module) };
    if (dirname(path) === join(folderOf(module), "config")) return { path, module, scope: "main" };
  }
  return undefined;
}

/** The project's tracked files, and the record of what was done to them. Text is one character per byte. */
export class Workspace {
  readonly dir: string;
  readonly modules: readonly Module[];
  readonly #state: WorkspaceState;
  readonly #innermostFirst: readonly Module[];
  readonly #author: Author | undefined;

  private constructor(dir: string, modules: readonly Module[], state: WorkspaceState, author?: Author) {
    this.dir = dir;
    this.modules = modules;
    this.#state = state;
    this.#innermostFirst = modules.toSorted((a, b) => b.buildFile.length - a.buildFile.length);
    this.#author = author;
  }

  /** Links are left out: their targets may lie outside the project. */
  static open(dir: string, modules: readonly Module[], files: readonly string[]): Workspace {
    const state: WorkspaceState = {
      files: new Set(),
      sources: new Map(),
      tooLarge: [],
      changes: [],
      findings: new Map(),
      created: [],
      originals: new Map(),
      texts: new Map(),
      textBytes: 0,
    };
    const workspace = new Workspace(dir, modules, state);
    for (const path of files) {
      const stat = lstatSync(join(dir, path), { throwIfNoEntry: false });
      if (!stat?.isFile()) continue;
      if (stat.size > LIMITS.projectFile.most) state.tooLarge.push(normalize(path));
      else workspace.#track(normalize(path));
    }
    return workspace;
  }

  #track(path: string): void {
    this.#state.files.add(path);
    const source = sourceOf(path, this.#innermostFirst);
    if (source) this.#state.sources.set(path, source);
  }

  /** The same workspace, whose edits carry the author's id. */
  editedBy(author: Author): Workspace {
    return new Workspace(this.dir, this.modules, this.#state, author);
  }

  get changes(): readonly Change[] {
    return this.#state.changes;
  }

  get findings(): Finding[] {
    return [...this.#state.findings.values()].flatMap((each) => each.list());
  }

  get created(): readonly string[] {
    return this.#state.created;
  }

  #reportTooLarge(paths: readonly string[], pattern: RegExp): void {
    const message = `This file ${pastLimit(LIMITS.projectFile)}, and was left alone`;
    for (const file of paths) if (pattern.test(file)) this.report({ file, link: undefined, message });
  }

  /** The tracked files whose path matches. */
  files(pattern: RegExp): string[] {
    this.#reportTooLarge(this.#state.tooLarge, pattern);
    return [...this.#state.files].filter((path) => pattern.test(path));
  }

  /** Like `files`, for those that belong to a module. */
  sources(pattern: RegExp): Source[] {
    const tooLarge = this.#state.tooLarge.filter((path) => sourceOf(path, this.#innermostFirst));
    this.#reportTooLarge(tooLarge, pattern);
    return [...this.#state.sources.values()].filter(({ path }) => pattern.test(path));
  }

  source(path: string): Source | undefined {
    return this.#state.sources.get(path);
  }

  read(path: string): string {
    return this.#state.texts.get(path) ?? this.#keep(path, readBytes(join(this.dir, path)));
  }

  /** The file's text before its first edit. Empty for a file that was created. */
  original(path: string): string {
    return this.#state.originals.get(path) ?? this.read(path);
  }

  #keep(path: string, bytes: string): string {
    const state = this.#state;
    const total = state.textBytes - (state.texts.get(path)?.length ?? 0) + bytes.length;
    if (total <= MAX_TEXT_BYTES || state.texts.has(path)) {
      state.texts.set(path, bytes);
      state.textBytes = total;
    }
    return bytes;
  }

  /** To be called after another program may have changed the files. */
  refresh(): void {
    const { texts, findings } = this.#state;
    const earlier = new Map([...findings.keys()].map((path) => [path, texts.get(path)]));
    texts.clear();
    this.#state.textBytes = 0;
    for (const [path, before] of earlier) {
      if (before === undefined || !existsSync(join(this.dir, path)) || this.read(path) === before) continue;
      findings.get(path)?.followRewrite(before, this.read(path));
    }
  }

  /** Writes the file at once, so earlier offsets are out of date afterwards. Returns whether the file changed. */
  edit(path: string, splices: readonly Splice[], ...notes: Note[]): boolean {
    const before = this.read(path);
    const after = applySplices(before, splices);
    if (after === before) return false;
    if (!this.#state.files.has(path)) {
      for (const { summary } of notes) {
        this.report({
          file: path,
          message: `This file is not one of the project's own. Change it by hand: ${summary}`,
        });
      }
      return false;
    }
    this.#state.originals.set(path, this.original(path));
    writeBytes(join(this.dir, path), this.#keep(path, after));
    this.#state.findings.get(path)?.followEdit(before, splices);
    const lineOf = lineFinder(before);
    for (const note of notes) this.record(path, note, lineOf(note.at ?? splices[0]?.start ?? 0));
    return true;
  }

  /** Does nothing when the file exists. */
  create(path: string, bytes: string, note: Note): boolean {
    const file = join(this.dir, path);
    if (existsSync(file)) return false;
    mkdirSync(dirname(file), { recursive: true });
    writeBytes(file, bytes);
    this.#track(path);
    this.#state.created.push(path);
    this.#state.originals.set(path, "");
    this.record(path, note);
    return true;
  }

  /** For an edit that another program made. */
  record(file: string, { kind, summary, evidence, rule }: Note, line?: number): void {
    const { id, source = "", isRestore } = this.#author ?? {};
    const change = { kind, file, line, summary, evidence: evidence ?? source, rule: rule ?? id };
    this.#state.changes.push(isRestore ? { ...change, restore: id } : change);
  }

  /** Drops the findings that have this text, in one file or in all, because an edit has settled them. */
  withdraw(text: string, file?: string): void {
    for (const [path, findings] of this.#state.findings)
      if (file === undefined || path === file) findings.withdraw(text);
  }

  /**
   * Records a finding, once for each message and line. Its line number follows later edits. If `subject` is given, the
   * finding is dropped once the file no longer contains that text, because something else has fixed it. A finding
   * counts as a change of behaviour unless it has another grade.
   */
  report(finding: Finding, subject?: string): void {
    const findings = this.#state.findings.get(finding.file) ?? new FileFindings(() => this.read(finding.file));
    this.#state.findings.set(finding.file, findings);
    findings.add({ link: this.#author?.source, ...finding, grade: finding.grade ?? "behaviour" }, subject);
  }
}
