import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { callOn, chainAfter, nameOf, receiverOf, typeNameOf } from "../../../jvm/sources/java/syntax.ts";
import { declarationOf } from "../support/types.ts";
import { HTTP, type Section, sectionIn } from "./dsl-sections.ts";

/** Calls on `HttpSecurity`, or on the parameter of one of its lambdas. */
export interface Chain {
  root: Node;
  section: Section;
  calls: Node[];
}

export function rootOf(call: Node): Node {
  const receiver = call.type === "method_invocation" ? receiverOf(call) : undefined;
  return receiver ? rootOf(receiver) : call;
}

function sectionOf(root: Node): Section | undefined {
  const declaration = declarationOf(root);
  if (!declaration) return undefined;
  if (declaration.type !== "lambda_expression") {
    return /^(Server)?HttpSecurity$/.test(typeNameOf(declaration)) ? HTTP : undefined;
  }
  const call = declaration.parent?.parent;
  if (call?.type !== "method_invocation") return undefined;
  const outer = sectionOf(rootOf(call));
  const candidates = outer ? [outer, ...Object.values(outer.sections ?? {})] : [];
  return candidates.flatMap((each) => sectionIn(each, nameOf(call)) ?? [])[0];
}

export function chainsIn(file: JavaFile): Chain[] {
  return file.find("method_invocation").flatMap((call) => {
    const root = rootOf(call);
    const section = callOn(call) ? undefined : sectionOf(root);
    return section ? { root, section, calls: chainAfter(root) } : [];
  });
}
