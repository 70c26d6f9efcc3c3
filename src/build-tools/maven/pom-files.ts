import type {
  BuildEdit,
  BuildFiles,
  Declaration,
  NewDependency,
  Property,
  VersionChange,
} from "../../jvm/build/build-files.ts";
import { samePlace } from "../../jvm/build/build-files.ts";
import type { Module } from "../../jvm/build/module.ts";
import { child, type XmlSpec } from "../../jvm/xml.ts";
import { declarationsOf, type PomDeclaration, propertiesOf } from "./declarations.ts";
import {
  addDependency,
  removeDeclaration,
  renameExclusion,
  replaceDependency,
  setDeclaredVersion,
} from "./dependency-edits.ts";
import { declaredJava } from "./java-level.ts";
import { findProperty, lineage, nameOfPom, type Pom, parsePom, type Site } from "./pom.ts";
import { appendTo, coordinatesXml, insertAfter, removeElement, setValue } from "./pom-edit.ts";
import { changeVersions } from "./version-changes.ts";

const OUT_OF_DATE = { cannot: "the POM has changed since it was read" };

/** A project's POMs, as `BuildFiles`. */
export class PomFiles implements BuildFiles {
  /** The root POM first. */
  readonly all: readonly Pom[];
  readonly texts: ReadonlyMap<string, string>;
  #declarations: readonly PomDeclaration[] | undefined;

  constructor(poms: readonly Pom[]) {
    this.all = poms;
    this.texts = new Map(poms.map(({ path, bytes }) => [path, bytes]));
  }

  reread(read: (path: string) => string): PomFiles {
    const current = this.all.map((pom) => ({ pom, bytes: read(pom.path) }));
    if (current.every(({ pom, bytes }) => pom.bytes === bytes)) return this;
    const next = current.map(({ pom, bytes }) =>
      pom.bytes === bytes ? { ...pom } : { ...parsePom(pom.path, bytes), parent: pom.parent },
    );
    for (const pom of next) pom.parent = next.find(({ path }) => path === pom.parent?.path);
    return new PomFiles(next);
  }

  at(path: string): Pom {
    const pom = this.all.find((each) => each.path === path);
    if (!pom) throw new Error(`${path} is not a POM of this project`);
    return pom;
  }

  /** The POM's topmost parent within the project, or the POM itself. A shared setting belongs there. */
  topOf(path: string): Pom {
    const pom = this.at(path);
    return lineage(pom).findLast((each) => !each.path.startsWith("..")) ?? pom;
  }

  /** The same declaration with its XML, unless an edit has moved it. */
  locate(declaration: Declaration): PomDeclaration | undefined {
    return samePlace(this.declarations(), declaration);
  }

  ownNames(): string[] {
    return this.all.map(nameOfPom);
  }

  declaredJava(): number | undefined {
    return declaredJava(this.all);
  }

  declarations(): readonly PomDeclaration[] {
    this.#declarations ??= this.all.flatMap(declarationsOf);
    return this.#declarations;
  }

  declarationsFor({ buildFile }: Module): PomDeclaration[] {
    const pom = this.all.find(({ path }) => path === buildFile);
    return (pom ? lineage(pom) : []).flatMap(({ path }) => this.declarations().filter(({ file }) => file === path));
  }

  properties(): (Property & Site)[] {
    return this.all.flatMap(propertiesOf);
  }

  addDependency({ buildFile }: Module, dependency: NewDependency): BuildEdit {
    return addDependency(this.at(buildFile), dependency);
  }

  replaceDependency(declaration: Declaration, successor: Omit<NewDependency, "scope">): BuildEdit {
    const found = this.locate(declaration);
    return found ? replaceDependency(this.all, found, successor) : OUT_OF_DATE;
  }

  removeDeclaration(declaration: Declaration): BuildEdit {
    const found = this.locate(declaration);
    return found ? removeDeclaration(this.all, found) : OUT_OF_DATE;
  }

  setVersion(declaration: Declaration, version: string): BuildEdit {
    const found = this.locate(declaration);
    return found ? setDeclaredVersion(found, version) : OUT_OF_DATE;
  }

  setPluginDependency(plugin: string, name: string, version: string): BuildEdit {
    const declared = this.declarations().filter((each) => each.kind === "plugin" && each.name === plugin);
    const pinned = this.declarations().filter(
      (each) => each.name === name && declared.some(({ element }) => element === each.element.parent?.parent),
    );
    const sites = new Map(
      pinned.flatMap(({ versionSite }) => (versionSite ? [[versionSite.element, versionSite]] : [])),
    );
    if (sites.size > 0) return [...sites.values()].map((site) => setValue(site, version));
    // The declarations without a version inherit the dependencies of the one that has it.
    const versioned = declared.filter((each) => each.version);
    return (versioned.length > 0 ? versioned : declared).map((each) =>
      appendTo(each, ["dependencies"], [["dependency", coordinatesXml({ name, version })]]),
    );
  }

  renameExclusion({ buildFile }: Module, from: string, to: string): BuildEdit {
    return renameExclusion(this.at(buildFile), from, to);
  }

  removeProperty(property: Property): BuildEdit {
    const found = samePlace(this.properties(), property);
    return found ? [removeElement(found)] : OUT_OF_DATE;
  }

  changeVersions(changes: readonly VersionChange[]): BuildEdit {
    return changeVersions(this.all, changes);
  }

  /** Changes the property where the POM or one of its parents defines it. Otherwise adds it to the topmost of them. */
  setProperty(path: string, name: string, value: string): BuildEdit {
    const site = findProperty(this.at(path), name);
    if (site) return [setValue(site, value)];
    const pom = this.topOf(path);
    const property: XmlSpec = [name, value];
    const dependencies = pom.root.children.findIndex((each) => /^(dependenc|build$|profiles$)/.test(each.name));
    const previous = child(pom.root, "properties") ? undefined : pom.root.children[dependencies - 1];
    return [
      previous
        ? insertAfter({ pom, element: previous }, ["properties", [property]])
        : appendTo({ pom, element: pom.root }, ["properties"], [property]),
    ];
  }
}

/** For Maven's own rules, which edit the XML directly. */
export function asPoms(files: BuildFiles): PomFiles {
  if (files instanceof PomFiles) return files;
  throw new Error("Maven was given the build files of another tool");
}
