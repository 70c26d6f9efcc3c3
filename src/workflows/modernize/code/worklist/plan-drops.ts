/** Plans stage C: removing versions that a BOM or an outside parent already manages. Pure. */

import type { Declaration } from "../../../../jvm/build/build-files.ts";
import { effectiveVersion, managementFor } from "../../../../jvm/build/catalog.ts";
import type { Dependency, Managed, Plugin } from "../../../../jvm/build/module.ts";
import { isBuildFile } from "../../../../jvm/build/module.ts";
import { compareVersions } from "../../../../jvm/version.ts";
import { isIgnored } from "../../settings.ts";
import { mentionsOf, newRow, PLAIN_VERSION, propertyOf, type WorklistFacts } from "./facts.ts";
import type { WorklistRow } from "./worklist.ts";

/** The managed version that would apply if the declaration had none. */
function managerOf(
  { file, kind, name, classifier, type, isOnlyVersion }: Declaration,
  { tool, modules, catalog, buildFiles }: WorklistFacts,
): Managed | undefined {
  const named = <T extends { name: string }>(list: readonly T[] | undefined): T | undefined =>
    list?.find((each) => each.name === name);
  if (classifier !== undefined || type !== undefined) return undefined;
  // A managed entry is useless without its version, so the whole entry is removed. That is safe only if it sets nothing
  // else.
  if (kind === "managed") return isOnlyVersion ? named(managementFor(catalog, file)?.dependencies) : undefined;
  const module = modules.find((each) => each.buildFile === file);
  const managed = named<Dependency | Plugin>(
    kind === "dependency" ? module?.dependencies : kind === "plugin" ? module?.plugins : [],
  )?.managed;
  if (!managed || tool.isDefault(managed.origin)) return undefined;
  return buildFiles.ownNames().some((each) => managed.origin.startsWith(`${each}:`)) ? undefined : managed;
}

function withStatus(row: WorklistRow, frozen: string | false): WorklistRow {
  const order = compareVersions(row.target_version, row.current_version);
  if (order < 0) return { ...row, status: "skipped", note: `pinned above the managed ${row.target_version}` };
  return order > 0 && frozen ? { ...row, status: "skipped", note: frozen } : row;
}

export function reasonToKeep(declaration: Declaration, { settings, mentions }: WorklistFacts): string | false {
  const { path } = mentionsOf(declaration);
  if (isIgnored(declaration.name, settings.MODERNIZATION_IGNORE)) return "MODERNIZATION_IGNORE";
  return mentions.includes(path) && `the sources name this version, in ${path}`;
}

function declarationRows(declaration: Declaration, facts: WorklistFacts): WorklistRow[] {
  const { file, kind, name, profile } = declaration;
  const version = effectiveVersion(
    declaration,
    facts.modules.find((each) => each.buildFile === file),
  );
  const managed = !profile && PLAIN_VERSION.test(version) ? managerOf(declaration, facts) : undefined;
  if (!managed) return [];
  const property = propertyOf(declaration);
  // A property that the parent also defines is an override, and has a row of its own.
  const isOverride = property !== undefined && property in (managementFor(facts.catalog, file)?.properties ?? {});
  const isUsedElsewhere = mentionsOf(declaration).property.some((text) => facts.mentions.includes(text));
  const row = newRow({
    stage: "C",
    edit_kind: kind,
    edit_pom: file,
    locator: name,
    current_version: declaration.version ?? version,
    target_version: managed.version,
    unit: `${name.split(":")[0]} ${version}`,
    note: `managed by ${managed.origin}`,
    property: isOverride || isUsedElsewhere ? undefined : property,
  });
  return [
    {
      ...withStatus({ ...row, current_version: version }, reasonToKeep(declaration, facts)),
      current_version: row.current_version,
    },
  ];
}

/** Properties such as `h2.version`, which override the version that an outside parent manages. */
function overrideRows(file: string, facts: WorklistFacts): WorklistRow[] {
  const management = managementFor(facts.catalog, file);
  const properties = facts.buildFiles.properties().filter((each) => each.file === file && !each.profile);
  return properties.flatMap(({ name, writtenValue: text }) => {
    const inherited = management?.properties[name];
    if (!management || !inherited || !/(?<!^java)\.version$/.test(name) || !PLAIN_VERSION.test(text)) return [];
    const artifacts = [...management.dependencies, ...management.plugins]
      .filter(({ version }) => version === inherited)
      .map((each) => each.name);
    if (artifacts.length === 0) return [];
    const where = { stage: "C", edit_kind: "property", edit_pom: file, locator: name } as const;
    const row = newRow({
      ...where,
      current_version: text,
      target_version: inherited,
      artifacts,
      note: "set by the parent",
    });
    return withStatus(
      row,
      artifacts.some((each) => isIgnored(each, facts.settings.MODERNIZATION_IGNORE)) && "MODERNIZATION_IGNORE",
    );
  });
}

export function planDrops(facts: WorklistFacts): WorklistRow[] {
  const { buildFiles, modules } = facts;
  return [...buildFiles.texts.keys()]
    .filter((file) => isBuildFile(file, modules))
    .flatMap((file) => [
      ...overrideRows(file, facts),
      ...buildFiles.declarations().flatMap((each) => (each.file === file ? declarationRows(each, facts) : [])),
    ]);
}
