import type { Source } from "../../jvm/edit/workspace.ts";
import { simpleNameOf } from "../../jvm/jars/class-names.ts";
import type { JavaFile } from "../../jvm/sources/java/java-file.ts";
import type { Node } from "../../jvm/sources/java/parser.ts";
import { ownerOf } from "../../jvm/sources/java/syntax.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import type { ClassMoves } from "./class-moves.ts";
import { changedClassesIn } from "./source-classes.ts";

/**
 * The interface that a deprecated adapter class implemented, if that interface now has default bodies for all its
 * methods.
 */
function interfaceOf(
  { before, after }: CodeContext,
  classMoves: ClassMoves,
  source: Source,
  className: string,
): string | undefined {
  const old = before(source.module, source.scope);
  const adapter = classMoves.of(source, className)?.kind === "gone" ? old.shape(className) : undefined;
  const [contract, ...others] = adapter?.supertypes ?? [];
  if (!adapter || !contract || others.length > 0 || adapter.kind !== "class" || !/(Adapter|Support)$/.test(className))
    return undefined;
  const change = classMoves.of(source, contract);
  const [now, successor] = [after(source.module, source.scope), change?.kind === "moved" ? change.name : contract];
  const inherited = old.members(contract).map(({ name }) => name);
  const onlyFillsIn = adapter.members.every(({ name, parameters }) =>
    name === "<init>" ? parameters?.length === 0 : inherited.includes(name),
  );
  const hasDefaults =
    now.shape(successor)?.kind === "interface" && !now.members(successor).some((member) => member.abstract);
  return onlyFillsIn && hasDefaults ? contract : undefined;
}

/** Turns `extends` into `implements`. The class's name itself is replaced with all its other uses. */
function implement(file: JavaFile, clause: Node, simpleName: string): void {
  const owner = clause.parent;
  const [keyword] = clause.children;
  if (!owner || !keyword) return;
  file.replace(keyword, "implements");
  const others = owner.childForFieldName("interfaces")?.children[0];
  if (others) file.splice(clause.endIndex, others.endIndex, ",");
  for (const each of owner.descendantsOfType("super")) {
    const isCall = each.parent?.type === "method_invocation";
    if (isCall && ownerOf(each)?.id === owner.id) file.replace(each, `${simpleName}.super`);
  }
}

/** Puts the interface wherever the file names the adapter. */
export function replaceAdapter(file: JavaFile, adapter: string, contract: string, evidence?: string): void {
  const references = file.references(adapter);
  if (!references[0]) return;
  for (const { parent } of references) {
    const clause = parent?.type === "generic_type" ? parent.parent : parent;
    if (clause?.type === "superclass") implement(file, clause, simpleNameOf(contract));
  }
  file.replaceClass(adapter, contract);
  file.explain(references[0], `Implement ${contract} in place of ${adapter}`, evidence, "class");
}

/** A class that extended a removed adapter implements the adapter's interface. */
export function replaceAdapters(context: CodeContext, classMoves: ClassMoves): void {
  const adaptersIn = (bytes: string, source: Source): [string, string][] =>
    [...(/(Adapter|Support)\b/.test(bytes) ? changedClassesIn(bytes, source, classMoves) : [])].flatMap(
      (className): [string, string][] => {
        const contract = interfaceOf(context, classMoves, source, className);
        return contract ? [[className, contract]] : [];
      },
    );
  context.java.visit(
    (bytes, source) => adaptersIn(bytes, source).length > 0,
    (file) => {
      const evidence =
        "The class is gone. It only implemented that interface, whose methods now all have default bodies";
      for (const [className, contract] of adaptersIn(file.bytes, file))
        replaceAdapter(file, className, contract, evidence);
    },
  );
}
