/** A stub or a mock takes a chunked request, so no test fails. Some real servers answer 411, or read no body. */

import { withSimpleAnnotations } from "../../../jvm/sources/annotation-names.ts";
import { type Call, declarationAt, simpleTypeOf } from "../../../jvm/sources/outline.ts";
import type { SourceFile } from "../../../jvm/sources/source-file.ts";
import { inFramework } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";

const CLIENT = /\bRest(Template|Operations)\b/;
const CREATES = /\bRestTemplate\s*\(|\bRestTemplateBuilder\b/;
/** A template with an interceptor still buffers each body. `@LoadBalanced` adds one. */
const BUFFERS = /\bBufferingClientHttpRequestFactory\(|[iI]nterceptors\b|@LoadBalanced\b/;
const SENDS = /^(postFor(Object|Entity|Location)|patchForObject|put|exchange)$/;
/** Types whose length Spring knows before it writes them, and those that hold no body. */
const SIZED_TYPE =
  /^((Http|Request)Entity<)?(String|byte\[\]|ByteArray|Void|Unit|HttpHeaders|(Linked)?MultiValueMap<String,String>)\??>?$/;
const SIZED_VALUE = /^(null$|"|HttpEntity\.EMPTY$)|\.(toString|writeValueAs(String|Bytes)|toJson|getBytes)\(.*\)$/s;
const WRAPPED = /^(?:new\s+)?HttpEntity(?:<.*?>)?\(\s*([^,]*?)\s*(?:,.*)?\)$/s;

/** The type that the file gives a variable, and its first value. The last declaration before the call counts. */
function variableOf(file: SourceFile, name: string, { node }: Call): { type: string; value: string } {
  const declaration = new RegExp(
    String.raw`(?:\b(?!va[lr]\b|def\b|return\b)(\w+(?:<[\w<>?, ]*>|\[\])?)[ \t]+${name}(?=\s*[=;,)])|\b${name}\s*:\s*(\w+(?:<[\w<>?, ]*>)?)|\b(?:va[lr]|def)\s+${name}\b(?!\s*:))(?:\s*=\s*([^;\r\n]*))?`,
    "g",
  );
  const [, before, after, value = ""] = [...file.bytes.slice(0, node.startIndex).matchAll(declaration)].at(-1) ?? [];
  return { type: (before ?? after ?? "").replaceAll(" ", ""), value: value.trim() };
}

function hasLength(file: SourceFile, body: string, call: Call, seen: readonly string[] = []): boolean {
  const wrapped = WRAPPED.exec(body)?.[1];
  if (wrapped) return hasLength(file, wrapped, call, seen);
  if (SIZED_VALUE.test(body) || SIZED_TYPE.test(body.replace(/^new\b|\s|\(\)$/g, ""))) return true;
  if (!/^\w+$/.test(body) || seen.includes(body)) return false;
  const { type, value } = variableOf(file, body, call);
  if (SIZED_TYPE.test(type)) return true;
  return /^(HttpEntity(<.*>)?)?$/.test(type) && hasLength(file, value, call, [...seen, body]);
}

function bodyOf(file: SourceFile, { name, receiver, arguments: all }: Call): string | undefined {
  const variable = receiver?.text.replace(/^this\./, "") ?? "";
  const isTemplate =
    /RestTemplate(\(\))?$/i.test(variable) ||
    file.declarations.some((each) => each.name === variable && CLIENT.test(simpleTypeOf(each)));
  if (name === "exchange") return /\b(POST|PUT|PATCH)$/.test(all[1]?.text ?? "") ? all[2]?.text : undefined;
  return name !== "put" || isTemplate ? all[1]?.text : undefined;
}

export const chunkedRequests: Rule = {
  id: "chunked-requests",
  crossing: { boot: "3.2" },
  source: inFramework(
    "v7.0.0",
    "spring-web/src/main/java/org/springframework/http/client/SimpleClientHttpRequest.java",
  ),
  beforeMoves({ sources, workspace }) {
    const creators = sources.mentioning(CREATES).filter(({ scope }) => scope === "main");
    if (creators.length > 0 && creators.every(({ path }) => BUFFERS.test(withSimpleAnnotations(workspace.read(path)))))
      return;
    sources.visit(
      (bytes, { scope }) => scope === "main" && CLIENT.test(bytes) && !BUFFERS.test(withSimpleAnnotations(bytes)),
      (file) => {
        const call = file.callsNamed(SENDS).find((each) => {
          const body = bodyOf(file, each);
          const setsLength = declarationAt(file.declarations, each.node)?.node.text.includes("setContentLength(");
          return body !== undefined && !setsLength && !hasLength(file, body, each);
        });
        if (call)
          file.report(
            call.nameNode,
            "RestTemplate now sends a JSON, XML or multipart body in chunks, with no Content-Length, which some servers refuse. If this one does, wrap the template's request factory in a BufferingClientHttpRequestFactory",
          );
      },
    );
  },
};
