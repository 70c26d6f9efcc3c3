/** What the fixes of Gradle scripts share. */

import type { BuildEdit, FileSplice } from "../../../jvm/build/build-files.ts";
import type { Module } from "../../../jvm/build/module.ts";
import type { Grade } from "../../../jvm/edit/change.ts";
import type { Note } from "../../../jvm/edit/workspace.ts";
import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import type { Build } from "../files/build.ts";
import { asGradle } from "../files/gradle-files.ts";
import { markerOf } from "../files/notation.ts";
import { pluginRequestOf } from "../files/plugin-requests.ts";
import { ancestorsOf, isCondition, placeOf, type Script, type Statement, spanOf } from "../files/script.ts";
import { appendToFile, insertAfter, replace } from "../files/script-edits.ts";

export function buildOf({ build }: BuildContext): Build {
  return asGradle(build.files).build;
}

export function allStatements(context: BuildContext): Statement[] {
  return buildOf(context).layout.parts.flatMap(({ script, role }) => (role === "constants" ? [] : script.statements));
}

export interface Fix {
  edit: BuildEdit;
  summary: string;
}

/** Asks `fix` about each statement as it is after the earlier fixes. `fix` may add or remove only what follows. */
export function fixEach(
  context: BuildContext,
  evidence: string | undefined,
  fix: (statement: Statement) => Fix | undefined,
): void {
  let statements = allStatements(context);
  for (let index = statements.length - 1; index >= 0; index--) {
    const statement = statements[index];
    const found = statement && fix(statement);
    const note: Note | undefined = found && { kind: "build", summary: found.summary, evidence };
    if (statement && found && note && context.build.apply(found.edit, note, placeOf(statement)))
      statements = allStatements(context);
  }
}

export function reportAt({ build }: BuildContext, statement: Statement, message: string, grade: Grade): void {
  build.report(placeOf(statement), message, grade);
}

export function valueText({ script, value }: Statement): string {
  const { start, end } = spanOf(value);
  return script.bytes.slice(start, end);
}

/** What the statement sets a property of: `jar` in both `jar.a = 1` and `jar { a = 1 }`. */
export function ownerOf(statement: Statement): string {
  if (statement.names.length > 1) return statement.names.slice(0, -1).join(".");
  return ancestorsOf(statement).find((each) => !isCondition(each))?.label ?? "";
}

/** Whether it gives a property a value, with `=` or in Groovy's `name value`. */
export function isSetting({ operator, value, isLocal, children }: Statement): boolean {
  return !isLocal && value.length > 0 && (operator === "=" || (operator === "call" && children.length === 0));
}

/** Replaces the statement from its last name on. */
export function rewriteFromName(statement: Statement, text: string): FileSplice[] {
  const { tokens, name, value, script, end } = statement;
  const word = tokens.findLast((token) => token.text === name && token.end <= spanOf(value).start);
  return word ? [replace(script.path, { start: word.start, end }, text)] : [];
}

/** Makes the statement set one of Gradle's lazy properties. Kotlin can use `=` for those only since Gradle 8.2. */
export function setLazily(statement: Statement, name: string, value = valueText(statement)): FileSplice[] {
  return rewriteFromName(
    statement,
    statement.script.dialect === "kotlin" ? `${name}.set(${value})` : `${name} = ${value}`,
  );
}

/** The statements that apply this plugin to the module. */
export function appliersOf(context: BuildContext, module: Module, id: string): Statement[] {
  const files = asGradle(context.build.files);
  return files.statementsFor(module, (each) => {
    const request = pluginRequestOf(each, files.build.layout.catalogs);
    return request?.id === id && request.isApplied;
  });
}

export function hasPlugin(context: BuildContext, module: Module, id: string): boolean {
  return module.plugins.some(({ name }) => name === markerOf(id)) || appliersOf(context, module, id).length > 0;
}

/** Adds lines at the end of the module's own script, or says that it has none. */
export function appendFor(
  context: BuildContext,
  module: Module,
  lines: (script: Script) => string[],
  note: Note,
): void {
  const script = asGradle(context.build.files).scriptOf(module);
  const edit = script ? [appendToFile(script, lines(script))] : { cannot: `${module.name} has no script of its own` };
  context.build.apply(edit, note, { file: script?.path ?? context.build.rootFile });
}

const EXTENSION_TYPES = { jacoco: "JacocoPluginExtension", pmd: "PmdExtension" };

/** Adds a block with these settings of a plugin, where `applier` has applied it. */
export function configurePlugin(
  { build }: BuildContext,
  applier: Statement,
  plugin: keyof typeof EXTENSION_TYPES,
  settings: readonly string[],
  note: Note,
): void {
  const { script, parent } = applier;
  const isInBlock = parent?.path === "plugins";
  // Kotlin has a name for the extension only where the `plugins` block applies the plugin.
  const extension = script.dialect === "kotlin" && !isInBlock ? `configure<${EXTENSION_TYPES[plugin]}>` : plugin;
  const lines = [`${extension} {`, ...settings.map((each) => `\t${each}`), "}"];
  build.apply(
    [parent && !isInBlock ? insertAfter(script, applier, lines) : appendToFile(script, lines)],
    note,
    placeOf(applier),
  );
}
