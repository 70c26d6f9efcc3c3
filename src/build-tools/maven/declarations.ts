import type { Declaration, DeclarationKind, Property, VersionSource } from "../../jvm/build/build-files.ts";
import { ancestors, child, descendants, select, textOf, type XmlElement } from "../../jvm/xml.ts";
import { lineFinder } from "../../system/splice.ts";
import { interpolate, type Pom, type Site, sectionsOf, valueSite } from "./pom.ts";

/** A declaration, with the XML that it was read from. */
export interface PomDeclaration extends Declaration, Site {
  /** The `<version>` element or the property that holds the version, when it can be edited. */
  versionSite: Site | undefined;
}

/** Maven lets these properties stand for the project's own version. */
const PROJECT_VERSION = ["revision", "sha1", "changelist"];

function kindOf(element: XmlElement): DeclarationKind | undefined {
  const path = ancestors(element).map(({ name }) => name);
  if (path.includes("configuration")) return path[0] === "annotationProcessorPaths" ? "tool" : undefined;
  if (element.name === "parent" || element.name === "plugin") return element.name;
  if (element.name === "extension") return "tool";
  if (element.name !== "dependency") return undefined;
  if (path[1] === "plugin") return "tool";
  if (path[1] !== "dependencyManagement") return "dependency";
  return textOf(element, "scope") === "import" ? "bom" : "managed";
}

function profileOf(element: XmlElement): string | undefined {
  const profile = ancestors(element).find(({ name }) => name === "profile");
  return profile && (textOf(profile, "id") ?? "default");
}

function versionSourceOf({ pom, element }: Site): VersionSource {
  const property = element.parent?.name === "properties" ? element.name : undefined;
  return { file: pom.path, property, isProjectVersion: PROJECT_VERSION.includes(property ?? "") };
}

export function declarationsOf(pom: Pom): PomDeclaration[] {
  const lineOf = lineFinder(pom.bytes);
  return descendants(pom.root).flatMap((element) => {
    const artifactId = textOf(element, "artifactId");
    const kind = artifactId && kindOf(element);
    if (!kind) return [];
    const groupId = textOf(element, "groupId") ?? "org.apache.maven.plugins";
    const version = child(element, "version");
    const versionSite = version && valueSite({ pom, element: version });
    return {
      pom,
      element,
      versionSite,
      file: pom.path,
      line: lineOf(element.start),
      start: element.start,
      text: pom.bytes.slice(element.start, element.end),
      kind,
      name: interpolate(pom, `${groupId}:${artifactId}`),
      version: version && interpolate(pom, version.text),
      writtenVersion: version?.text,
      versionSource: versionSite && versionSourceOf(versionSite),
      scope: textOf(element, "scope"),
      classifier: textOf(element, "classifier"),
      type: textOf(element, "type"),
      exclusions: select(element, "exclusions", "exclusion").map(
        (each) => `${textOf(each, "groupId")}:${textOf(each, "artifactId")}`,
      ),
      isOnlyVersion: version !== undefined && element.children.length === 3,
      profile: profileOf(element),
    };
  });
}

/** Every property that the POM defines, in its profiles too. */
export function propertiesOf(pom: Pom): (Property & Site)[] {
  const lineOf = lineFinder(pom.bytes);
  return sectionsOf(pom)
    .flatMap((section) => select(section, "properties").flatMap(({ children }) => children))
    .map((element) => ({
      pom,
      element,
      file: pom.path,
      line: lineOf(element.start),
      start: element.start,
      name: element.name,
      // Filled in only on request, so that an oversized property that nobody asks for is no error.
      get value() {
        return interpolate(pom, element.text);
      },
      writtenValue: element.text,
      profile: profileOf(element),
    }));
}
