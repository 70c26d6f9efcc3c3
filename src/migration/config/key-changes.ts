import type { Module } from "../../jvm/build/module.ts";
import { canonicalKey } from "../../jvm/config/config-file.ts";
import type { Jar } from "../../jvm/jars/jar.ts";
import { withSimpleAnnotations } from "../../jvm/sources/annotation-names.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import { type KeyInfo, KeyMetadata } from "./key-metadata.ts";
import { replacedKey } from "./replaced-keys.ts";

/** What became of a configuration key. */
export type KeyChange =
  /** `values` translates the old values, where the successor takes others. */
  | { kind: "renamed"; key: string; evidence: string; values?: Record<string, string> | undefined }
  | { kind: "lost"; message: string };

/** The metadata of one module's upgrade. */
interface KeyHistory {
  before: KeyMetadata;
  /** The last release of each major version that the upgrade passes, newest first. */
  between: readonly KeyMetadata[];
  /** The new classpath and all of Boot's modules. */
  after: KeyMetadata;
}

const MAX_CHAIN = 8;

function isBoolean(info: KeyInfo | undefined): boolean | undefined {
  return info?.type === undefined ? undefined : /boolean$/i.test(info.type);
}

function lost(key: string, { reason, replacement, jar }: KeyInfo): KeyChange {
  const advice = [reason, replacement && `See \`${replacement}\`.`].filter(Boolean).join(" ");
  return {
    kind: "lost",
    message: `\`${key}\` is no longer read, and has no direct successor. ${advice || `${jar.label} knew it.`}`,
  };
}

/**
 * Infers a rename from neighbouring keys, since the metadata omits some keys of a group that moved. A key with a stated
 * reason was removed on purpose, and is skipped.
 */
function byAnalogy(
  key: string,
  { reason, type }: KeyInfo,
  { before, between, after }: KeyHistory,
): KeyChange | undefined {
  const oldType = before.find(key)?.info.type ?? type;
  const analogues = new Set([after, ...between, before].flatMap((metadata) => metadata.analogues(key)));
  const [only, ...others] = [...analogues].filter((name) => {
    const found = after.find(name);
    return found?.rest === "" && found.info.state === "current" && found.info.type === oldType && !before.find(name);
  });
  if (reason || !only || others.length > 0) return undefined;
  return {
    kind: "renamed",
    key: only,
    evidence: "The keys beside it moved in the same way, and the new key has the same type",
  };
}

const FEWEST_IN_GROUP = 3;

/**
 * Infers a rename where a library's metadata names no replacement, but most keys of the group gained the same new
 * segment, or moved to the same new prefix within their library.
 */
function byGroupMove(key: string, { before, after }: KeyHistory): KeyChange | undefined {
  const found = before.find(key);
  if (found?.info.state !== "current" || after.find(key)) return undefined;
  const { name, type, jar } = found.info;
  const isNew = (each: string): boolean => after.find(each)?.info.name === each && !before.find(each);
  const moves = [...name.matchAll(/\./g)].flatMap(({ index }, depth) => {
    const [from, tail] = [name.slice(0, index + 1), name.slice(index + 1)];
    return after
      .all()
      .filter((each) => (depth > 0 && each.name.startsWith(from)) || each.jar.name === jar.name)
      .filter((each) => each.name.endsWith(`.${tail}`) && each.type === type)
      .map((each) => ({ from, to: each.name.slice(0, -tail.length), name: each.name }));
  });
  const [only, ...others] = moves.filter(({ from, to, name }) => {
    const group = before.all().filter((each) => each.name.startsWith(from));
    const moved = group.filter((each) => isNew(to + each.name.slice(from.length))).length;
    return isNew(name) && moved >= FEWEST_IN_GROUP && moved > group.length / 2;
  });
  if (!only || others.some((each) => each.name !== only.name)) return undefined;
  const evidence = `Most keys of ${found.info.jar.label} under \`${only.from}*\` are now under \`${only.to}*\`, and this one has the same type there`;
  return { kind: "renamed", key: only.name + found.rest, evidence };
}

/** Follows a key's replacements from release to release. `undefined` when it is still read, or was never Boot's. */
function keyChangeOf(key: string, history: KeyHistory): KeyChange | undefined {
  const { before, between, after } = history;
  const lookUp = (name: string): ReturnType<KeyMetadata["find"]> => {
    const all = [after, ...between, before].flatMap((metadata) => metadata.find(name) ?? []);
    // Prefer an entry for the key itself, even an older one, to a map that covers the key's prefix.
    return all.find(({ rest }) => rest === "") ?? all[0];
  };
  const first = lookUp(key);
  if (!first || after.find(key)?.info.state === "current") return undefined;
  const jars = new Set<Jar>();
  let [name, found] = [key, first];
  for (const seen = new Set([canonicalKey(key)]); found.info.replacement; seen.add(canonicalKey(name))) {
    const next = found.info.replacement + found.rest;
    const successor = seen.has(canonicalKey(next)) || seen.size > MAX_CHAIN ? undefined : lookUp(next);
    if (!successor) break;
    jars.add(found.info.jar);
    [name, found] = [next, successor];
  }
  const state = after.find(name)?.info.state;
  if (state === undefined || state === "removed")
    return byAnalogy(key, first.info, history) ?? byGroupMove(key, history) ?? lost(key, first.info);
  if (name === key) return undefined;

  const evidence = `The configuration metadata of ${[...jars].map(({ label }) => label).join(" and ")} names the replacement`;
  const [was, is] = [isBoolean(first.info) ?? isBoolean(before.find(key)?.info), isBoolean(found.info)];
  if (was && found.info.type?.endsWith(".Access")) {
    return { kind: "renamed", key: name, evidence, values: { true: "unrestricted", false: "none" } };
  }
  if (/attempts$/i.test(key) && /retries$/i.test(name)) {
    const message = `\`${key}\` was replaced by \`${name}\`, which leaves out the first attempt: set that by hand, one lower`;
    return { kind: "lost", message };
  }
  const inverted = /disable|ignore|skip/.test(key) !== /disable|ignore|skip/.test(name);
  if ((was !== undefined && is !== undefined && was !== is) || (was && inverted)) {
    return {
      kind: "lost",
      message: `\`${key}\` was replaced by \`${name}\`, which takes other values: set that by hand`,
    };
  }
  return { kind: "renamed", key: name, evidence };
}

/** Finds and caches what became of each key, by module. */
export class KeyChanges {
  readonly #context: CodeContext;
  readonly #between: readonly KeyMetadata[];
  readonly #histories = new Map<string, KeyHistory>();
  readonly #known = new Map<string, KeyChange | undefined>();
  /** The project's own `@ConfigurationProperties` go on reading their prefix, whatever Boot does. */
  readonly #ownPrefixes: string[];

  /** `between` holds the jars of each skipped release, newest first. */
  constructor(context: CodeContext, between: readonly (readonly Jar[])[]) {
    this.#context = context;
    this.#between = between.map((jars) => new KeyMetadata(jars));
    this.#ownPrefixes = context.java
      .mentioning("@ConfigurationProperties")
      .flatMap(
        ({ path }) =>
          withSimpleAnnotations(context.workspace.read(path)).match(
            /(?<=@ConfigurationProperties\s*\([^")]*")[^"]+/g,
          ) ?? [],
      )
      .filter((prefix) => prefix.includes("."))
      .map((prefix) => `${canonicalKey(prefix)}.`);
  }

  of(module: Module, key: string): KeyChange | undefined {
    const id = `${module.buildFile} ${key}`;
    if (!this.#known.has(id))
      this.#known.set(
        id,
        this.#unlessOwn(key, this.#replaced(module, key) ?? keyChangeOf(key, this.#historyFor(module, key))),
      );
    return this.#known.get(id);
  }

  /** The successor may itself have been renamed by the target release. */
  #replaced(module: Module, key: string): KeyChange | undefined {
    const { before, after } = this.#context;
    const replaced = replacedKey(key, before(module), after(module));
    if (!replaced) return undefined;
    const later = keyChangeOf(replaced.key, this.#historyOf(module));
    return { kind: "renamed", ...replaced, key: later?.kind === "renamed" ? later.key : replaced.key };
  }

  /** A module may hold the configuration of others, as a shared library or a configuration server does. */
  #historyFor(module: Module, key: string): KeyHistory {
    const reader = [module, ...this.#context.modules].find((each) => this.#historyOf(each).before.find(key));
    return this.#historyOf(reader ?? module);
  }

  #historyOf(module: Module): KeyHistory {
    const { before, after, bootModules } = this.#context;
    const history = this.#histories.get(module.buildFile) ?? {
      before: new KeyMetadata(before(module).jars),
      between: this.#between,
      after: new KeyMetadata([...after(module).jars, ...bootModules.jars]),
    };
    this.#histories.set(module.buildFile, history);
    return history;
  }

  #unlessOwn(key: string, change: KeyChange | undefined): KeyChange | undefined {
    if (change?.kind !== "renamed") return change;
    const leaves = (prefix: string): boolean =>
      canonicalKey(key).startsWith(prefix) && !canonicalKey(change.key).startsWith(prefix);
    if (!this.#ownPrefixes.some(leaves)) return change;
    return {
      kind: "lost",
      message: `Boot now reads \`${change.key}\`, but the project's own @ConfigurationProperties read \`${key}\`: set both, or move them together`,
    };
  }
}
