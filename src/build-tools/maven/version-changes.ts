/** Turns planned version changes into POM edits. Pure. */

import type { BuildEdit, FileSplice, VersionChange } from "../../jvm/build/build-files.ts";
import { child } from "../../jvm/xml.ts";
import { declarationsOf, type PomDeclaration, propertiesOf } from "./declarations.ts";
import type { Pom, Site } from "./pom.ts";
import { editedBytes, removeElement, setValue } from "./pom-edit.ts";

function propertySites(pom: Pom, name: string, value: string): Site[] {
  return propertiesOf(pom).filter((each) => each.name === name && each.writtenValue === value);
}

function isPluginManagement({ element }: PomDeclaration): boolean {
  return element.parent?.parent?.name === "pluginManagement";
}

/** Gives no edit when the version is no longer there. */
function editsOf(poms: readonly Pom[], { file, kind, name, from, to }: VersionChange): FileSplice[] {
  const pom = poms.find(({ path }) => path === file);
  if (!pom) return [];
  const edit = (site: Site): FileSplice => (to === undefined ? removeElement(site) : setValue(site, to));
  if (kind === "property") return propertySites(pom, name, from).map(edit);
  const isMeant = (each: PomDeclaration): boolean =>
    each.kind === kind &&
    each.name === name &&
    each.version === from &&
    (to === undefined ? !each.profile && !isPluginManagement(each) : !each.versionSource?.property);
  return declarationsOf(pom)
    .filter(isMeant)
    .flatMap(({ element }) => {
      // An entry of dependencyManagement needs a version, so the whole entry is removed.
      const target = to === undefined && kind === "managed" ? element : child(element, "version");
      return target ? edit({ pom, element: target }) : [];
    });
}

export function changeVersions(poms: readonly Pom[], changes: readonly VersionChange[]): BuildEdit {
  const perChange = changes.map((change) => editsOf(poms, change));
  if (perChange.some((edits) => edits.length === 0)) return { cannot: "the POM no longer has this version" };
  const edits = perChange.flat();
  const remaining = poms.map((pom) => editedBytes(pom, edits));
  const unused = changes.flatMap(({ unusedProperty, from }) =>
    unusedProperty && !remaining.some((bytes) => bytes.includes(`\${${unusedProperty}}`))
      ? poms.filter(({ path }) => !path.startsWith("..")).flatMap((pom) => propertySites(pom, unusedProperty, from))
      : [],
  );
  return [...edits, ...unused.map(removeElement)];
}
