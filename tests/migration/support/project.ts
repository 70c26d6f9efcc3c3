import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { declarationsOf } from "../../../src/build-tools/maven/declarations.ts";
import { lineage, nameOfPom, type Pom, readPoms } from "../../../src/build-tools/maven/pom.ts";
import { PomFiles } from "../../../src/build-tools/maven/pom-files.ts";
import { filesIn } from "../../../src/jvm/build/build-files.ts";
import type { CompileError } from "../../../src/jvm/build/failure.ts";
import type { Management, Module } from "../../../src/jvm/build/module.ts";
import { Workspace } from "../../../src/jvm/edit/workspace.ts";
import { Classpath } from "../../../src/jvm/jars/classpath.ts";
import { Jar } from "../../../src/jvm/jars/jar.ts";
import { loadJavaParser } from "../../../src/jvm/sources/java/parser.ts";
import { createEditors, type ErrorContext, type Release } from "../../../src/jvm/upgrade/context.ts";
import { select, textOf } from "../../../src/jvm/xml.ts";
import { Classpaths } from "../../../src/migration/resolve/classpaths.ts";
import { readBytes, writeBytes } from "../../../src/system/splice.ts";
import { type JarSpec, writeJar } from "./jars.ts";

/** By `group:artifact[:version[:scope]]`. A string is the path of a real jar. Every module gets all of them. */
export type Jars = Record<string, JarSpec | string>;

export interface ProjectSpec {
  /** One character per byte. Without a `pom.xml`, there is one with no dependency. */
  files: Record<string, string>;
  untracked?: Record<string, string>;
  /** Boot 3.5.6 on Java 17, by default. */
  from?: Partial<Release>;
  /** Boot 4.0.10 on Java 25, by default. */
  to?: Partial<Release>;
  jdk?: number;
  before?: Jars;
  after?: Jars;
  bootModules?: Jars;
  /** Versions by `group:artifact`, and properties by a name without a colon. */
  managedBefore?: Record<string, string>;
  managedAfter?: Record<string, string>;
  errors?: CompileError[];
}

export interface Project {
  context: ErrorContext;
  /** The classpaths behind `context.after`. */
  after: Classpaths;
  read(path: string): string;
}

/** A POM whose dependencies are given as `group:artifact[:version[:scope]]`. `more` is XML for the end of it. */
export function pomWith(dependencies: readonly string[] = [], more = ""): string {
  const elements = dependencies.map((dependency) => {
    const [groupId, artifactId, version, scope] = dependency.split(":");
    const fields = Object.entries({ groupId, artifactId, version, scope }).filter(([, value]) => value);
    return `    <dependency>\n${fields.map(([tag, value]) => `      <${tag}>${value}</${tag}>\n`).join("")}    </dependency>\n`;
  });
  const list = elements.length > 0 ? `  <dependencies>\n${elements.join("")}  </dependencies>\n` : "";
  return `<project>\n  <groupId>com.example</groupId>\n  <artifactId>app</artifactId>\n${list}${more}</project>\n`;
}

export function managementOf(values: Record<string, string> = {}): Management {
  const entries = Object.entries(values);
  const managed = entries
    .filter(([name]) => name.includes(":"))
    .map(([name, version]) => ({ name, version, origin: "com.example:bom:1" }));
  return {
    dependencies: managed.filter(({ name }) => !name.endsWith("-plugin")),
    plugins: managed.filter(({ name }) => name.endsWith("-plugin")),
    properties: Object.fromEntries(entries.filter(([name]) => !name.includes(":"))),
  };
}

/** Roughly what Maven would make of the POM. */
function moduleOf(pom: Pom, jars: Jars, boot: string | undefined): Module {
  const declared = lineage(pom).flatMap(declarationsOf);
  const folder = (path: string): string => join(dirname(pom.path), path);
  const properties = lineage(pom)
    .toReversed()
    .flatMap(({ root }) => select(root, "properties").flatMap(({ children }) => children));
  return {
    name: nameOfPom(pom),
    version: "1",
    packaging: textOf(pom.root, "packaging") ?? "jar",
    buildFile: pom.path,
    buildDir: folder("target"),
    classesDir: folder("target/classes"),
    sourceDir: folder("src/main/java"),
    testSourceDir: folder("src/test/java"),
    boot,
    properties: Object.fromEntries(properties.map(({ name, text }) => [name, text])),
    dependencies: declared
      .filter(({ kind }) => kind === "dependency")
      .map(({ name, version = "", element }) => ({
        name,
        version,
        origin: "",
        scope: textOf(element, "scope") ?? "compile",
        type: "jar",
      })),
    plugins: declared
      .filter(({ kind }) => kind === "plugin")
      .map(({ name, version = "", element }) => ({
        name,
        version,
        origin: "",
        goals: select(element, "executions", "execution", "goals", "goal").map(({ text }) => text),
        configuration: {},
      })),
    repositories: [],
    resolved: Object.keys(jars).map((key) => {
      const [group, artifact, version, scope = "compile"] = key.split(":");
      return { name: `${group}:${artifact}`, version: version || "1", scope, via: [] };
    }),
  };
}

/** Removed when the test ends. */
export function temporaryFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "gatewright-migration-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A project in a temporary folder, with the context that a migration would have for it. No Maven is run. */
export async function createProject(spec: ProjectSpec): Promise<Project> {
  const root = temporaryFolder();
  const dir = join(root, "projet été");
  const files = { "pom.xml": pomWith(), ...spec.files };
  for (const [path, bytes] of Object.entries({ ...files, ...spec.untracked })) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeBytes(join(dir, path), bytes);
  }
  const from = { java: 17, boot: "3.5.6", ...spec.from };
  const to = { java: 25, boot: "4.0.10", ...spec.to };
  const poms = await readPoms(filesIn(dir));
  const modules = poms.map((pom) => moduleOf(pom, spec.before ?? {}, from.boot));
  const workspace = Workspace.open(dir, modules, Object.keys(files));

  const jarsOf = (side: "before" | "after" | "bootModules"): Jar[] =>
    Object.entries(spec[side] ?? {}).map(([key, content], index) => {
      const [group, artifact, version] = key.split(":");
      const path = typeof content === "string" ? content : join(root, `${side}-${index}.jar`);
      if (typeof content !== "string") writeJar(path, content);
      const file = { name: `${group}:${artifact}`, version: version || "1", path };
      return new Jar(file, join(root, "cache"), ({ name }, problem) =>
        workspace.report({ file: "pom.xml", message: `${name}: ${problem}` }),
      );
    });
  const classpathsOf = (side: "before" | "after"): Classpaths => {
    const jars = jarsOf(side);
    const resolved = poms.map((pom) => moduleOf(pom, spec[side] ?? {}, to.boot));
    return new Classpaths(resolved, ({ name }) => jars.find((jar) => jar.name === name));
  };
  const after = classpathsOf("after");
  const context: ErrorContext = {
    ...createEditors(workspace, new PomFiles(poms), await loadJavaParser()),
    from,
    to,
    jdk: spec.jdk ?? to.java,
    modules,
    managedBefore: managementOf(spec.managedBefore),
    managedAfter: managementOf(spec.managedAfter),
    before: classpathsOf("before").of,
    after: after.of,
    bootModules: new Classpath(jarsOf("bootModules")),
    errors: spec.errors ?? [],
  };
  return { context, after, read: (path) => readBytes(join(dir, path)) };
}
