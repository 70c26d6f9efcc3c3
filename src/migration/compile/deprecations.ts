import { packageOf } from "../../jvm/jars/class-names.ts";
import type { Jar } from "../../jvm/jars/jar.ts";
import { readImports, TYPE_DECLARATIONS } from "../../jvm/sources/java/java-outline.ts";
import type { Node, ParseJava } from "../../jvm/sources/java/parser.ts";
import { argumentsOf, membersOf, nameOf, parametersOf, partsOf, receiverOf } from "../../jvm/sources/java/syntax.ts";

/**
 * The sources of a library's releases before the target, newest first. Those that cannot be downloaded are left out.
 */
export type SourcesOf = (jar: Jar) => Promise<Jar[]>;

/** A piece of a delegating body: its own text, one of the caller's arguments, or a class that the caller must import. */
type Piece = { text: string } | { argument: number; operand: boolean } | { className: string };

/** A body that is one chain of calls. */
export interface Delegation {
  pieces: Piece[];
  /** The method of the same object or class that the chain starts with, unless it starts with another class. */
  own: { name: string; arity: number } | undefined;
  text: string;
}

export interface Deprecation {
  /** The release whose source says so. */
  release: string;
  /** The text of the Javadoc's `@deprecated` tag. */
  note: string | undefined;
  /** The one member of the same class that the note names. */
  member: string | undefined;
  /** The classes that the note may name. */
  classes: string[];
  delegation: Delegation | undefined;
}

const OWN_MEMBER = /(?<=(?:^|\s)#)\w+/g;
const CLASS_NAME = /(?<![\w.#])(?:[a-z]\w*\.)*[A-Z]\w*\b(?!#)/g;

function noteOf(declaration: Node): string | undefined {
  const javadoc = declaration.previousSibling?.type === "block_comment" ? declaration.previousSibling.text : "";
  const tag = /@deprecated\s+([\s\S]*?)(?=\n\s*\*\s*@\w|\*\/)/.exec(javadoc)?.[1];
  return tag
    ?.replace(/\n\s*\*/g, " ")
    .replace(/\{@\w+\s+([^}]*)\}/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

/** `undefined` when the expression uses anything that a caller cannot see, such as a field. */
function piecesOf(
  node: Node,
  parameters: readonly string[],
  classOf: (name: string) => string,
  leads: boolean,
): Piece[] | undefined {
  const argument = parameters.indexOf(node.text);
  if (node.type === "identifier" && argument !== -1)
    return [{ argument, operand: node.parent?.type !== "argument_list" }];
  if (node.type === "identifier")
    return /^[A-Z]\w*[a-z]/.test(node.text) ? [{ className: classOf(node.text) }] : undefined;
  if (/^(true|false|(?!class).*_literal)$/.test(node.type)) return [{ text: node.text }];
  if (node.type !== "method_invocation" && node.type !== "field_access") return undefined;
  const object = node.childForFieldName("object");
  const isOwn = !object || object.type === "this";
  if (isOwn && (!leads || node.type === "field_access")) return undefined;
  const head = isOwn ? [] : piecesOf(object, parameters, classOf, leads)?.concat({ text: "." });
  if (node.type === "field_access") return head?.concat({ text: node.childForFieldName("field")?.text ?? "" });
  const pieces = head?.concat({ text: `${node.childForFieldName("name")?.text}(` });
  for (const [index, each] of argumentsOf(node).entries()) {
    const inner = piecesOf(each, parameters, classOf, false);
    if (!inner) return undefined;
    pieces?.push(...(index > 0 ? [{ text: ", " }] : []), ...inner);
  }
  return pieces?.concat({ text: ")" });
}

function firstCallOf(call: Node): Node {
  const receiver = receiverOf(call);
  return receiver?.type === "method_invocation" ? firstCallOf(receiver) : call;
}

function delegationOf(method: Node, classOf: (name: string) => string): Delegation | undefined {
  const [statement, ...more] = membersOf(method);
  const call = statement && /^(return|expression)_statement$/.test(statement.type) ? partsOf(statement)[0] : undefined;
  const formals = parametersOf(method);
  if (more.length > 0 || call?.type !== "method_invocation" || formals.some(({ type }) => type !== "formal_parameter"))
    return undefined;
  const parameters = formals.map(nameOf);
  const pieces = piecesOf(call, parameters, classOf, true);
  // Each argument must still be evaluated exactly once, and in the same order.
  const order = pieces?.flatMap((piece) => ("argument" in piece ? piece.argument : []));
  if (!pieces || order?.join() !== [...parameters.keys()].join()) return undefined;
  const first = firstCallOf(call);
  const isOwn = (receiverOf(first)?.type ?? "this") === "this";
  const own = isOwn ? { name: nameOf(first), arity: argumentsOf(first).length } : undefined;
  return { pieces, own, text: call.text.replace(/\s+/g, " ") };
}

/** A class or member to look up. A method is identified by its name and its number of parameters. */
export interface Wanted {
  className: string;
  member?: { name: string; arity: number | undefined };
}

function declarationsIn(root: Node, { className, member }: Wanted): Node[] {
  const type = root
    .descendantsOfType(TYPE_DECLARATIONS)
    .find((node) => nameOf(node) === className.split(/[.$]/).at(-1));
  if (!type || !member) return type ? [type] : [];
  const members = membersOf(type).flatMap((node) =>
    node.type === "enum_body_declarations" ? node.namedChildren : node,
  );
  const arityOf = (node: Node): number | undefined =>
    node.type === "method_declaration" ? parametersOf(node).length : undefined;
  return members.filter((node) => nameOf(node) === member.name && arityOf(node) === member.arity);
}

/** What a release's source says of a class or member that it has deprecated. */
export function readDeprecation(sources: Jar, wanted: Wanted, parse: ParseJava): Deprecation | undefined {
  const bytes = sources.read(`${wanted.className.replace(/\$.*/, "").replaceAll(".", "/")}.java`)?.toString("latin1");
  if (bytes === undefined) return undefined;
  const tree = parse(bytes);
  try {
    const imports = readImports(tree.rootNode).map(({ name }) => name);
    const classOf = (name: string): string =>
      imports.find((each) => each.endsWith(`.${name}`)) ?? `${packageOf(wanted.className)}.${name}`;
    const declarations = declarationsIn(tree.rootNode, wanted);
    const [first] = declarations;
    const deprecated = first?.children.find(({ type }) => type === "modifiers")?.text.includes("@Deprecated");
    if (!first || !deprecated) return undefined;
    // The compiler's message does not say which overload was meant, so they must all agree.
    const [delegation, ...others] = declarations.map((each) => delegationOf(each, classOf));
    const agreed = others.every((each) => JSON.stringify(each?.pieces) === JSON.stringify(delegation?.pieces));
    const note = noteOf(first);
    const [member, ...rivals] = new Set(declarations.flatMap((each) => noteOf(each)?.match(OWN_MEMBER) ?? []));
    const names = note?.match(CLASS_NAME) ?? [];
    const classes = [...new Set(names.map((name) => (name.includes(".") ? name : classOf(name))))];
    return {
      release: sources.label,
      note,
      member: rivals.length === 0 ? member : undefined,
      classes,
      delegation: agreed ? delegation : undefined,
    };
  } finally {
    tree.delete();
  }
}
