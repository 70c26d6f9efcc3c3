import type { ClassShape, Member } from "./class-file.ts";
import { packageOf } from "./class-names.ts";
import type { Jar } from "./jar.ts";

/** Jars in classpath order. It contains neither the JDK's classes nor the project's own. */
export class Classpath {
  readonly jars: readonly Jar[];
  readonly #byPackage = new Map<string, Jar[]>();

  constructor(jars: readonly Jar[]) {
    this.jars = [...new Set(jars)];
    for (const jar of this.jars) {
      for (const name of jar.packages.keys()) this.#byPackage.set(name, [...(this.#byPackage.get(name) ?? []), jar]);
    }
  }

  /** The jar of that `group:artifact`. */
  artifact(name: string): Jar | undefined {
    return this.jars.find((jar) => jar.name === name);
  }

  /** Takes a binary name with dots, such as `java.util.Map$Entry`. */
  jarOf(className: string): Jar | undefined {
    return this.#byPackage.get(packageOf(className))?.find((jar) => jar.has(className));
  }

  has(className: string): boolean {
    return this.jarOf(className) !== undefined;
  }

  hasPackage(name: string): boolean {
    return this.#byPackage.has(name);
  }

  shape(className: string): ClassShape | undefined {
    return this.jarOf(className)?.shape(className);
  }

  /** The class and its supertypes, nearest first, as far as the classpath holds them. */
  hierarchy(className: string): ClassShape[] {
    const names = new Set([className]);
    for (const name of names) for (const each of this.shape(name)?.supertypes ?? []) names.add(each);
    return [...names].flatMap((name) => this.shape(name) ?? []);
  }

  /** The members of the class, including inherited ones. */
  members(className: string): Member[] {
    return this.hierarchy(className).flatMap(({ name, members }) =>
      members.filter((member) => name === className || member.name !== "<init>"),
    );
  }

  /** Every class of that simple name. */
  named(simpleName: string): string[] {
    const found = this.jars.flatMap((jar) =>
      [...jar.packages]
        .filter(([, names]) => names.includes(` ${simpleName} `))
        .map(([name]) => `${name}.${simpleName}`),
    );
    return [...new Set(found)];
  }
}
