import type { Module } from "../../../jvm/build/module.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { annotationOn, attributeOf, partsOf } from "../../../jvm/sources/java/syntax.ts";
import type { CodeContext } from "../../../jvm/upgrade/context.ts";
import { isPartOf } from "../../../jvm/upgrade/queries.ts";
import { annotate, append, use } from "../support/edits.ts";

/** A top-level class that was, or held, an adapter. */
export interface FormerAdapter {
  module: Module;
  packageName: string;
  name: string;
  isPublic: boolean;
}

function addImports(file: JavaFile, owner: Node, literals: readonly string[]): void {
  const existing = annotationOn(owner, "Import");
  const value = existing && attributeOf(existing, "value");
  const last = value?.type === "element_value_array_initializer" ? partsOf(value).at(-1) : undefined;
  const list = literals.join(", ");
  if (last) append(file, last, `, ${list}`);
  else if (value) file.replace(value, `{${value.type === "class_literal" ? `${value.text}, ` : ""}${list}}`);
  else
    annotate(
      file,
      owner,
      `@${use(file, "org.springframework.context.annotation.Import")}(${literals.length > 1 ? `{${list}}` : list})`,
    );
}

/**
 * `@WebMvcTest` found an adapter by its type. It ignores a plain configuration class, and would then test Boot's
 * default rules.
 */
export function importIntoSlices({ java }: CodeContext, adapters: readonly FormerAdapter[]): void {
  if (adapters.length === 0) return;
  java.visit("@WebMvcTest", (file) => {
    const reachable = adapters.filter(({ module }) => isPartOf(file.module, module));
    for (const owner of file.find("class_declaration", "annotation_type_declaration")) {
      const slice = annotationOn(owner, "WebMvcTest");
      if (
        !slice ||
        attributeOf(slice, "useDefaultFilters")?.text === "false" ||
        slice.text.includes("WebSecurityConfigurer")
      )
        continue;
      const missing = reachable.filter(({ name }) => !new RegExp(`\\b${name}\\.class`).test(owner.text));
      const visible = missing.filter(({ isPublic, packageName }) => isPublic || packageName === file.packageName);
      for (const { name } of missing.filter((each) => !visible.includes(each))) {
        file.report(slice, `@WebMvcTest no longer finds ${name}: make that class public, and @Import it here`);
      }
      if (visible.length === 0) continue;
      const literals = visible.map(
        ({ packageName, name }) =>
          `${packageName === file.packageName ? name : use(file, `${packageName}.${name}`)}.class`,
      );
      addImports(file, owner, literals);
      file.explain(slice, "Import the security configuration, which @WebMvcTest found only while it was an adapter");
    }
  });
}
