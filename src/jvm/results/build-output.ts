import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import { distinctBy } from "../../system/collections.ts";
import { readBytes } from "../../system/splice.ts";
import { classesDirsOf, type Module, sourceDirsOf } from "../build/module.ts";
import { classFileOf } from "../jars/class-names.ts";
import { javaOfMajorVersion } from "../jars/class-reader.ts";
import { readTopLevel } from "../sources/tokenized/top-level.ts";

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

/** Sources in each language sit side by side, in folders that are named for the language. */
function rootsOf(sourceDir: string): string[] {
  const siblings = ["java", "kotlin", "groovy"].map((name) =>
    sourceDir.replace(/(?<=^|\/)(java|kotlin|groovy)$/, name),
  );
  return [...new Set([sourceDir, ...siblings])];
}

/** The tracked JVM sources below a folder, by their path from it, such as `com/example/Shop.java`. */
export function sourcesIn(files: readonly string[], sourceDir: string): string[] {
  const roots = rootsOf(sourceDir);
  return files.flatMap((file) => {
    const root = /\.(java|kt|groovy)$/.test(file) ? roots.find((each) => file.startsWith(`${each}/`)) : undefined;
    return root === undefined || file.endsWith("-info.java") ? [] : [file.slice(root.length + 1)];
  });
}

/** `com/example/Shop.java` holds `com.example.Shop`. A file in another language need not: see `readSources`. */
export function classOfSource(source: string): string {
  return source.replace(/\.\w+$/, "").replaceAll("/", ".");
}

interface JvmSource {
  /** From the project's folder. */
  file: string;
  /** Its package and its name, as class files and JaCoCo have them: `com/example/Shop.kt`. */
  source: string;
  /** The outermost classes that it compiles to. */
  classes: string[];
}

function readSource(projectDir: string, file: string, source: string): JvmSource {
  const path = join(projectDir, file);
  const top = file.endsWith(".java") || !existsSync(path) ? undefined : readTopLevel(file, readBytes(path));
  if (!top) return { file, source, classes: [classOfSource(source)] };
  return { file, source: join(...top.packageName.split("."), basename(file)), classes: top.classes };
}

/** Like `sourcesIn`, with what each file holds. A Kotlin or Groovy file may be in any folder, and hold several classes. */
export function readSources(projectDir: string, files: readonly string[], sourceDir: string): JvmSource[] {
  return files.flatMap((file) => sourcesIn([file], sourceDir).map((source) => readSource(projectDir, file, source)));
}

/** The application's sources in all of a module's folders. */
export function readMainSources(
  projectDir: string,
  files: readonly string[],
  module: Pick<Module, "sourceDir" | "otherSourceDirs">,
): JvmSource[] {
  const sources = sourceDirsOf(module).flatMap((dir) => readSources(projectDir, files, dir));
  return distinctBy(sources, ({ source }) => source);
}

/** The files on disk in a source folder and in its siblings for other languages. */
export function sourceFilesOf(projectDir: string, sourceDir: string): string[] {
  return rootsOf(sourceDir)
    .flatMap((root) => filesBelow(join(projectDir, root), () => true))
    .map((path) => relative(projectDir, path));
}

/** The outermost classes for PIT to mutate. `focus` may name a class, or the file that holds it as coverage does. */
export function mutationTargets(sources: readonly JvmSource[], focus?: readonly string[]): string[] {
  return sources.flatMap(({ source, classes }) =>
    !focus || focus.includes(classOfSource(source)) ? classes : classes.filter((name) => focus.includes(name)),
  );
}

/** The Java release that a module's classes were compiled for, from a class file's header. The lowest, if its languages differ. */
export function compiledRelease(projectDir: string, module: Module): number | undefined {
  const releases = new Map<string, number>();
  for (const file of sourceDirsOf(module).flatMap((dir) => sourceFilesOf(projectDir, dir))) {
    if (releases.has(extname(file))) continue;
    const path = readMainSources(projectDir, [file], module)
      .flatMap(({ classes }) => classes)
      .flatMap((name) => classesDirsOf(module).map((dir) => join(projectDir, dir, classFileOf(name))))
      .find((each) => existsSync(each));
    const bytes = path === undefined ? undefined : readFileSync(path);
    // A compiler that was killed leaves an empty file.
    if (bytes && bytes.length >= 8) releases.set(extname(file), javaOfMajorVersion(bytes.readUInt16BE(6)));
  }
  return releases.size > 0 ? Math.min(...releases.values()) : undefined;
}
