import { editEach } from "../../jvm/edit/text-edits.ts";
import type { Note, Source } from "../../jvm/edit/workspace.ts";
import type { SourceFile, Span, StringUse } from "../../jvm/sources/source-file.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import { lineAt } from "../../system/splice.ts";
import type { KeyChanges, KeyFate } from "./key-changes.ts";

type FateOf = (source: Source, key: string) => KeyFate | undefined;

const KEY = String.raw`[a-z][\w-]*(?:\.[\w-]+|\[[^\]"]*\])+`;
const PLACEHOLDER = new RegExp(String.raw`(?<=\$\{)${KEY}(?=[:}])`, "g");
/** At the start of a string or of a text block's line, with the value that may follow. */
const LEADING = new RegExp(String.raw`(?<=^"(?:--)?|\n[ \t]*)(${KEY})(?:"$|(\s*[=:]\s*)([^"\r\n]*))`, "g");
const ANY_IN_CODE = new RegExp(String.raw`(?<="|"--|\$\{|^[ \t]*)${KEY}`, "gm");
const TAKES_KEYS =
  /Test$|PropertySource$|^ConditionalOn\w*Property$|^(get|getRequired|set|contains|clear)Property$|^(withPropertyValues|withSystemProperties|withProperty|properties|run)$/;

/** Whether a string stands where Spring expects a key. */
function isKeyPosition({ callee, receiver, enclosingMethod }: StringUse): boolean {
  if (TAKES_KEYS.test(callee) || (receiver === "TestPropertyValues" && callee === "of")) return true;
  return callee === "add" && enclosingMethod.includes("DynamicPropertyRegistr");
}

function renameInLiteral(file: SourceFile, literal: Span, fateOf: FateOf): void {
  const matches = [
    ...literal.text.matchAll(PLACEHOLDER),
    ...(isKeyPosition(file.useOf(literal)) ? literal.text.matchAll(LEADING) : []),
  ];
  for (const match of matches) {
    const [whole, key = whole, separator = "", value] = match;
    const fate = fateOf(file, key);
    if (!fate) continue;
    const translated = fate.kind === "renamed" && fate.values ? fate.values[value ?? ""] : (value ?? "");
    if (fate.kind === "lost") file.report(literal, fate.message);
    else if (translated === undefined)
      file.report(literal, `\`${key}\` is now \`${fate.key}\`, which takes other values`);
    else {
      const start = literal.startIndex + match.index;
      if (fate.values) file.splice(start, start + whole.length, fate.key + separator + translated);
      else file.splice(start, start + key.length, fate.key);
      file.explain(literal, `Rename \`${key}\` to \`${fate.key}\``, fate.evidence, "key");
    }
  }
}

function renameInFiles({ config, workspace }: CodeContext, fateOf: FateOf): void {
  for (const entry of config.entries()) {
    const fate = fateOf(entry, entry.key);
    if (fate?.kind !== "renamed") continue;
    const { key, evidence, values } = fate;
    const value = values?.[entry.value];
    if (values && !value) config.report(entry, `\`${entry.key}\` is now \`${key}\`, which takes other values`);
    else if (config.rename(entry, key, { summary: `Rename \`${entry.key}\` to \`${key}\``, evidence }) && value) {
      config.setValue({ ...entry, key }, value, {
        summary: `Write \`${entry.value}\` as \`${value}\` for \`${key}\``,
        evidence,
      });
    }
  }
  for (const source of config.files()) {
    const bytes = workspace.read(source.path);
    const edits = config.settings(source.path).flatMap(({ valueStart, valueEnd }) =>
      [...bytes.slice(valueStart, valueEnd).matchAll(PLACEHOLDER)].flatMap(({ 0: key, index }) => {
        const fate = fateOf(source, key);
        if (fate?.kind !== "renamed" || fate.values) return [];
        const start = valueStart + index;
        const note: Note = {
          kind: "key",
          summary: `Rename \`\${${key}}\` to \`\${${fate.key}}\``,
          evidence: fate.evidence,
        };
        return { start, end: start + key.length, text: fate.key, note };
      }),
    );
    editEach(workspace, source.path, edits);
  }
}

/** Deployment files are run where we cannot test them, and often have copies elsewhere, so they are only reported. */
function reportVariables({ workspace, modules }: CodeContext, fateOf: FateOf): void {
  for (const file of workspace.files(/(^|\/)(Dockerfile[^/]*|Procfile|[^/]+\.(ya?ml|sh))$/)) {
    const bytes = workspace.read(file);
    for (const { 0: variable, index } of bytes.matchAll(
      /(?<!\$\{)\b(SPRING|SERVER|MANAGEMENT|LOGGING)(_[A-Z0-9]+)+\b/g,
    )) {
      const key = variable.toLowerCase().replaceAll("_", ".");
      const fate = modules.map((module) => fateOf({ path: file, module, scope: "main" }, key)).find(Boolean);
      if (fate?.kind !== "renamed") continue;
      const successor = fate.key.replaceAll("-", "").replaceAll(".", "_").toUpperCase();
      workspace.report({
        file,
        line: lineAt(bytes, index),
        message: `The environment variable ${variable} is now ${successor}`,
      });
    }
  }
}

/** Renames keys in configuration files, placeholders and annotations. */
export function renameKeys(context: CodeContext, fates: KeyChanges): void {
  const fateOf: FateOf = ({ module }, key) => fates.of(module, key);
  renameInFiles(context, fateOf);
  context.sources.visit(
    (bytes, source) => (bytes.match(ANY_IN_CODE) ?? []).some((key) => fateOf(source, key)),
    (file) => {
      for (const literal of file.strings()) renameInLiteral(file, literal, fateOf);
    },
  );
  reportVariables(context, fateOf);
}
