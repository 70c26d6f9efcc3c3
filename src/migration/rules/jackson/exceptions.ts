import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import type { Classpath } from "../../../jvm/jars/classpath.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { hasComment, nameOf, ownerOf, partsOf, receiverOf, supertypesOf } from "../../../jvm/sources/java/syntax.ts";
import type { ErrorContext } from "../../../jvm/upgrade/context.ts";
import { append, removeItem, rewriteFile, use } from "../support/edits.ts";
import { classOf } from "../support/types.ts";
import { isJackson2, JACKSON_2 } from "./names.ts";

const CALLBACK_TYPES = /^(Json|Std|StdScalar)(Des|S)erializer$|^KeyDeserializer$/;
const CALLBACKS = /^(serialize|deserialize)(WithType|Key)?$/;
const JACKSON_EXCEPTION = /^(JsonProcessing|Jackson)Exception$/;

function caughtBy(clause: Node): Node[] {
  return partsOf(clause.descendantsOfType("catch_type")[0]);
}

function isIo({ text }: Node): boolean {
  return simpleNameOf(text) === "IOException";
}

/** Java refuses a multi-catch that names `JacksonException` beside its superclass. */
function standsBesideRuntime(io: Node): boolean {
  return partsOf(io.parent).some(({ text }) => simpleNameOf(text) === "RuntimeException");
}

/** Jackson's failures were `IOException`s. A handler of those must go on catching them. */
function keepCatching(file: JavaFile, statement: Node, classpath: Classpath): void {
  const caught = statement.children.filter(({ type }) => type === "catch_clause").flatMap(caughtBy);
  const io = caught.find(isIo);
  const calls =
    statement.childForFieldName("body")?.descendantsOfType(["method_invocation", "object_creation_expression"]) ?? [];
  const ofJackson = calls.filter((call) => isJackson2(classOf(file, receiverOf(call) ?? call, classpath) ?? ""));
  const mayFail = ofJackson.some((call) => /^(read|write|treeTo|next|update|getText)/.test(nameOf(call)));
  if (
    !io ||
    !mayFail ||
    standsBesideRuntime(io) ||
    caught.some(({ text }) => JACKSON_EXCEPTION.test(simpleNameOf(text)))
  )
    return;
  const exception = use(file, `${JACKSON_2}.core.JacksonException`);
  if (ofJackson.length === calls.length && statement.type === "try_statement") file.replace(io, exception);
  else append(file, io, ` | ${exception}`);
  file.explain(io, "Go on catching Jackson's failures, which are no longer IOExceptions");
}

function dropCheckedException(file: JavaFile, method: Node): void {
  const owner = ownerOf(method);
  const clause = method.children.find(({ type }) => type === "throws");
  const io = partsOf(clause).find(isIo);
  if (!owner || !clause || !io || !CALLBACKS.test(nameOf(method))) return;
  if (!supertypesOf(owner).some((name) => CALLBACK_TYPES.test(name))) return;
  if (partsOf(clause).length > 1) removeItem(file, io);
  else file.splice(clause.previousSibling?.endIndex ?? clause.startIndex, clause.endIndex, "");
  file.explain(io, `Drop IOException from ${nameOf(method)}, which may no longer throw it`);
}

export function uncheckExceptions(file: JavaFile, classpath: Classpath): void {
  for (const statement of file.find("try_statement", "try_with_resources_statement"))
    keepCatching(file, statement, classpath);
  for (const method of file.find("method_declaration")) dropCheckedException(file, method);
}

/** Only the compiler knows whether anything else in a `try` still throws `IOException`. */
export function dropDeadCatches({ java, errors }: ErrorContext): void {
  const dead = errors.filter(({ message }) => /IOException is never thrown/.test(message));
  for (const path of new Set(dead.map(({ file }) => file))) {
    rewriteFile(java, path, (file) => {
      if (!file.bytes.includes("tools.jackson.")) return;
      for (const clause of file.find("catch_clause")) {
        const io = caughtBy(clause).find(isIo);
        const rows = [clause.startPosition.row, io?.startPosition.row];
        if (!io || !dead.some((error) => error.file === path && rows.includes(error.line - 1))) continue;
        const handled = (clause.parent?.children ?? []).filter(({ type }) => type === "catch_clause").flatMap(caughtBy);
        if (!standsBesideRuntime(io) && !handled.some(({ text }) => JACKSON_EXCEPTION.test(simpleNameOf(text))))
          file.replace(io, use(file, "tools.jackson.core.JacksonException"));
        else if (caughtBy(clause).length > 1) removeItem(file, io);
        else if (hasComment(clause)) continue;
        else file.splice(clause.previousSibling?.endIndex ?? clause.startIndex, clause.endIndex, "");
        file.explain(io, "Stop catching IOException, which Jackson 3 does not throw");
      }
    });
  }
}
