/** The list of a fleet's repositories: `SOURCE [REF [SUBFOLDER]]` on each line. Pure. */
import { basename, isAbsolute, posix, resolve } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../system/errors.ts";
import { sha256 } from "../system/hash.ts";

export const Member = z.object({
  /** Safe as a folder's name and in a ref. */
  id: z.string().check(z.regex(/^\w[\w-]*$/)),
  /** With no credentials. */
  source: z.string(),
  ref: z.optional(z.string()),
  subfolder: z.string(),
  /** Why the line cannot be worked on. */
  fault: z.optional(z.string()),
});
export type Member = z.infer<typeof Member>;

/** `address` is the source as it was written. It may hold credentials, and is never stored. */
export interface ListEntry {
  member: Member;
  address: string;
}

const MAX_LINES = 10_000;

/** An SSH address keeps its user name, which is not secret. In any other address the user name may be a token. */
export function withoutCredentials(text: string): string {
  return text.replace(/([a-z][\w+]*):\/\/([^\s/]*)@/gi, (_, scheme: string, user: string) =>
    /ssh/i.test(scheme) ? `${scheme}://${user.split(":")[0]}@` : `${scheme}://`,
  );
}

function wordsOf(line: string): string[] {
  const words = line.match(/"[^"]*"|\S+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith("#"));
  return (comment < 0 ? words : words.slice(0, comment)).map((word) => word.replace(/^"(.*)"$/, "$1"));
}

function faultOf(words: readonly string[], subfolder: string): string | undefined {
  if (words.length > 3) return "the line has more than a source, a ref and a subfolder";
  if (words.slice(0, 2).some((word) => word.startsWith("-"))) return "a source or a ref cannot start with a dash";
  return isAbsolute(subfolder) || subfolder.split("/").includes("..")
    ? "the subfolder is outside the repository"
    : undefined;
}

function lineOf(words: readonly string[], folder: string): ListEntry {
  const [written = "", named = "HEAD", sub = "."] = words;
  const address = /^[^/]+:|^-/.test(written) ? written : resolve(folder, written);
  const source = withoutCredentials(address);
  const [ref, subfolder] = [named === "HEAD" ? undefined : named, posix.normalize(sub).replace(/^\.\/?$|\/$/, "")];
  const plain = source.replace(/(\.git)?\/*$/, "");
  const name =
    [basename(plain.replace(/.*:/, "")), subfolder]
      .join(" ")
      .match(/[a-z\d]+/gi)
      ?.join("-")
      .slice(0, 60) ?? "line";
  const id = `${name}-${sha256(JSON.stringify([plain, ref, subfolder])).slice(0, 6)}`;
  return { address, member: { id, source, ref, subfolder, fault: faultOf(words, subfolder) } };
}

/**
 * Relative paths in the list start at `folder`. An invalid line becomes a member with a `fault`, and does not stop the
 * others.
 */
export function parseList(text: string, folder: string): ListEntry[] {
  const all = text.split(/\r\n?|\n/);
  if (all.length > MAX_LINES) throw new InputError(`A list has at most ${MAX_LINES} lines.`);
  const seen = new Map<string, number>();
  return all.flatMap((written, index) => {
    const words = wordsOf(written);
    if (words.length === 0) return [];
    const { address, member } = lineOf(words, folder);
    const first = seen.get(member.id);
    if (first !== undefined)
      return {
        address,
        member: { ...member, id: `${member.id}-line-${index + 1}`, fault: `a duplicate of line ${first}` },
      };
    seen.set(member.id, index + 1);
    return { address, member };
  });
}
