/** Plans stage D: bumps of outdated versions that the project's own build files set. Pure. */

import type { Declaration } from "../../../../jvm/build/build-files.ts";
import { managementFor } from "../../../../jvm/build/catalog.ts";
import { groupOf } from "../../../../jvm/coordinates.ts";
import { BOOT_GROUP, effectiveBoot } from "../../../../jvm/stack.ts";
import { lineOf, majorOf, stableUpgrades } from "../../../../jvm/version.ts";
import { newRow, PLAIN_VERSION, propertyOf, type WorklistFacts } from "./facts.ts";
import { reasonToKeep } from "./plan-drops.ts";
import type { WorklistRow } from "./worklist.ts";

const MAX_FALLBACKS = 40;

/** Declarations that share a property, or a group and a version, are one release and have to move together. */
function unitsOf(declarations: readonly Declaration[]): Declaration[][] {
  const keysOf = (each: Declaration): string[] => {
    // Maven's plugins share a group and nothing else.
    const family = /^org\.(apache\.maven\.plugins|codehaus\.mojo|apache\.commons|webjars)/.test(each.name)
      ? each.name
      : groupOf(each.name);
    return [family, propertyOf(each)].flatMap((key) => (key ? [`${key} ${each.version}`] : []));
  };
  let units: { keys: string[]; members: Declaration[] }[] = [];
  for (const declaration of declarations) {
    const keys = keysOf(declaration);
    const joined = units.filter((unit) => unit.keys.some((key) => keys.includes(key)));
    const merged = {
      keys: [...joined.flatMap((unit) => unit.keys), ...keys],
      members: [...joined.flatMap(({ members }) => members), declaration],
    };
    units = [...units.filter((unit) => !joined.includes(unit)), merged];
  }
  return units.map(({ members }) => members);
}

/** Whether a build uses the declaration. If none does, a bump cannot be verified. */
function isInBuild({ kind, name, version, profile }: Declaration, { modules }: WorklistFacts): boolean {
  if (kind === "parent" || kind === "bom" || kind === "tool") return !profile;
  const used = modules.flatMap<{ name: string; version: string }>(({ plugins, resolved }) =>
    kind === "plugin" ? plugins : resolved,
  );
  return used.some((each) => each.name === name && each.version === version);
}

/** Whether the candidate version still fits the chosen Boot line. */
function isWithinBootLine(declaration: Declaration, candidate: string, facts: WorklistFacts): boolean {
  const { kind, name, file, version = "" } = declaration;
  if (!effectiveBoot(facts.modules) || kind === "plugin" || kind === "tool") return true;
  // Each line of a starter, a Spring project or a parent is made for one Boot line, so it has to stay in its line.
  if (kind === "parent" || /spring|boot/.test(name)) return lineOf(candidate) === lineOf(version);
  const managed = managementFor(facts.catalog, file)?.dependencies.some((each) => each.name === name);
  return !managed || majorOf(candidate) === majorOf(version);
}

function skipReason(members: readonly Declaration[], facts: WorklistFacts): string | undefined {
  if (members.some(({ name }) => groupOf(name) === BOOT_GROUP)) return "Spring Boot stays at the version of the plan";
  if (members.some(({ versionSource }) => !versionSource))
    return "its version is not written in one place of this repository";
  if (members.some(({ versionSource }) => versionSource?.file.startsWith("..")))
    return "its version is set outside the project's folder";
  if (!members.some((each) => isInBuild(each, facts))) return "no build uses it, so a bump could not be verified";
  return members.map((each) => reasonToKeep(each, facts)).find((reason) => reason !== false);
}

function unitRows(members: readonly Declaration[], facts: WorklistFacts): WorklistRow[] {
  const [first] = members;
  const current = first?.version;
  if (!first || !current) return [];
  const upgrades = members.map(({ name }) => stableUpgrades(current, facts.releases.value?.[name] ?? []));
  const common = (upgrades[0] ?? []).filter((version) => upgrades.every((list) => list.includes(version)));
  const allowed = common.filter((version) => members.every((each) => isWithinBootLine(each, version, facts)));
  const newest = upgrades.find((list) => list.length > 0)?.[0];
  if (!newest) return [];
  const note =
    skipReason(members, facts) ??
    (common.length === 0 ? "the artifacts that share this version have no newer one in common" : undefined) ??
    (allowed.length === 0 ? "the newer versions are for another Spring Boot line" : undefined);
  const rows = new Map<string, WorklistRow>();
  for (const member of members) {
    const property = propertyOf(member);
    const where = {
      edit_kind: property ? "property" : member.kind,
      edit_pom: (member.versionSource ?? member).file,
      locator: property ?? member.name,
    } as const;
    const key = JSON.stringify(where);
    const artifacts = [...new Set([...(rows.get(key)?.artifacts ?? []), member.name])];
    const [target = newest, ...fallbacks] = allowed;
    const sameMajor = fallbacks.find((version) => majorOf(version) === majorOf(current));
    const kept = fallbacks.filter((version, index) => index < MAX_FALLBACKS || version === sameMajor);
    const status = note ? "skipped" : "pending";
    rows.set(
      key,
      newRow({
        stage: "D",
        ...where,
        current_version: current,
        target_version: target,
        fallbacks: kept,
        artifacts,
        status,
        note: note ?? "",
        unit: `${first.name} ${current}`,
      }),
    );
  }
  return [...rows.values()];
}

/** Rows for outdated dependencies whose version a BOM sets. They are updated only with that BOM. */
function coveredRows({ modules, releases }: WorklistFacts): WorklistRow[] {
  const rows = modules.flatMap(({ buildFile, dependencies }) =>
    dependencies.flatMap(({ name, version, origin }) => {
      const [newest] = stableUpgrades(version, releases.value?.[name] ?? []);
      if (!newest || groupOf(name) === BOOT_GROUP || modules.some((module) => origin.startsWith(`${module.name}:`)))
        return [];
      const versions = { current_version: version, target_version: newest };
      return newRow({
        stage: "D",
        edit_kind: "dependency",
        edit_pom: buildFile,
        locator: name,
        ...versions,
        status: "covered",
        note: `managed by ${origin}`,
      });
    }),
  );
  return [...new Map(rows.map((row) => [row.locator, row])).values()];
}

/** `isDropped` is true for a declaration whose version stage C removes, so that a BOM manages it. */
export function planBumps(facts: WorklistFacts, isDropped: (declaration: Declaration) => boolean): WorklistRow[] {
  const own = new Set(facts.buildFiles.ownNames());
  const declarations = facts.buildFiles
    .declarations()
    .filter((each) => PLAIN_VERSION.test(each.version ?? "") && !own.has(each.name) && !isDropped(each))
    // A dependency that shares the project's own version must not change it.
    .filter((each) => !each.versionSource?.isProjectVersion);
  const vulnerable = new Set(facts.scan.value?.findings.map(({ name }) => name));
  const isVulnerable = (rows: WorklistRow[]): number =>
    Number(rows.some(({ artifacts }) => artifacts.some((name) => vulnerable.has(name))));
  const units = unitsOf(declarations)
    .map((members) => unitRows(members, facts))
    .sort((a, b) => isVulnerable(b) - isVulnerable(a));
  const limit = facts.settings.MODERNIZATION_CODING_MAX_BUMPS;
  const past =
    limit === 0
      ? []
      : units
          .filter(([row]) => row?.status === "pending")
          .slice(limit)
          .flat();
  const rows = units
    .flat()
    .map(
      (row): WorklistRow =>
        past.includes(row)
          ? { ...row, status: "deferred", note: `past MODERNIZATION_CODING_MAX_BUMPS (${limit})` }
          : row,
    );
  return [...rows, ...coveredRows(facts)];
}
