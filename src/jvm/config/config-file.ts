import type { Limit } from "../../system/limits.ts";
import type { Splice } from "../../system/splice.ts";

/** One key that a file sets. A list is one entry. Offsets are those of the file's bytes. */
export interface Setting {
  /** The full key, spelt as in the file. */
  key: string;
  /** For a list, its text as it is written. */
  value: string;
  /** Which of the file's documents holds it, from 0. */
  document: number;
  start: number;
  valueStart: number;
  valueEnd: number;
}

/** A syntax of configuration files. An edit that cannot be made safely gives `undefined`. */
export interface ConfigFormat {
  /** `undefined` when the text does not parse, or is past a limit. */
  read(bytes: string): Setting[] | undefined;
  /** The limit that the text exceeds, if that is why it cannot be read. */
  limitPassed(bytes: string): Limit | undefined;
  rename(bytes: string, setting: Setting, key: string): Splice[] | undefined;
  /** Adds the key to a document that applies in every profile. Creates that document if there is none. */
  add(bytes: string, key: string, value: string, comment?: string): Splice[] | undefined;
}

/** The settings that always apply: those of documents that depend on no profile or platform. */
export function unconditional<T extends Pick<Setting, "key" | "document">>(settings: readonly T[]): T[] {
  const conditions = settings.filter(({ key }) => /^spring\.(config\.activate\.|profiles$)/.test(key));
  const conditional = new Set(conditions.map(({ document }) => document));
  return settings.filter(({ document }) => !conditional.has(document));
}

/** The form in which Boot compares keys, whatever their relaxed spelling. */
export function canonicalKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
