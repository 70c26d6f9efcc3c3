import * as z from "zod/mini";
import { canonicalKey } from "../../jvm/config/config-file.ts";
import type { Jar } from "../../jvm/jars/jar.ts";

const Text = z.optional(z.nullable(z.string()));
const Metadata = z.object({
  properties: z.optional(
    z.array(
      z.object({
        name: z.string(),
        type: Text,
        defaultValue: z.optional(z.unknown()),
        deprecation: z.optional(z.nullable(z.object({ level: Text, replacement: Text, reason: Text }))),
      }),
    ),
  ),
});

/** What one jar's `spring-configuration-metadata.json` says of a key. */
export interface KeyInfo {
  name: string;
  type: string | undefined;
  /** A list's items are joined by commas. */
  defaultValue: string | undefined;
  /** A `removed` key is no longer read. */
  state: "current" | "deprecated" | "removed";
  replacement: string | undefined;
  reason: string | undefined;
  jar: Jar;
}

const STATES = ["current", "deprecated", "removed"];
const parsed = new WeakMap<Jar, KeyInfo[]>();

function readKeys(jar: Jar): KeyInfo[] {
  try {
    const { properties = [] } = Metadata.parse(
      JSON.parse(jar.resource("META-INF/spring-configuration-metadata.json") || "{}"),
    );
    return properties.map(({ name, type, defaultValue, deprecation }) => ({
      name,
      type: type ?? undefined,
      defaultValue: defaultValue?.toString(),
      state: !deprecation ? "current" : deprecation.level === "error" ? "removed" : "deprecated",
      replacement: deprecation?.replacement ?? undefined,
      reason: deprecation?.reason ?? undefined,
      jar,
    }));
  } catch {
    // Metadata only serves editors, so a library may ship it malformed and still work.
    return [];
  }
}

/** The keys that some jars know. Where they disagree, a key that one of them still reads counts as read. */
export class KeyMetadata {
  readonly #keys = new Map<string, KeyInfo>();

  constructor(jars: readonly Jar[]) {
    for (const jar of jars) {
      const keys = parsed.get(jar) ?? readKeys(jar);
      parsed.set(jar, keys);
      for (const info of keys) {
        const known = this.#keys.get(canonicalKey(info.name));
        if (!known || STATES.indexOf(info.state) < STATES.indexOf(known.state))
          this.#keys.set(canonicalKey(info.name), info);
      }
    }
  }

  all(): KeyInfo[] {
    return [...this.#keys.values()];
  }

  /** The names that the key would have if it had moved like other keys that share a prefix with it. */
  analogues(key: string): string[] {
    const segments = key.split(".");
    const family = `${canonicalKey(segments.slice(0, 2).join("."))}.`;
    const found = [...this.#keys].flatMap(([canonical, { name, replacement }]) => {
      if (!replacement || !canonical.startsWith(family)) return [];
      const [from, to] = [name.split("."), replacement.split(".")];
      if (from.at(-1) !== to.at(-1)) return [];
      while (from.length > 2 && to.length > 1 && from.at(-1) === to.at(-1)) for (const each of [from, to]) each.pop();
      const fits = canonicalKey(key).startsWith(`${canonicalKey(from.join("."))}.`);
      return fits ? [...to, ...segments.slice(from.length)].join(".") : [];
    });
    return [...new Set(found)];
  }

  /** The key itself, or the map or list that it is an element of. `rest` is what follows that in the key. */
  find(key: string): { info: KeyInfo; rest: string } | undefined {
    const ends = [key.length, ...[...key.matchAll(/[.[]/g)].map(({ index }) => index).reverse()];
    for (const end of ends) {
      const info = this.#keys.get(canonicalKey(key.slice(0, end)));
      const rest = key.slice(end);
      if (info && (rest === "" || rest.startsWith("[") || /^java\.util\.(\w*Map|Properties)/.test(info.type ?? "")))
        return { info, rest };
    }
    return undefined;
  }
}
