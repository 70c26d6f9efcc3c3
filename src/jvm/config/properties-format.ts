import { trimBytesEnd } from "../../system/byte-text.ts";
import { LIMITS, type Limit } from "../../system/limits.ts";
import { breakBefore, lineEnding, lineStart } from "../../system/splice.ts";
import { type ConfigFormat, type Setting, unconditional } from "./config-file.ts";

/** A comment, or a key with its separator and a value that may go on over several lines. */
const LINE =
  /([ \t\f]*)(?:([#!][^\r\n]*)|((?:\\[^\r\n]|[^ \t\f\r\n=:\\])+)([ \t\f]*[=:]?[ \t\f]*)((?:\\\r\n|\\[\s\S]|[^\r\n\\])*)|[^\r\n]+)/g;

function limitPassed(bytes: string): Limit | undefined {
  return bytes.length > LIMITS.configFile.most ? LIMITS.configFile : undefined;
}

/** Finds the settings, and each `#---` that separates documents. Boot treats an indented `#---` as a comment. */
function scan(bytes: string): { settings: Setting[]; separators: number[] } | undefined {
  if (limitPassed(bytes)) return undefined;
  const [settings, separators]: [Setting[], number[]] = [[], []];
  const top = lineStart(bytes, 0);
  for (const match of bytes.slice(top).matchAll(LINE)) {
    const [line, indent = "", , key, separator = "", value = ""] = match;
    const start = top + match.index + indent.length;
    if (/^[#!]---\s*$/.test(line)) separators.push(start);
    if (!key) continue;
    const valueStart = start + key.length + separator.length;
    const joined = trimBytesEnd(value.replace(/\\\r?\n[ \t\f]*|(\\.)/g, "$1"));
    const document = separators.length;
    settings.push({ key, value: joined, document, start, valueStart, valueEnd: valueStart + value.length });
  }
  return { settings, separators };
}

export const propertiesFormat: ConfigFormat = {
  read: (bytes) => scan(bytes)?.settings,
  limitPassed,
  rename: (_, { start, key: old }, key) => [{ start, end: start + old.length, text: key }],
  add(bytes, key, value, comment) {
    const { settings, separators = [] } = scan(bytes) ?? {};
    if (!settings) return undefined;
    const newline = lineEnding(bytes);
    const [first] = settings;
    const spaced = first && bytes.slice(first.start + first.key.length, first.valueStart) === " = ";
    const lines = [...(comment ? [`# ${comment}`] : []), `${key}${spaced ? " = " : "="}${value}`];
    if (first?.document === 0 && !unconditional(settings).includes(first))
      return [{ start: first.start, end: first.start, text: [...lines, "#---", ""].join(newline) }];
    const at = separators[0] ?? bytes.length;
    const lead = breakBefore(bytes, at);
    // A value that ends in a backslash would continue on the added line.
    const isOpen = scan(`${bytes.slice(0, at)}${lead}x`)?.settings.at(-1)?.key !== "x";
    return [{ start: at, end: at, text: lead + (isOpen ? newline : "") + lines.join(newline) + newline }];
  },
};
