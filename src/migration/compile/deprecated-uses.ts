/** Lists the deprecated classes and members of libraries that the compiled main code still uses. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { classesDirsOf, type Module } from "../../jvm/build/module.ts";
import { type ClassCode, readClassCode } from "../../jvm/jars/class-code.ts";
import { simpleNameOf } from "../../jvm/jars/class-names.ts";
import { readMainSources } from "../../jvm/results/build-output.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import { messageOf } from "../../system/errors.ts";
import { classesOf } from "../link/code-walk.ts";
import { Linker, type LoadedClass } from "../link/linker.ts";

interface DeprecatedUse {
  holder: LoadedClass;
  /** Absent when the class itself is deprecated. */
  member?: string;
  annotations: ClassCode["annotations"];
}

function readClasses(dir: string): Map<string, ClassCode> {
  const files = existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: "utf8" }) : [];
  const classes = files
    .filter((file) => file.endsWith(".class"))
    .map((file) => readClassCode(readFileSync(join(dir, file))));
  return new Map(classes.map((each) => [each.name, each]));
}

function usesIn(code: ClassCode, own: ReadonlyMap<string, ClassCode>, linker: Linker): DeprecatedUse[] {
  const members = [...code.members.values()];
  const references = members.flatMap((each) => each.references());
  const named = new Set([
    ...code.supertypes,
    ...code.annotations.keys(),
    ...members.flatMap(({ annotations, descriptor }) => [...annotations.keys(), ...classesOf(descriptor)]),
    ...references.map(({ owner }) => owner),
  ]);
  /** An inherited member is named through the project's own class. */
  const memberOf = (owner: string, key: string): DeprecatedUse[] => {
    const local = own.get(owner);
    if (local) return local.members.has(key) ? [] : local.supertypes.flatMap((each) => memberOf(each, key));
    const { holder, member } = linker.find(owner, key) ?? {};
    return holder && member?.deprecated ? [{ holder, member: member.name, annotations: member.annotations }] : [];
  };
  return [
    ...[...named]
      .flatMap((name) => linker.load(name) ?? [])
      .flatMap((holder) => (holder.deprecated ? { holder, annotations: holder.annotations } : [])),
    ...references.flatMap(({ owner, member }) => (member ? memberOf(owner, member) : [])),
  ];
}

function reportUse({ workspace }: CodeContext, file: string, { holder, member, annotations }: DeprecatedUse): void {
  const type = simpleNameOf(holder.name).replaceAll("$", ".");
  const isConstructor = member === "<init>";
  const what = isConstructor ? `A constructor of \`${type}\`` : `\`${member ? `${type}.${member}` : type}\``;
  const word = member && !isConstructor ? member : simpleNameOf(type);
  const at = workspace
    .read(file)
    .split("\n")
    .findIndex((line) => !/^\s*(import\b|\/?\*|\/\/)/.test(line) && line.split(/\W+/).includes(word));
  const isLeaving = annotations.get("java.lang.Deprecated")?.forRemoval?.[0] === "1";
  const message = `${what} is deprecated in ${holder.jar.label}${isLeaving ? ", and marked for removal" : ""}`;
  workspace.report({ file, line: at === -1 ? undefined : at + 1, grade: "information", message });
}

function reportModule(context: CodeContext, module: Module): void {
  const { workspace } = context;
  const own = new Map(classesDirsOf(module).flatMap((dir) => [...readClasses(join(workspace.dir, dir))]));
  const sources = readMainSources(
    workspace.dir,
    context.sources.all().map(({ path }) => path),
    module,
  );
  const files = new Map(sources.flatMap(({ file, classes }) => classes.map((name) => [name, file] as const)));
  const linker = new Linker(context.after(module, "main"));
  for (const code of own.values()) {
    const file = files.get(code.name.replace(/\$.*/, ""));
    // Generated classes have no tracked source.
    if (file) for (const use of usesIn(code, own, linker)) reportUse(context, file, use);
  }
}

/** To be called once the project compiles. */
export function reportDeprecatedUses(context: CodeContext): void {
  for (const module of context.modules) {
    try {
      reportModule(context, module);
    } catch (error) {
      const message = `This module's use of deprecated code is not listed, since a class could not be read (${messageOf(error)})`;
      context.workspace.report({ file: module.buildFile, grade: "information", message });
    }
  }
}
