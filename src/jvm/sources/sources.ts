import type { Module } from "../build/module.ts";
import type { Source, Workspace } from "../edit/workspace.ts";
import { withSimpleAnnotations } from "./annotation-names.ts";
import type { SourceFile } from "./source-file.ts";

/** Picks files by their text, before any is parsed: a string that they contain, a pattern, or a test. */
export type Mention = string | RegExp | ((bytes: string, source: Source) => boolean);

/** A mention of `@Bean` also finds that annotation where it is written with its package. */
function matches(mention: Mention, bytes: string, source: Source): boolean {
  const isIn = (text: string): boolean => {
    if (typeof mention === "function") return mention(text, source);
    return typeof mention === "string" ? text.includes(mention) : text.search(mention) !== -1;
  };
  if (isIn(bytes)) return true;
  const unqualified = withSimpleAnnotations(bytes);
  return unqualified.length < bytes.length && isIn(unqualified);
}

/** A language whose files we can read and edit. */
export interface Language<File extends SourceFile> {
  /** With its dot. */
  extension: string;
  /** Parses the file and gives it to `use`. A file that does not parse is reported instead. */
  open(workspace: Workspace, source: Source, use: (file: File) => void): void;
}

/** The modules' source files in the given languages. Only one is parsed at a time. */
export class Sources<File extends SourceFile = SourceFile> {
  readonly #workspace: Workspace;
  readonly #languages: readonly Language<File>[];

  constructor(workspace: Workspace, languages: readonly Language<File>[]) {
    this.#workspace = workspace;
    this.#languages = languages;
  }

  all(): Source[] {
    return this.#languages
      .flatMap(({ extension }) => this.#workspace.sources(new RegExp(`\\${extension}$`)))
      .filter(({ path }) => !/(^|\/)src\/[^/]+\/resources\//.test(path));
  }

  /** The files whose text, comments included, has the mention. Nothing is parsed. */
  mentioning(mention: Mention, module?: Module): Source[] {
    return this.all().filter(
      (source) =>
        (!module || source.module.name === module.name) && matches(mention, this.#workspace.read(source.path), source),
    );
  }

  /** Parses each file that has the mention, and writes what `visitor` edits. */
  visit(mention: Mention, visitor: (file: File) => void): void {
    for (const source of this.mentioning(mention)) this.visitFile(source.path, visitor);
  }

  /** A file that does not parse is reported and left alone. One that is not the project's own is skipped. */
  visitFile(path: string, visitor: (file: File) => void): void {
    const source = this.#workspace.source(path);
    const language = this.#languages.find(({ extension }) => path.endsWith(extension));
    if (!source || !language) return;
    language.open(this.#workspace, source, (file) => {
      visitor(file);
      file.save();
    });
  }
}
