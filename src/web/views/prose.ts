/**
 * Parses Markdown into a tree of known elements. Raw HTML stays text, and nothing in the tree can load or run anything.
 */
import { dirname, join } from "node:path";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import sax from "sax";
import { PROSE_TAGS, type Prose } from "../views.ts";

const MAX_DEPTH = 24;

type Element = Exclude<Prose, string>;

function linkTo(href: string, from: string): Element | undefined {
  if (/^https?:\/\//i.test(href)) return { url: href, children: [] };
  if (href === "" || /^([a-z][\w+.-]*:|[/#])/i.test(href)) return undefined;
  try {
    const file = join(dirname(from), decodeURIComponent(href.replace(/#.*/, "")));
    return file.startsWith("..") ? undefined : { file, children: [] };
  } catch {
    return undefined;
  }
}

/** `name` is the file's own path in the run folder, which its links start from. */
export function proseOf(markdown: string, name: string): Prose[] {
  const root: Prose[] = [];
  const parents: Prose[][] = [];
  let children = root;
  const parser = sax.parser(true);
  parser.ontext = (text) => void children.push(text);
  parser.onopentag = ({ name: tag, attributes }) => {
    const value = (key: string): string => String(attributes[key] ?? "");
    if (tag === "img") children.push(`[image: ${value("alt") || value("src")}]`);
    if (tag === "input") children.push("checked" in attributes ? "☑" : "☐");
    const known = PROSE_TAGS.find((each) => each === tag);
    const element =
      tag === "a"
        ? linkTo(value("href"), name)
        : known && { tag: known, start: Number(value("start")) || undefined, children: [] };
    parents.push(children);
    if (!element || parents.length > MAX_DEPTH) return;
    children.push(element);
    children = element.children;
  };
  parser.onclosetag = () => {
    children = parents.pop() ?? root;
  };
  parser.write(`<root>${micromark(markdown, { extensions: [gfm()], htmlExtensions: [gfmHtml()] })}</root>`).close();
  return root;
}
