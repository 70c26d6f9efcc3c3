/** Turns what `init/model.gradle` writes into modules. */

import { mkdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import * as z from "zod/mini";
import type { Dependency, Managed, Module } from "../../jvm/build/module.ts";
import { sbomOfTree } from "../../jvm/results/sbom.ts";
import { BOOT_BOM, BOOT_CORE, parseJavaLevel } from "../../jvm/stack.ts";
import { readJsonAs, writeJson } from "../../system/json-file.ts";
import { resolvedOf } from "./classpaths.ts";
import type { Gradle } from "./gradle.ts";
import { Sources, sourceFoldersOf } from "./source-folders.ts";

/** What a module's `properties` say about its Gradle project, beside the build's own versions. */
export const PROPERTIES = {
  version: "gradle.version",
  path: "gradle.path",
  formatTasks: "gradle.formatTasks",
  hasJacoco: "gradle.jacoco",
  /** The tasks beside `test` that reach the rest of a build's tests. */
  otherTestTasks: "gradle.otherTestTasks",
} as const;

/** The tasks that fix formatting, of Spotless, spring-javaformat, ktlint, Kotlinter, ktfmt and google-java-format. */
const FORMAT_TASKS = [
  "spotlessApply",
  "formatMain",
  "formatTest",
  "ktlintFormat",
  "formatKotlin",
  "ktfmtFormat",
  "googleJavaFormat",
];

const Versions = z.record(z.string(), z.string());

const Project = z.extend(Sources, {
  path: z.string(),
  name: z.string(),
  version: z.string(),
  archiveDir: z.nullable(z.string()),
  java: z.nullable(z.string()),
  isWar: z.boolean(),
  hasJacoco: z.boolean(),
  plugins: Versions,
  formatTasks: z.array(z.string()),
  versions: Versions,
  /** By Spring's dependency-management plugin, which does not say from which BOM. */
  managed: Versions,
  repositories: z.array(z.object({ id: z.string(), url: z.string() })),
  /** The names in `testing.suites`. */
  suites: z.array(z.string()),
});
type Project = z.infer<typeof Project>;

const Model = z.object({ gradle: z.string(), projects: z.array(Project) });

function dependenciesOf(project: Project, resolved: Module["resolved"]): Dependency[] {
  const classpaths = project.sourceSets.flatMap(({ compile, runtime }) => [runtime, compile]);
  const platforms = classpaths.flatMap((classpath) => classpath.platforms);
  const managedOf = (name: string): Managed | undefined => {
    const platform = platforms.find(({ manages }) => name in manages);
    const version = platform?.manages[name] ?? project.managed[name];
    const origin = platform ? `${platform.name}:${platform.version}` : "dependencyManagement";
    return version ? { name, version, origin } : undefined;
  };
  const declared = new Map(classpaths.flatMap((each) => each.declared).map(({ name, version }) => [name, version]));
  return resolved
    .filter(({ name }) => declared.has(name))
    .map(({ name, version, scope, type = "jar", classifier }) => {
      const managed = managedOf(name);
      const origin = declared.get(name) ? `${project.name}:${project.version}` : (managed?.origin ?? "");
      return { name, version, origin, scope, type, classifier, managed };
    });
}

/** As in `init/build.gradle`, a test task that belongs to no suite runs only if `check` depends on it. */
function otherTestTasksOf({ path, testTasks, suites }: Project): string[] {
  const others = testTasks.map(({ name }) => name).filter((name) => name !== "test");
  const prefix = path === ":" ? path : `${path}:`;
  return others.map((name) => prefix + (suites.includes(name) ? name : "check"));
}

function moduleOf(project: Project, gradleVersion: string, projectDir: string): Module {
  const { name, version, sourceSets } = project;
  const local = (path: string): string => relative(projectDir, path);
  const main = sourceSets.find((each) => each.name === "main");
  const [classesDir = join(project.buildDir, "classes/java/main"), ...others] = main?.classesDirs ?? [];
  const resolved = resolvedOf(sourceSets);
  const bom = main?.runtime.platforms.find((each) => each.name === BOOT_BOM);
  return {
    name,
    version,
    packaging: !main ? "pom" : project.isWar ? "war" : "jar",
    buildFile: local(project.buildFile),
    buildDir: local(project.buildDir),
    classesDir: local(classesDir),
    otherClassesDirs: others.map(local),
    archiveDir: project.archiveDir ? local(project.archiveDir) : undefined,
    ...sourceFoldersOf(project, projectDir),
    java: main && parseJavaLevel(project.java ?? undefined),
    boot: resolved.find((each) => each.name === BOOT_CORE)?.version ?? bom?.version ?? project.managed[BOOT_CORE],
    properties: {
      ...project.versions,
      [PROPERTIES.version]: gradleVersion,
      [PROPERTIES.path]: project.path,
      [PROPERTIES.formatTasks]: project.formatTasks.join(" "),
      [PROPERTIES.hasJacoco]: String(project.hasJacoco),
      [PROPERTIES.otherTestTasks]: otherTestTasksOf(project).join(" "),
    },
    dependencies: dependenciesOf(project, resolved),
    plugins: Object.entries(project.plugins).map(([marker, release]) => ({
      name: marker,
      version: release,
      origin: `${name}:${version}`,
      goals: [],
      configuration: {},
    })),
    repositories: project.repositories.map(({ id, url }) => ({ id, url, releases: true })),
    resolved,
  };
}

export async function readModel(
  gradle: Gradle,
  name: string,
  files: { model: string; sbom?: string },
): Promise<{ modules: Module[]; log: string }> {
  mkdirSync(dirname(files.model), { recursive: true });
  const request = { output: files.model, formatTasks: FORMAT_TASKS };
  const log = await gradle.require(name, { args: ["help"], script: { name: "model", request } });
  const model = readJsonAs(Model, files.model);
  const modules = model.projects.map((project) => moduleOf(project, model.gradle, gradle.setup.projectDir));
  if (files.sbom) writeJson(files.sbom, sbomOfTree(modules));
  return { modules, log };
}
