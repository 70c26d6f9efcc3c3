/** Splits and quotes shell words. This file loads unbash, so keep it out of commands that only read. */
import { parse } from "unbash";
import { InputError } from "./errors.ts";

interface SplitOptions {
  /** Whether a backslash escapes the next character, as in a shell, or is plain text, as in a Windows path. */
  backslash: "escape" | "text";
}

/**
 * Spaces separate words, and quotes group them. Nothing is expanded or run: `$`, `*`, `#`, `;`, `&` and all other shell
 * syntax is plain text. Throws `InputError` when a quote is not closed.
 */
export function splitWords(line: string, { backslash }: SplitOptions): string[] {
  // unbash has no mode for words alone. So it reads a copy in which each plain character is an "x" or a space.
  const plain = backslash === "escape" ? /[^'"\\]/g : /[^'"]/g;
  const script = parse(line.replace(plain, (character) => (/\s/.test(character) ? " " : "x")));
  if (script.errors?.length) throw new InputError(`A quote is not closed in: ${line.trim()}`);
  const command = script.commands[0]?.command;
  if (command?.type !== "Command") return [];
  const words = [command.name, ...command.args].filter((node) => node?.type === "Word");
  return words.map(({ value, pos, end }) => {
    const originals = line.slice(pos, end).matchAll(plain);
    return value.replace(plain, () => originals.next().value?.[0] ?? "");
  });
}

/** Quotes text so that a shell, or git in GIT_CONFIG_PARAMETERS, reads it as one word. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
