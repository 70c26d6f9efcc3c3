/** Helpers for text from `readBytes`, which has one character per byte. We never need to know the file's encoding. */

/**
 * Yi syllables stand in for the bytes above ASCII. XML and Java parsers accept them as letters, and our own text has
 * none.
 */
const LETTERS = /[\ua080-\ua0ff]+/g;
const SHIFT = 0xa000;

function shifted(text: string, by: number): string {
  return text.replace(/./gs, (character) => String.fromCharCode(character.charCodeAt(0) + by));
}

export const BOM = "\xef\xbb\xbf";

/** Prepares bytes for a parser. Each byte above ASCII becomes one letter, so that all offsets stay the same. */
export function asLetters(bytes: string): string {
  const blanked = bytes.startsWith(BOM) ? `   ${bytes.slice(BOM.length)}` : bytes;
  return blanked.replace(/[\x80-\xff]+/g, (run) => shifted(run, SHIFT));
}

/** Undoes `asLetters` in what the parser found. With an encoding, the bytes are also decoded. */
export function fromLetters(text: string, encoding: BufferEncoding = "latin1"): string {
  return text.replace(LETTERS, (run) => Buffer.from(shifted(run, -SHIFT), "latin1").toString(encoding));
}

/** Like `trimEnd`, which cannot be used here: it treats the byte A0 as a space, and would cut a UTF-8 `à` in two. */
export function trimBytesEnd(bytes: string): string {
  return bytes.replace(/(?<![ \t\r\n\f])[ \t\r\n\f]+$/, "");
}
