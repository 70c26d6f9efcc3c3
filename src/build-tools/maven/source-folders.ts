/** Finds the folders of a module's sources and resources, in its effective POM. Pure. */

import { resolve } from "node:path";
import { type SourceFolders, sourceFolders } from "../../jvm/build/source-folders.ts";
import { select, textOf, type XmlElement } from "../../jvm/xml.ts";
import { artifactNameOf, executionsOf, goalsOf } from "./plugin-element.ts";
import { BUILD_HELPER_PLUGIN, COMPILER_PLUGIN, KOTLIN_PLUGIN } from "./plugins.ts";

type Scope = "main" | "test";

/** A plugin's option that lists folders, and the plugin's goal for each scope. */
type FolderOption = { plugin: string; option: string } & Record<Scope, string>;

const SOURCE_OPTIONS: FolderOption[] = [
  { plugin: BUILD_HELPER_PLUGIN, option: "sources", main: "add-source", test: "add-test-source" },
  { plugin: COMPILER_PLUGIN, option: "compileSourceRoots", main: "compile", test: "testCompile" },
  { plugin: KOTLIN_PLUGIN, option: "sourceDirs", main: "compile", test: "test-compile" },
];

const RESOURCE_OPTIONS: FolderOption[] = [
  { plugin: BUILD_HELPER_PLUGIN, option: "resources", main: "add-resource", test: "add-test-resource" },
];

/** Maven has already copied a plugin's own options into each of its executions. */
function listsOf(project: XmlElement, options: readonly FolderOption[], scope: Scope): XmlElement[] {
  return options.flatMap(({ plugin, option, [scope]: goal }) =>
    select(project, "build", "plugins", "plugin")
      .filter((element) => artifactNameOf(element) === plugin)
      .flatMap(executionsOf)
      .filter((execution) => goalsOf(execution).includes(goal))
      .flatMap((execution) => select(execution, "configuration", option)),
  );
}

/** A list's items may have any name. A list without items is one text, with commas. */
function foldersIn({ children, text }: XmlElement): string[] {
  const items = children.length > 0 ? children.map((item) => textOf(item, "directory") ?? item.text) : text.split(",");
  return items.flatMap((dir) => dir.trim() || []);
}

/** Maven 4's `<sources>`, which has resources as one of its languages. */
function declaredSources(project: XmlElement, scope: Scope, kind: "code" | "resources"): string[] {
  return select(project, "build", "sources", "source").flatMap((source) => {
    const language = textOf(source, "lang") ?? "java";
    if ((textOf(source, "scope") ?? "main") !== scope || (language === "resources") !== (kind === "resources"))
      return [];
    return textOf(source, "directory") ?? ["src", textOf(source, "module") ?? [], scope, language].flat().join("/");
  });
}

/** `moduleDir` is absolute. Code outside it is another module's, and what the build folder holds is generated. */
export function sourceFoldersOf(project: XmlElement, projectDir: string, moduleDir: string): SourceFolders {
  const folder = (key: string): string => resolve(moduleDir, textOf(project, "build", key) ?? "");
  const written = (declared: string[], lists: XmlElement[]): string[] =>
    [...declared, ...lists.flatMap(foldersIn)]
      .map((dir) => resolve(moduleDir, dir))
      .filter((dir) => !`${dir}/`.startsWith(`${folder("directory")}/`));
  const foldersOf = (scope: Scope, resources: string): { all: string[]; resources: string[] } => ({
    all: written(declaredSources(project, scope, "code"), listsOf(project, SOURCE_OPTIONS, scope)).filter((dir) =>
      dir.startsWith(`${moduleDir}/`),
    ),
    resources: written(declaredSources(project, scope, "resources"), [
      ...select(project, "build", resources),
      ...listsOf(project, RESOURCE_OPTIONS, scope),
    ]),
  });
  return sourceFolders(
    projectDir,
    { first: folder("sourceDirectory"), ...foldersOf("main", "resources") },
    { first: folder("testSourceDirectory"), ...foldersOf("test", "testResources") },
  );
}
