import type { Module, Resolved } from "../../jvm/build/module.ts";
import type { Scope } from "../../jvm/edit/workspace.ts";
import { Classpath } from "../../jvm/jars/classpath.ts";
import type { Jar } from "../../jvm/jars/jar.ts";
import type { ClasspathOf } from "../../jvm/upgrade/context.ts";
import type { Artifacts } from "./artifacts.ts";

const SCOPES = {
  main: ["compile", "provided"],
  runtime: ["compile", "provided", "runtime"],
  test: ["compile", "provided", "runtime", "test"],
};

interface Entry {
  jar: Jar;
  scope: string;
}

/** Every module's classpaths in one state of the build files. */
export class Classpaths {
  readonly modules: readonly Module[];
  readonly #entries: Map<string, Entry[]>;
  readonly #built = new Map<string, Classpath>();

  constructor(modules: readonly Module[], jarOf: (resolved: Resolved) => Jar | undefined) {
    this.modules = modules;
    const entriesOf = ({ resolved }: Module): Entry[] =>
      resolved.flatMap((each) => {
        const jar = jarOf(each);
        return jar ? { jar, scope: each.scope } : [];
      });
    this.#entries = new Map(modules.map((module) => [module.name, entriesOf(module)]));
  }

  /** Downloads what is missing. Throws `BuildError`. */
  static async load(modules: readonly Module[], artifacts: Artifacts): Promise<Classpaths> {
    const own = new Set(modules.map(({ name }) => name));
    const isJar = ({ name, type, scope }: Resolved): boolean =>
      !own.has(name) && scope !== "system" && /^(|bundle|test-jar|ejb)$/.test(type ?? "");
    await artifacts.require(modules.flatMap(({ resolved }) => resolved.filter(isJar)));
    return new Classpaths(modules, (resolved) => (isJar(resolved) ? artifacts.jar(resolved) : undefined));
  }

  readonly of: ClasspathOf = (module, scope = "test") => {
    const key = `${scope} ${module.name}`;
    const entries = (): Entry[] =>
      (this.#entries.get(module.name) ?? []).filter((entry) => SCOPES[scope].includes(entry.scope));
    const classpath = this.#built.get(key) ?? new Classpath(entries().map(({ jar }) => jar));
    this.#built.set(key, classpath);
    return classpath;
  };

  /**
   * Adds the jars of a new dependency, without asking the build tool again. Modules that depend on this one get them
   * too.
   */
  extend(module: Module, scope: Scope, jars: readonly Jar[]): void {
    for (const each of this.modules) {
      const inherited = scope === "main" ? each.resolved.find(({ name }) => name === module.name)?.scope : undefined;
      const given = each.name === module.name ? (scope === "main" ? "compile" : "test") : inherited;
      if (given) this.#entries.get(each.name)?.push(...jars.map((jar) => ({ jar, scope: given })));
    }
    this.#built.clear();
  }
}
