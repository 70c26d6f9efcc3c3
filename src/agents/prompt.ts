/**
 * Prompts are Markdown files in a `prompts` folder next to the module that uses them. The build copies them to `dist`.
 */
import { readFileSync } from "node:fs";

/** Replaces each `{{name}}` in one pass, so that a value is never read as a template. */
export function fillPrompt(file: URL, values: Record<string, string | number>): string {
  const filled = readFileSync(file, "utf8").replace(/(\n*)\{\{(\w+)\}\}/g, (_, gap: string, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`The prompt ${file.pathname} needs a value for ${name}`);
    return value === "" ? "" : gap + value;
  });
  return filled.trim();
}

/**
 * Wraps text from a repository, a log or an agent in a `<data>` tag. The text is escaped so that it cannot close the
 * tag.
 */
export function asData(source: string, text: string): string {
  return `<data source="${source}">\n${text.trimEnd().replace(/<(?=\s*\/?\s*data\b)/gi, "&lt;")}\n</data>`;
}
