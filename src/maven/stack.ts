import { compareVersions } from "../jvm/version.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import type { Module } from "./effective-pom.ts";
import { findProperty, interpolate, type Pom } from "./pom.ts";
import { textOf } from "./xml.ts";

export const BOOT_GROUP = "org.springframework.boot";
export const BOOT_BOM = `${BOOT_GROUP}:spring-boot-dependencies`;
export const BOOT_PARENT = `${BOOT_GROUP}:spring-boot-starter-parent`;
export const COMPILER_PLUGIN = "org.apache.maven.plugins:maven-compiler-plugin";

/** Strongest first, as the compiler plugin reads them. */
const LEVEL_OPTIONS = ["release", "target", "source"];

/** `1.8` is Java 8. */
export function parseJavaLevel(text: string | undefined): number | undefined {
  const level = /^(?:1\.)?(\d+)(?:[._]|$)/.exec(text ?? "")?.[1];
  return level === undefined ? undefined : Number(level);
}

function javaLevel(
  option: (name: string) => string | undefined,
  property: (name: string) => string | undefined,
): number | undefined {
  const settings = LEVEL_OPTIONS.flatMap((name) => [option(name), property(`maven.compiler.${name}`)]);
  return [...settings, property("java.version")].map(parseJavaLevel).find((level) => level !== undefined);
}

function highest(levels: (number | undefined)[]): number | undefined {
  return levels.filter((level) => level !== undefined).sort((a, b) => b - a)[0];
}

/** The highest Java level that the POMs themselves set. It needs no Maven, and misses what an outside parent sets. */
export function declaredJava(poms: readonly Pom[]): number | undefined {
  return highest(
    poms.map((pom) => {
      const compiler = declarationsOf(pom).find(({ name, profile }) => name === COMPILER_PLUGIN && !profile);
      return javaLevel(
        (name) => interpolate(pom, textOf(compiler?.element, "configuration", name) ?? ""),
        (name) => interpolate(pom, findProperty(pom, name)?.element.text ?? ""),
      );
    }),
  );
}

export function javaOfModule(module: Module): number | undefined {
  const compiler = module.plugins.find(({ name }) => name === COMPILER_PLUGIN);
  return javaLevel(
    (name) => compiler?.configuration[name],
    (name) => module.properties[name],
  );
}

export function effectiveJava(modules: readonly Module[]): number | undefined {
  return highest(modules.map(javaOfModule));
}

/** The parents and imported BOMs through which the POMs themselves choose a Boot version. */
export function bootDeclarations(poms: readonly Pom[]): Declaration[] {
  return poms
    .flatMap(declarationsOf)
    .filter(({ kind, name }) => (kind === "parent" || kind === "bom") && (name === BOOT_PARENT || name === BOOT_BOM));
}

function newest(versions: (string | undefined)[]): string | undefined {
  return versions
    .filter((version) => version !== undefined)
    .filter((version) => /^\d/.test(version))
    .sort(compareVersions)
    .at(-1);
}

export function declaredBoot(poms: readonly Pom[]): string | undefined {
  return newest(bootDeclarations(poms).map(({ version }) => version));
}

export function effectiveBoot(modules: readonly Module[]): string | undefined {
  return newest(modules.map(({ boot }) => boot));
}
