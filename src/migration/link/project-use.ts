/** What a module's own files say about its libraries. It is read from their text, so it works in any language. */

import type { Module } from "../../jvm/build/module.ts";
import { canonicalKey } from "../../jvm/config/config-file.ts";
import type { ConfigEntry } from "../../jvm/config/configuration.ts";
import type { Source, Workspace } from "../../jvm/edit/workspace.ts";
import { binaryNameOf } from "../../jvm/jars/class-names.ts";
import { withSimpleAnnotations } from "../../jvm/sources/annotation-names.ts";
import { isPartOf } from "../../jvm/upgrade/queries.ts";
import { groupBy } from "../../system/collections.ts";

export interface NamedClass {
  name: string;
  /** The first file that names it. */
  file: string;
  /** The names of the methods that are called in the files that name it. */
  calls: string[];
}

/** Plain data, since it is part of a cache's key. */
export interface ProjectUse {
  classes: NamedClass[];
  /** The packages in which Spring looks for components. */
  scans: { name: string; file: string }[];
  /** The simple names of the auto-configurations that it turns off. */
  excluded: string[];
  /** The values that each key has in any profile, by its canonical spelling. */
  settings: Record<string, string[]>;
}

const CODE = /\.(java|kt|groovy)$/;
const READ = /\.(java|kt|groovy|xml|properties|ya?ml|factories|imports)$/;
const CLASS_NAME = /(?<![\w.])(?:[a-z_]\w*\.)+[A-Z]\w*(?:[.$][A-Z]\w*[a-z]\w*)*/g;
const STAR_IMPORT = /(?<=^import\s+)[a-z_][\w.]*(?=\.\*)/gm;
const CALL = /\b[a-z]\w*(?=\s*\()|(?<=::)\w+/g;
const EXCLUDE = /\bexclude(?:Name)?\s*=\s*(?:[{[][^}\]]*|[^,)]*)/g;
const SCAN =
  /(?:\bscanBasePackages\s*=|@ComponentScan\s*\((?:\s*(?:value|basePackages)\s*=)?)\s*(?:[{[][^}\]]*|"[^"]*")/g;

function withoutComments(path: string, text: string): string {
  if (!CODE.test(path)) return text.replace(path.endsWith(".xml") ? /<!--[\s\S]*?-->/g : /(^|\s)#.*/g, "");
  return text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g, "$1");
}

function classesIn(text: string, isLibrary: (name: string) => boolean): string[] {
  const packages = text.match(STAR_IMPORT) ?? [];
  const simpleNames = packages.length > 0 ? [...new Set(text.match(/\b[A-Z]\w*/g))] : [];
  const starred = packages.flatMap((name) => simpleNames.map((simple) => `${name}.${simple}`));
  return [...new Set([...(text.match(CLASS_NAME) ?? []), ...starred])].map(binaryNameOf).filter(isLibrary);
}

function scansIn(text: string): string[] {
  const named = (text.match(SCAN) ?? []).flatMap((each) => each.match(/(?<=")[a-z][\w.]*\w/g) ?? []);
  const scansItsOwn = /@(SpringBootApplication|ComponentScan)\b/.test(text) && !/asePackage/.test(text);
  return named.length === 0 && scansItsOwn ? (text.match(/(?<=^package\s+)[\w.]+/m) ?? []) : named;
}

/** Sorts the project's files by module once, for `readProjectUse`. */
export function sourcesByModule(workspace: Workspace): Map<string, Source[]> {
  return groupBy(workspace.sources(READ), ({ module }) => module.name);
}

/** `isLibrary` picks the classes that are worth keeping. */
export function readProjectUse(
  workspace: Workspace,
  { module, sources, entries }: { module: Module; sources: readonly Source[]; entries: readonly ConfigEntry[] },
  isLibrary: (name: string) => boolean,
): ProjectUse {
  const classes = new Map<string, { file: string; calls: Set<string> }>();
  const [scans, exclusions]: [ProjectUse["scans"], string[]] = [[], []];
  for (const { path: file, scope } of sources) {
    const text = withoutComments(file, workspace.read(file));
    const names = classesIn(text, isLibrary);
    const calls = names.length > 0 && CODE.test(file) ? new Set(text.match(CALL)) : [];
    for (const name of names) {
      const known = classes.get(name) ?? { file, calls: new Set() };
      for (const call of calls) known.calls.add(call);
      classes.set(name, known);
    }
    if (scope !== "main" || !CODE.test(file)) continue;
    scans.push(...scansIn(withSimpleAnnotations(text)).map((name) => ({ name, file })));
    exclusions.push(...(text.match(EXCLUDE) ?? []));
  }
  const own = entries.filter((entry) => isPartOf(module, entry.module));
  for (const { key, value, scope } of own)
    if (scope === "main" && key.startsWith("spring.autoconfigure.exclude")) exclusions.push(value);
  const byKey = groupBy(own, ({ key }) => canonicalKey(key));
  return {
    classes: [...classes].map(([name, { file, calls }]) => ({ name, file, calls: [...calls] })),
    scans,
    excluded: exclusions.flatMap((text) => text.match(/\b[A-Z]\w*/g) ?? []),
    settings: Object.fromEntries([...byKey].map(([key, all]) => [key, all.map(({ value }) => value)])),
  };
}
