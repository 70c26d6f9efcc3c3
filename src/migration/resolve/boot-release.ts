import type { Management } from "../../jvm/build/module.ts";
import { Classpath } from "../../jvm/jars/classpath.ts";
import type { Jar } from "../../jvm/jars/jar.ts";
import { BOOT_BOM, BOOT_GROUP, CLASSIC_STARTERS, isBoot } from "../../jvm/stack.ts";
import { select, textOf } from "../../jvm/xml.ts";
import type { Artifacts } from "./artifacts.ts";

const STARTER = `${BOOT_GROUP}:spring-boot-starter`;

/** What the migration asks about the target Boot's modules and starters. */
export interface BootCatalog {
  readonly modules: Classpath;
  /** The starter that brings a module, or the module itself when it has none. */
  starterOf(module: string): string;
  /** Downloads these, so that `brings` knows them. */
  fetch(names: readonly string[]): Promise<void>;
  /**
   * The artifact, all Boot artifacts that it depends on directly or indirectly, and the libraries that those declare.
   */
  brings(name: string): Set<string>;
  /** The libraries that the artifact itself names. */
  librariesOf(name: string): string[];
  jar(name: string): Jar | undefined;
  description(name: string): string;
}

/** Reads one release's own POMs, which list their dependencies without parents or properties. */
export class BootRelease implements BootCatalog {
  modules = new Classpath([]);
  readonly #version: string;
  readonly #artifacts: Artifacts;
  readonly #managed: ReadonlySet<string>;
  readonly #dependencies = new Map<string, string[]>();

  private constructor(version: string, management: Management, artifacts: Artifacts) {
    this.#version = version;
    this.#artifacts = artifacts;
    this.#managed = new Set(management.dependencies.map(({ name }) => name));
  }

  static async open(version: string, management: Management, artifacts: Artifacts): Promise<BootRelease> {
    const release = new BootRelease(version, management, artifacts);
    const index = CLASSIC_STARTERS.filter((name) => release.#managed.has(name));
    await release.fetch(index);
    const names = index.flatMap((name) => [...release.brings(name)]).filter((name) => !name.includes("classic"));
    release.modules = new Classpath(names.flatMap((name) => release.jar(name) ?? []));
    return release;
  }

  starterOf(module: string): string {
    const starter = module.replace(`${BOOT_GROUP}:spring-boot`, STARTER);
    return this.#managed.has(starter) ? starter : module;
  }

  async fetch(names: readonly string[]): Promise<void> {
    const missing = names.filter((name) => [...this.brings(name)].some((each) => isBoot(each) && !this.jar(each)));
    if (missing.length === 0) return;
    const version = this.#version;
    await this.#artifacts.download(
      missing.map((name) => ({ name, version })),
      { alone: false, boms: [{ name: BOOT_BOM, version }] },
    );
  }

  brings(name: string): Set<string> {
    const names = new Set([name]);
    for (const each of names)
      for (const dependency of isBoot(each) ? this.#dependenciesOf(each) : []) names.add(dependency);
    return names;
  }

  librariesOf(name: string): string[] {
    return this.#dependenciesOf(name).filter((each) => !isBoot(each));
  }

  jar(name: string): Jar | undefined {
    return isBoot(name) ? this.#artifacts.jar({ name, version: this.#version }) : undefined;
  }

  description(name: string): string {
    return textOf(this.#artifacts.pom({ name, version: this.#version }), "description") ?? "";
  }

  #dependenciesOf(name: string): string[] {
    const known = this.#dependencies.get(name);
    const pom = known ? undefined : this.#artifacts.pom({ name, version: this.#version });
    if (!pom) return known ?? [];
    const names = select(pom, "dependencies", "dependency")
      .filter((each) => textOf(each, "optional") !== "true" && !/test|provided/.test(textOf(each, "scope") ?? ""))
      .map((each) => `${textOf(each, "groupId")}:${textOf(each, "artifactId")}`);
    this.#dependencies.set(name, names);
    return names;
  }
}
