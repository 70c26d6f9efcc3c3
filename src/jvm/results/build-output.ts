import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Module } from "../build/module.ts";

function filesBelow(dir: string, enter: (name: string) => boolean): string[] {
  return (existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : []).flatMap((entry) => {
    const path = join(dir, entry.name);
    return entry.isDirectory() ? (enter(entry.name) ? filesBelow(path, enter) : []) : [path];
  });
}

/** The files that a module's build wrote, wherever its plugins put them. Copied resources are left out. */
export function outputFiles(projectDir: string, module: Module, name: RegExp): string[] {
  return filesBelow(join(projectDir, module.buildDir), (folder) => !/^((test-)?classes|node_modules)$/.test(folder))
    .filter((path) => name.test(path.slice(path.lastIndexOf("/") + 1)))
    .sort();
}

/** The Java release that a module's classes were compiled for, from a class file's header. */
export function compiledRelease(projectDir: string, module: Module): number | undefined {
  const classesDir = join(projectDir, module.classesDir);
  const sourceOf = (path: string): string =>
    join(projectDir, module.sourceDir, `${path.slice(classesDir.length, -"class".length)}java`);
  const own = filesBelow(classesDir, () => true).find(
    (path) => path.endsWith(".class") && !path.endsWith("-info.class") && existsSync(sourceOf(path)),
  );
  const bytes = own === undefined ? undefined : readFileSync(own);
  // A compiler that was killed leaves an empty file.
  return bytes && bytes.length >= 8 ? bytes.readUInt16BE(6) - 44 : undefined;
}

/** The tracked JVM sources below a folder, by their path from it, such as `com/example/Shop.java`. */
export function sourcesIn(files: readonly string[], sourceDir: string): string[] {
  // Kotlin and Groovy sources sit beside the Java folder, in one named for the language.
  const roots = [sourceDir, ...["kotlin", "groovy"].map((language) => sourceDir.replace(/java$/, language))];
  return files.flatMap((file) => {
    const root = /\.(java|kt|groovy)$/.test(file) ? roots.find((each) => file.startsWith(`${each}/`)) : undefined;
    return root === undefined || file.endsWith("-info.java") ? [] : [file.slice(root.length + 1)];
  });
}

/** `com/example/Shop.java` holds `com.example.Shop`. */
export function classOfSource(source: string): string {
  return source.replace(/\.\w+$/, "").replaceAll("/", ".");
}
