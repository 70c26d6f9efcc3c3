/** A project as its build tool sees it, after inheritance and dependency resolution. */

import { dirname } from "node:path";
import * as z from "zod/mini";
import { distinctBy } from "../../system/collections.ts";

/** A version of an artifact. `origin` is the parent, BOM or module that set it, as `group:artifact:version`. */
export const Managed = z.object({ name: z.string(), version: z.string(), origin: z.string() });
export type Managed = z.infer<typeof Managed>;

/** The versions that a parent and its BOMs give to artifacts that are declared without one. */
export const Management = z.object({
  dependencies: z.array(Managed),
  plugins: z.array(Managed),
  properties: z.record(z.string(), z.string()),
});
export type Management = z.infer<typeof Management>;

const Dependency = z.extend(Managed, {
  /** `compile`, `provided`, `runtime`, `test` or `system`, as in a published POM. */
  scope: z.string(),
  type: z.string(),
  classifier: z.optional(z.string()),
  /** The version that it would get from a parent or BOM, even if the declaration overrides that. */
  managed: z.optional(Managed),
});
export type Dependency = z.infer<typeof Dependency>;

const Plugin = z.extend(Managed, {
  /** The goals or tasks that the build runs it for. */
  goals: z.array(z.string()),
  /** Its top-level options. */
  configuration: z.record(z.string(), z.string()),
  managed: z.optional(Managed),
});
export type Plugin = z.infer<typeof Plugin>;

/** An artifact that the build tool put on a module's classpath. */
export const Resolved = z.object({
  name: z.string(),
  version: z.string(),
  scope: z.string(),
  /** Absent for a plain jar. */
  type: z.optional(z.string()),
  classifier: z.optional(z.string()),
  /** The dependencies that bring it, the declared one first. Empty for a declared dependency. */
  via: z.array(z.string()),
});
export type Resolved = z.infer<typeof Resolved>;

export const RemoteRepository = z.object({ id: z.string(), url: z.string(), releases: z.boolean() });
export type RemoteRepository = z.infer<typeof RemoteRepository>;

/** Every version that the repositories list, by `group:artifact`. An artifact that they do not list is absent. */
export const Releases = z.record(z.string(), z.array(z.string()));
export type Releases = z.infer<typeof Releases>;

/** One module. Paths are relative to the project's folder. */
export const Module = z.object({
  /** `group:artifact`, which identifies the module within the project. */
  name: z.string(),
  version: z.string(),
  /** What it is published as, such as `jar` or `war`. See `hasCode`. */
  packaging: z.string(),
  buildFile: z.string(),
  buildDir: z.string(),
  classesDir: z.string(),
  /** Where the main classes of other languages go, if the build keeps them apart. See `classesDirsOf`. */
  otherClassesDirs: z.optional(z.array(z.string())),
  /** Where its jar or war goes, if that is not `buildDir`. */
  archiveDir: z.optional(z.string()),
  sourceDir: z.string(),
  /** Further folders of the application's sources, in any language. */
  otherSourceDirs: z.optional(z.array(z.string())),
  testSourceDir: z.string(),
  /** Further folders of tests, in any language, such as `src/integrationTest/java`. See `testDirsOf`. */
  otherTestDirs: z.optional(z.array(z.string())),
  /** The folders of resources that only tests get. */
  testResourceDirs: z.optional(z.array(z.string())),
  /** The Java release that its build compiles for, if the build sets one. */
  java: z.optional(z.int()),
  /** The version of Spring Boot that it depends on, or that its BOM would give it. */
  boot: z.optional(z.string()),
  properties: z.record(z.string(), z.string()),
  dependencies: z.array(Dependency),
  plugins: z.array(Plugin),
  repositories: z.array(RemoteRepository),
  resolved: z.array(Resolved),
});
export type Module = z.infer<typeof Module>;

/** A module in a run's folder, where the key of its build file is `pom`. */
export const StoredModule = z.codec(z.extend(z.omit(Module, { buildFile: true }), { pom: z.string() }), Module, {
  decode: ({ pom, ...rest }) => ({ ...rest, buildFile: pom }),
  encode: ({ buildFile, ...rest }) => ({ ...rest, pom: buildFile }),
});

export function folderOf({ buildFile }: Module): string {
  return dirname(buildFile);
}

export function classesDirsOf(module: Pick<Module, "classesDir" | "otherClassesDirs">): string[] {
  return [module.classesDir, ...(module.otherClassesDirs ?? [])];
}

export function sourceDirsOf(module: Pick<Module, "sourceDir" | "otherSourceDirs">): string[] {
  return [module.sourceDir, ...(module.otherSourceDirs ?? [])];
}

export function testDirsOf(module: Pick<Module, "testSourceDir" | "otherTestDirs">): string[] {
  return [module.testSourceDir, ...(module.otherTestDirs ?? [])];
}

/** A module that only groups or configures others is published as a POM alone, and has no classes. */
export function hasCode({ packaging }: Module): boolean {
  return packaging !== "pom";
}

/** The repositories in which to look for releases, each one once. */
export function repositoriesOf(modules: readonly Module[]): RemoteRepository[] {
  const all = modules.flatMap(({ repositories }) => repositories).filter(({ releases }) => releases);
  return distinctBy(all, ({ id }) => id);
}

/** The plain jars that the modules declare and leave to a parent or BOM, as `group:artifact`. */
export function managedJarsOf(modules: readonly Module[]): string[] {
  return modules
    .flatMap(({ dependencies }) => dependencies)
    .filter(({ type, classifier, origin, managed }) => type === "jar" && !classifier && origin === managed?.origin)
    .map(({ name }) => name);
}

/** What a module builds with, apart from where each version was set. */
export function resolutionOf({ name, resolved, plugins }: Module): unknown {
  return { name, resolved, plugins: plugins.map(({ origin: _, managed: __, ...plugin }) => plugin) };
}

export function isBuildFile(path: string, modules: readonly Module[]): boolean {
  return modules.some(({ buildFile }) => buildFile === path);
}
