import { dirname, join } from "node:path";
import { pastLimit } from "../../system/limits.ts";
import { lineFinder, type Splice } from "../../system/splice.ts";
import type { Module } from "../build/module.ts";
import type { Grade } from "../edit/change.ts";
import type { Reason, Scope, Source, Workspace } from "../edit/workspace.ts";
import { isPartOf } from "../upgrade/queries.ts";
import { type ConfigFormat, canonicalKey, type Setting, unconditional } from "./config-file.ts";
import { propertiesFormat } from "./properties-format.ts";
import { yamlFormat } from "./yaml-format.ts";

/** A setting with its place. Edits find it again by its key, so it stays usable after other edits. */
export interface ConfigEntry extends Source, Pick<Setting, "key" | "value" | "document"> {
  line: number;
}

const BOOT_FILE = /(^|\/)(application|bootstrap)([-.][^/]*)?\.(properties|ya?ml)$/;
const DEFAULT_FILE = /\/resources\/(config\/)?application\.(properties|ya?ml)$/;

export function formatOf(path: string): ConfigFormat {
  return path.endsWith(".properties") ? propertiesFormat : yamlFormat;
}

/** A file with a non-standard name counts if it sets a key in one of Boot's own namespaces. */
export function isBootConfig(path: string, read: () => string): boolean {
  return (
    BOOT_FILE.test(path) ||
    (/\/resources\/.*\.(properties|ya?ml)$/.test(path) && /^(spring|management)[.:]/m.test(read()))
  );
}

/** The Boot configuration files of all modules and profiles, and the files that those or the code import. */
export class Configuration {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  files(): Source[] {
    return this.#workspace
      .sources(/\.(properties|ya?ml)$/)
      .filter(({ path }) => isBootConfig(path, () => this.#workspace.read(path)));
  }

  /** The current settings of one file. If it does not parse, reports that and returns none. */
  settings(path: string): Setting[] {
    const settings = formatOf(path).read(this.#workspace.read(path));
    if (settings) return settings;
    const limit = formatOf(path).limitPassed(this.#workspace.read(path));
    const message = `This file ${limit ? pastLimit(limit) : "could not be parsed as YAML"}, and was left alone`;
    this.#workspace.report({ file: path, link: undefined, message });
    return [];
  }

  /** Every setting, or those of a key and the keys below it, in any relaxed spelling. */
  entries(prefix = ""): ConfigEntry[] {
    const wanted = canonicalKey(prefix);
    return this.files().flatMap((source) => {
      const lineOf = lineFinder(this.#workspace.read(source.path));
      return this.settings(source.path)
        .filter(({ key }) => prefix === "" || `${canonicalKey(key).replaceAll("[", ".")}.`.startsWith(`${wanted}.`))
        .map(({ key, value, document, start }) => ({ ...source, key, value, document, line: lineOf(start) }));
    });
  }

  /** The default files that set the key in every profile. */
  alwaysSetting(key: string): Source[] {
    return this.#defaultFiles().filter(({ path }) => this.#alwaysSets(path, key));
  }

  #defaultFiles(): Source[] {
    return this.files().filter(({ path }) => DEFAULT_FILE.test(path));
  }

  #alwaysSets(path: string, key: string): boolean {
    return unconditional(this.settings(path)).some((each) => canonicalKey(each.key) === canonicalKey(key));
  }

  /**
   * Sets a key in the module's default file, which is created if need be. A test file that hides the main one gets it
   * too. Where the main or the test files already set the key, they keep their value.
   */
  set(module: Module, setting: { key: string; value: string; comment?: string }, reason: Reason): void {
    const { key, value, comment } = setting;
    const defaults = (scope: Scope): string[] =>
      this.#defaultFiles()
        .filter((each) => each.module.buildFile === module.buildFile && each.scope === scope)
        .map(({ path }) => path);
    const [main, test] = [defaults("main"), defaults("test")];
    const lackKey = (paths: readonly string[]): boolean => !paths.some((path) => this.#alwaysSets(path, key));
    for (const path of [...(lackKey(main) ? main.slice(0, 1) : []), ...(lackKey(test) ? test : [])])
      this.#write(path, formatOf(path).add(this.#workspace.read(path), key, value, comment), reason);
    if (main.length > 0) return;
    const text = propertiesFormat.add("", key, value, comment)?.[0]?.text ?? "";
    this.#workspace.create(this.#newFileOf(module), text, { kind: "key", ...reason });
  }

  /**
   * Boot reads only the first file with a given name on the classpath, so the new file must not hide one in a
   * dependency.
   */
  #newFileOf(module: Module): string {
    const hides = this.#defaultFiles().some(
      (each) =>
        each.scope === "main" &&
        isPartOf(module, each.module) &&
        each.path.endsWith("/resources/application.properties"),
    );
    return join(dirname(module.buildFile), "src/main/resources", hides ? "config" : "", "application.properties");
  }

  /** Comments move with the key. When the new key is already set, that is reported and nothing changes. */
  rename(entry: ConfigEntry, key: string, reason: Reason): boolean {
    const taken = this.settings(entry.path).some(
      (each) => each.document === entry.document && canonicalKey(each.key) === canonicalKey(key),
    );
    if (taken) this.report(entry, `\`${entry.key}\` is now \`${key}\`, which this file also sets: keep one of them`);
    return !taken && this.#edit(entry, reason, (bytes, setting) => formatOf(entry.path).rename(bytes, setting, key));
  }

  /** `value` is written as it is given. */
  setValue(entry: ConfigEntry, value: string, reason: Reason): boolean {
    return this.#edit(entry, reason, (_, { valueStart, valueEnd }) => [
      { start: valueStart, end: valueEnd, text: value },
    ]);
  }

  report({ path, line }: ConfigEntry, message: string, grade?: Grade): void {
    this.#workspace.report({ file: path, line, grade, message });
  }

  #edit(entry: ConfigEntry, reason: Reason, edit: (bytes: string, setting: Setting) => Splice[] | undefined): boolean {
    const setting = this.settings(entry.path).find(
      ({ key, document }) => key === entry.key && document === entry.document,
    );
    return (
      setting !== undefined &&
      this.#write(entry.path, edit(this.#workspace.read(entry.path), setting), reason, entry.line)
    );
  }

  #write(file: string, splices: Splice[] | undefined, reason: Reason, line?: number): boolean {
    if (splices) return this.#workspace.edit(file, splices, { kind: "key", ...reason });
    this.#workspace.report({
      file,
      line,
      message: `This file's layout allows no safe edit. Change it by hand: ${reason.summary}`,
    });
    return false;
  }
}
