/** Every place where a build names an artifact, a plugin or a tool's version. Pure. */

import type { Declaration } from "../../../jvm/build/build-files.ts";
import { BOOT_BOM, BOOT_GROUP } from "../../../jvm/stack.ts";
import { PMD, SPOTLESS_STEPS } from "../../../jvm/upgrade/tool-floors.ts";
import { notationOfEntry, type VersionCatalog } from "./catalog.ts";
import { splitDependencyCall, type Usage, usageOf } from "./configurations.ts";
import type { Layout, Part } from "./layout.ts";
import { type Mention, mentionInSet, mentionsIn, type Names } from "./mentions.ts";
import { markerOf, type Notation } from "./notation.ts";
import { pluginRequestOf } from "./plugin-requests.ts";
import type { Properties, Site } from "./properties.ts";
import { argumentsOf, conditionOf, descendantsOf, type Statement, spanOf } from "./script.ts";
import { readValue, type Value, writtenOf } from "./values.ts";

/** A declaration, with the syntax that it was read from. */
export interface GradleDeclaration extends Declaration {
  statement: Statement;
  mention: Mention;
  /** Its statement names nothing else, apart from the members of one bundle. */
  isAlone: boolean;
  /** The version, which may be in the statement's own `version {…}` block. */
  given: Value | undefined;
  site: Site | undefined;
  /** It stands for Boot's plugin, which chooses the version of Boot's BOM. */
  isBootPlugin: boolean;
}

export const BOOT_PLUGIN = markerOf(BOOT_GROUP);

/** The settings that hold a tool's version, by the end of their path. */
const TOOL_VERSIONS: [RegExp, string][] = [
  [/\b(jacoco|JacocoPluginExtension)\.toolVersion$/, "org.jacoco:org.jacoco.agent"],
  [/\b(checkstyle|CheckstyleExtension)\.toolVersion$/, "com.puppycrawl.tools:checkstyle"],
  [/\b(pmd|PmdExtension)\.toolVersion$/, PMD],
  [/\b(detekt|DetektExtension)\.toolVersion$/, "io.gitlab.arturbosch.detekt:detekt-cli"],
  [/\b(spotbugs|SpotBugsExtension)\.toolVersion$/, "com.github.spotbugs:spotbugs"],
  [/\blombok\.version$/, "org.projectlombok:lombok"],
  [/\bpitest\.pitestVersion$/, "org.pitest:pitest"],
  [/\bpitest\.junit5PluginVersion$/, "org.pitest:pitest-junit5-plugin"],
];

/** The group and the module of an `exclude`. */
export function excludedBy({ script, name, value }: Statement): { group?: Value; module?: Value } | undefined {
  if (name !== "exclude") return undefined;
  const given = argumentsOf(value);
  const [group, module] = ["group", "module"].map((key, index) => {
    const field = given.find(
      (each, at) => each.key === key || (key === "module" && each.key === "name") || (!each.key && at === index),
    );
    return field && readValue(script, field.tokens);
  });
  return { ...(group && { group }), ...(module && { module }) };
}

function exclusionsOf(statement: Statement): string[] {
  return statement.children.flatMap((child) => {
    const excluded = excludedBy(child);
    if (!excluded) return [];
    const [group, module] = [excluded.group, excluded.module].map((each) => (each ? writtenOf(each) : "*"));
    return group?.includes(":") ? group : `${group}:${module}`;
  });
}

function toolIn(statement: Statement): [string, Value] | undefined {
  const { script, path, tokens, value, isLocal } = statement;
  const formatter = path.includes("spotless") ? SPOTLESS_STEPS.get(tokens[0]?.text ?? "") : undefined;
  const name = formatter ?? TOOL_VERSIONS.find(([pattern]) => pattern.test(path))?.[1];
  const given = readValue(script, formatter && tokens[1]?.kind === "group" ? tokens[1].children : value);
  return name && !isLocal && !/\b(ext|extra)\./.test(path) && given.pieces.length > 0 ? [name, given] : undefined;
}

function mentionsOf(statement: Statement, names: Names): [Usage, Mention[]] | undefined {
  const { script, name } = statement;
  const whole = (name: string, version: Value | undefined): Mention => {
    const span = spanOf([statement]);
    return { ...span, notation: { ...span, file: script.path, form: "other", fields: [], name, version } };
  };
  const plugin = pluginRequestOf(statement, names.catalogs);
  if (plugin) {
    const { item } = plugin;
    const mention = whole(markerOf(plugin.id), plugin.version);
    const notation: Notation = (item && notationOfEntry(item.catalog, item.entry)) ?? mention.notation;
    return [{ kind: "plugin", scope: undefined }, [{ ...mention, notation, item }]];
  }
  const tool = toolIn(statement);
  if (tool) return [{ kind: "tool", scope: undefined }, [whole(...tool)]];
  const { configuration, given } = splitDependencyCall(statement);
  const usage = usageOf(statement, configuration);
  if (!usage) return undefined;
  return [usage, name === "entry" ? mentionInSet(statement) : mentionsIn(script, given, names)];
}

function declarationsOf(statement: Statement, { role }: Part, names: Names): GradleDeclaration[] {
  const [usage, mentions = []] = mentionsOf(statement, names) ?? [];
  if (!usage) return [];
  const { script, children } = statement;
  const { properties } = names;
  const inner = (pattern: RegExp): Value | undefined => {
    const found = descendantsOf(statement).find(({ name }) => pattern.test(name));
    return found && readValue(script, found.value);
  };
  const isAlone = mentions.every(({ start }) => start === mentions[0]?.start) && isOnlyArgument(statement, mentions[0]);
  return mentions.map((mention) => {
    const { notation } = mention;
    const given = inner(/^(strictly|require)$/) ?? notation.version;
    const writtenVersion = given && writtenOf(given);
    const site = given && properties.site(given);
    const name = properties.fill(notation.name, notation.file);
    const isBootPlugin =
      given !== undefined && (name === BOOT_PLUGIN || name === `${BOOT_GROUP}:spring-boot-gradle-plugin`);
    const isOwnTool = (role === "logic" || statement.path.startsWith("buildscript")) && usage.kind !== "plugin";
    const kind = isBootPlugin ? "bom" : isOwnTool ? "tool" : mention.isPlatform ? "bom" : usage.kind;
    const { start, end } = isAlone ? statement : mention;
    const classifier = inner(/^classifier$/);
    const property = site?.definition?.name;
    return {
      statement,
      mention,
      isAlone,
      given,
      site,
      isBootPlugin,
      file: script.path,
      line: script.lineOf(start),
      start,
      text: script.bytes.slice(start, end),
      kind,
      name: isBootPlugin ? BOOT_BOM : name,
      version: given && properties.fill(writtenOf(given), given.file),
      writtenVersion,
      versionSource: site && { file: site.file, property, isProjectVersion: property === "version" },
      scope: kind === "dependency" ? usage.scope : undefined,
      classifier: classifier ? writtenOf(classifier) : notation.classifier,
      type: notation.type,
      exclusions: exclusionsOf(statement),
      isOnlyVersion: given !== undefined && children.length === 0 && !notation.classifier && !notation.type,
      profile: conditionOf(statement),
    };
  });
}

function isOnlyArgument({ value, name, start }: Statement, mention: Mention | undefined): boolean {
  if (!mention || mention.start === start) return true;
  const given = spanOf(
    name === "add" ? value.slice(2) : value.filter(({ text }, at) => text !== "," || at < value.length - 1),
  );
  return mention.start <= given.start && mention.end >= given.end;
}

export function declarationsIn({ parts, catalogs }: Layout, properties: Properties): GradleDeclaration[] {
  return parts.flatMap((part) => {
    // A script that is applied only under a condition holds only under that condition.
    const conditions = part.appliers.map(conditionOf);
    const condition = conditions.includes(undefined) ? undefined : conditions[0];
    const isOwn = ({ dir }: VersionCatalog): number =>
      Number(part.role === "logic" && `${part.dir}/`.startsWith(`${dir}/`));
    const nearestFirst = catalogs.toSorted((a, b) => isOwn(b) - isOwn(a));
    return part.script.statements
      .flatMap((statement) => declarationsOf(statement, part, { catalogs: nearestFirst, properties }))
      .map((each) => ({ ...each, profile: each.profile ?? condition }));
  });
}
