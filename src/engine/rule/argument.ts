/** A word of a command. */
import { basename } from "node:path";

export interface Argument {
  /** Without its quotes. An expansion stays as it was written. */
  text: string;
  /** The shell replaces a part of it. */
  isComputed?: boolean;
  isGlob?: boolean;
  hasBraces?: boolean;
}

export const HOME = /^(~|\$HOME|\$\{HOME\})(?=\/|$)/;
export const HERE = /^(~\+|\$PWD|\$\{PWD\}|\$\(pwd\)|`pwd`)(?=\/|$)/;

/** True when the word's value is known only once the command runs. */
export function isUnknowable({ text, isComputed = false }: Argument): boolean {
  return isComputed && /[$`]/.test(text.replace(HOME, "").replace(HERE, ""));
}

export function programOf({ text }: Argument): string {
  return basename(text).toLowerCase();
}

export function lineOf(args: readonly Argument[]): string {
  return args.map(({ text }) => text).join(" ");
}

export function names(list: string): string[] {
  return list.split(" ");
}
