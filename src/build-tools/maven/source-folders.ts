/** Finds the folders that a module compiles, in its effective POM. Pure. */

import { resolve } from "node:path";
import { type SourceFolders, sourceFolders } from "../../jvm/build/source-folders.ts";
import { select, textOf, type XmlElement } from "../../jvm/xml.ts";
import { artifactNameOf, executionsOf, goalsOf } from "./plugin-element.ts";
import { BUILD_HELPER_PLUGIN, COMPILER_PLUGIN, KOTLIN_PLUGIN } from "./plugins.ts";

type Scope = "main" | "test";

/** For each plugin that can compile further folders: the option that lists them, and its goal for each scope. */
const FOLDER_OPTIONS = [
  { plugin: BUILD_HELPER_PLUGIN, option: "sources", main: "add-source", test: "add-test-source" },
  { plugin: COMPILER_PLUGIN, option: "compileSourceRoots", main: "compile", test: "testCompile" },
  { plugin: KOTLIN_PLUGIN, option: "sourceDirs", main: "compile", test: "test-compile" },
];

/** Maven has already copied a plugin's own options into each of its executions. */
function addedByPlugins(project: XmlElement, scope: Scope): string[] {
  return FOLDER_OPTIONS.flatMap(({ plugin, option, [scope]: goal }) =>
    select(project, "build", "plugins", "plugin")
      .filter((element) => artifactNameOf(element) === plugin)
      .flatMap(executionsOf)
      .filter((execution) => goalsOf(execution).includes(goal))
      .flatMap((execution) => select(execution, "configuration", option))
      // The list's items may have any name. A list without items is one text, with commas.
      .flatMap(({ children, text }) => (children.length > 0 ? children.map((item) => item.text) : text.split(","))),
  ).flatMap((dir) => dir.trim() || []);
}

/** Maven 4's `<sources>`. */
function declaredSources(project: XmlElement, scope: Scope): string[] {
  return select(project, "build", "sources", "source").flatMap((source) => {
    const language = textOf(source, "lang") ?? "java";
    if ((textOf(source, "scope") ?? "main") !== scope || language === "resources") return [];
    return textOf(source, "directory") ?? ["src", textOf(source, "module") ?? [], scope, language].flat().join("/");
  });
}

/** `moduleDir` is absolute. A folder outside it is another module's, and one in the build folder holds generated code. */
export function sourceFoldersOf(project: XmlElement, projectDir: string, moduleDir: string): SourceFolders {
  const folder = (key: string): string => resolve(moduleDir, textOf(project, "build", key) ?? "");
  const foldersOf = (scope: Scope): string[] =>
    [...declaredSources(project, scope), ...addedByPlugins(project, scope)]
      .map((dir) => resolve(moduleDir, dir))
      .filter((dir) => dir.startsWith(`${moduleDir}/`) && !`${dir}/`.startsWith(`${folder("directory")}/`));
  return sourceFolders(
    projectDir,
    { first: folder("sourceDirectory"), all: foldersOf("main") },
    { first: folder("testSourceDirectory"), all: foldersOf("test") },
  );
}
