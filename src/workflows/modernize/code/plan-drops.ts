/** Stage C's rows: versions that a BOM or an outside parent already manages. Pure. */

import { compareVersions } from "../../../jvm/version.ts";
import { effectiveVersion, managementFor } from "../../../maven/catalog.ts";
import { type Declaration, declarationsOf } from "../../../maven/declarations.ts";
import type { Dependency, Managed, Plugin } from "../../../maven/effective-pom.ts";
import { nameOfPom, type Pom } from "../../../maven/pom.ts";
import { child } from "../../../maven/xml.ts";
import { isIgnored } from "../settings.ts";
import type { Row } from "./worklist.ts";
import { mentionsOf, newRow, PLAIN_VERSION, propertyOf, type WorklistFacts } from "./worklist-facts.ts";

/** What would decide the version if the declaration did not. */
function managerOf(
  { pom, kind, name, element }: Declaration,
  { modules, catalog, poms }: WorklistFacts,
): Managed | undefined {
  const named = <T extends { name: string }>(list: readonly T[] | undefined): T | undefined =>
    list?.find((each) => each.name === name);
  if (child(element, "classifier") || child(element, "type")) return undefined;
  // An entry of dependencyManagement cannot stand without its version, so it goes whole or stays.
  if (kind === "managed")
    return element.children.length === 3 ? named(managementFor(catalog, pom.path)?.dependencies) : undefined;
  const module = modules.find((each) => each.pom === pom.path);
  const managed = named<Dependency | Plugin>(
    kind === "dependency" ? module?.dependencies : kind === "plugin" ? module?.plugins : [],
  )?.managed;
  const notABom = [...poms.map(nameOfPom), "org.apache.maven"];
  return managed && !notABom.some((each) => managed.origin.startsWith(`${each}:`)) ? managed : undefined;
}

function judged(row: Row, frozen: string | false): Row {
  const order = compareVersions(row.target_version, row.current_version);
  if (order < 0) return { ...row, status: "skipped", note: `pinned above the managed ${row.target_version}` };
  return order > 0 && frozen ? { ...row, status: "skipped", note: frozen } : row;
}

export function frozenBy(declaration: Declaration, { settings, mentions }: WorklistFacts): string | false {
  const { path } = mentionsOf(declaration);
  if (isIgnored(declaration.name, settings.MODERNIZATION_IGNORE)) return "MODERNIZATION_IGNORE";
  return mentions.includes(path) && `the sources name this version, in ${path}`;
}

function declarationRows(declaration: Declaration, facts: WorklistFacts): Row[] {
  const { pom, kind, name, profile } = declaration;
  const version = effectiveVersion(
    declaration,
    facts.modules.find((each) => each.pom === pom.path),
  );
  const managed = !profile && PLAIN_VERSION.test(version) ? managerOf(declaration, facts) : undefined;
  if (!managed) return [];
  const property = propertyOf(declaration);
  // A property that the parent also defines is an override, and has a row of its own.
  const isOverride = property !== undefined && property in (managementFor(facts.catalog, pom.path)?.properties ?? {});
  const isUsedElsewhere = mentionsOf(declaration).property.some((text) => facts.mentions.includes(text));
  const row = newRow({
    stage: "C",
    edit_kind: kind,
    edit_pom: pom.path,
    locator: name,
    current_version: declaration.version ?? version,
    target_version: managed.version,
    unit: `${name.split(":")[0]} ${version}`,
    note: `managed by ${managed.origin}`,
    property: isOverride || isUsedElsewhere ? undefined : property,
  });
  return [
    {
      ...judged({ ...row, current_version: version }, frozenBy(declaration, facts)),
      current_version: row.current_version,
    },
  ];
}

/** Properties such as `h2.version`, which override the version that an outside parent manages. */
function overrideRows(pom: Pom, facts: WorklistFacts): Row[] {
  const management = managementFor(facts.catalog, pom.path);
  return (child(pom.root, "properties")?.children ?? []).flatMap(({ name, text }) => {
    const inherited = management?.properties[name];
    if (!management || !inherited || !/(?<!^java)\.version$/.test(name) || !PLAIN_VERSION.test(text)) return [];
    const artifacts = [...management.dependencies, ...management.plugins]
      .filter(({ version }) => version === inherited)
      .map((each) => each.name);
    if (artifacts.length === 0) return [];
    const where = { stage: "C", edit_kind: "property", edit_pom: pom.path, locator: name } as const;
    const row = newRow({
      ...where,
      current_version: text,
      target_version: inherited,
      artifacts,
      note: "set by the parent",
    });
    return judged(
      row,
      artifacts.some((each) => isIgnored(each, facts.settings.MODERNIZATION_IGNORE)) && "MODERNIZATION_IGNORE",
    );
  });
}

export function planDrops(facts: WorklistFacts): Row[] {
  return facts.poms
    .filter(({ path }) => facts.modules.some(({ pom }) => pom === path))
    .flatMap((pom) => [
      ...overrideRows(pom, facts),
      ...declarationsOf(pom).flatMap((each) => declarationRows(each, facts)),
    ]);
}
