import { dirname, relative, resolve } from "node:path";
import type { Managed, Management, Module } from "../../jvm/build/module.ts";
import { BOOT_CORE } from "../../jvm/stack.ts";
import { child, select, streamElements, textOf, type XmlElement } from "../../jvm/xml.ts";
import { javaOfModule } from "./java-level.ts";
import { ManagedBlocks } from "./managed-blocks.ts";
import { artifactNameOf, executionsOf, goalsOf } from "./plugin-element.ts";
import { coordinateOf, interpolate, nameOfPom, type Pom } from "./pom.ts";
import { sourceFoldersOf } from "./source-folders.ts";

function managedOf(element: XmlElement): Managed {
  const version = child(element, "version");
  return {
    name: artifactNameOf(element),
    version: version?.text ?? "",
    origin: version?.trailingComment?.split(",")[0] ?? "",
  };
}

function valuesOf(element: XmlElement | undefined): Record<string, string> {
  return Object.fromEntries(element?.children.map(({ name, text }) => [name, text]) ?? []);
}

/** Reads the output of `help:effective-pom -Dverbose`, one project at a time. */
async function readProjects<T>(path: string, read: (project: XmlElement, management: Management) => T): Promise<T[]> {
  const blocks = new ManagedBlocks(path, (block) => select(block, "dependencies", "dependency").map(managedOf));
  const all: T[] = [];
  const onProject = (project: XmlElement): void => {
    const management = {
      dependencies: blocks.readFrom(child(project, "dependencyManagement")) ?? [],
      plugins: select(project, "build", "pluginManagement", "plugins", "plugin").map(managedOf),
      properties: valuesOf(child(project, "properties")),
    };
    all.push(read(project, management));
  };
  await streamElements(path, ["project"], onProject, (chunks) => blocks.replace(chunks));
  return all;
}

/** What the one project of an effective POM manages. */
export async function readManagement(path: string): Promise<Management> {
  const [management] = await readProjects(path, (_, each) => each);
  return management ?? { dependencies: [], plugins: [], properties: {} };
}

function rawPomOf(name: string, poms: readonly Pom[]): Pom {
  const sameArtifact = poms.filter((pom) => name.endsWith(`:${interpolate(pom, coordinateOf(pom, "artifactId"))}`));
  const pom = sameArtifact.find((each) => nameOfPom(each) === name) ?? sameArtifact[0];
  if (!pom) throw new Error(`Maven builds the module ${name}, but no POM of this repository declares it`);
  return pom;
}

function moduleOf(project: XmlElement, management: Management, projectDir: string, poms: readonly Pom[]): Module {
  const { name, version } = managedOf(project);
  const pom = rawPomOf(name, poms).path;
  const moduleDir = resolve(projectDir, dirname(pom));
  const folder = (key: string): string => relative(projectDir, resolve(moduleDir, textOf(project, "build", key) ?? ""));
  const withManaged = (element: XmlElement, list: Managed[]): Managed & { managed: Managed | undefined } => {
    const own = managedOf(element);
    return { ...own, managed: list.find((each) => each.name === own.name) };
  };
  const module: Module = {
    name,
    version,
    packaging: textOf(project, "packaging") ?? "jar",
    buildFile: pom,
    buildDir: folder("directory"),
    classesDir: folder("outputDirectory"),
    ...sourceFoldersOf(project, projectDir, moduleDir),
    boot: management.dependencies.find((each) => each.name === BOOT_CORE)?.version,
    properties: management.properties,
    dependencies: select(project, "dependencies", "dependency").map((element) => ({
      ...withManaged(element, management.dependencies),
      scope: textOf(element, "scope") ?? "compile",
      type: textOf(element, "type") ?? "jar",
      classifier: textOf(element, "classifier"),
    })),
    plugins: select(project, "build", "plugins", "plugin").map((element) => ({
      ...withManaged(element, management.plugins),
      goals: executionsOf(element).flatMap(goalsOf),
      configuration: valuesOf(child(element, "configuration")),
    })),
    repositories: [
      ...select(project, "repositories", "repository"),
      ...select(project, "pluginRepositories", "pluginRepository"),
    ].map((element) => ({
      id: textOf(element, "id") ?? "",
      url: textOf(element, "url") ?? "",
      releases: textOf(element, "releases", "enabled") !== "false",
    })),
    resolved: [],
  };
  return { ...module, java: javaOfModule(module) };
}

export function readEffectivePom(path: string, projectDir: string, poms: readonly Pom[]): Promise<Module[]> {
  return readProjects(path, (project, management) => moduleOf(project, management, projectDir, poms));
}
