/** Prepares a Gradle build for a raise of PMD. */

import { basename } from "node:path";
import type { Module } from "../../../jvm/build/module.ts";
import type { Note } from "../../../jvm/edit/workspace.ts";
import type { Token } from "../../../jvm/sources/tokens.ts";
import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import { excludeNewRules, gainedBy } from "../../../jvm/upgrade/pmd-rules.ts";
import { PMD } from "../../../jvm/upgrade/tool-floors.ts";
import { asGradle } from "../files/gradle-files.ts";
import { placeOf, type Statement, unquoted } from "../files/script.ts";
import { quoted, quoteOf, replace } from "../files/script-edits.ts";
import { type PmdChange, pmdChange } from "./pmd-version.ts";
import { appliersOf, configurePlugin, fixEach } from "./scripts.ts";
import type { GradleChange } from "./wrapper.ts";

/** Gradle checks this category when a build chooses no rules. */
const DEFAULT_RULES = "category/java/errorprone.xml";
const CHOOSES_RULES = /(^|\.)(ruleSets|ruleSetFiles|ruleSetConfig)(\.add(All)?)?$/;

/**
 * A script cannot exclude a rule from a category, so a category that has grown gets a ruleset of its own. Gives the
 * string with which a script names that file.
 */
function rulesetFor({ workspace }: BuildContext, category: string, { from, to }: PmdChange): string | undefined {
  if (gainedBy(category, from, to).length === 0) return undefined;
  const name = basename(category, ".xml");
  const text = `<?xml version="1.0"?>
<ruleset name="${name}" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description>The rules that ${category} had in PMD ${from}</description>
  <rule ref="${category}"/>
</ruleset>
`;
  const note: Note = { kind: "tool", summary: `Add a ruleset for ${category}` };
  // A file of the project's own may have the first name.
  const path = [`config/pmd/${name}.xml`, `config/pmd/${name}-${from}.xml`].find(
    (each) => workspace.create(each, text, note) || workspace.read(each) === text,
  );
  return path && `"$rootDir/${path}"`;
}

function stringsIn(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => (token.kind === "string" ? token : stringsIn(token.children)));
}

function replaceCategories(context: BuildContext, change: PmdChange): void {
  fixEach(context, `PMD ${change.to} has more rules in these categories`, ({ path, script, value }) => {
    const edit = (CHOOSES_RULES.test(path) ? stringsIn(value) : []).flatMap((token) => {
      const ruleset = rulesetFor(context, unquoted(token), change);
      return ruleset ? replace(script.path, token, ruleset) : [];
    });
    return edit.length > 0 ? { edit, summary: `Keep to the rules of PMD ${change.from}` } : undefined;
  });
}

/** Writes down the version and the rules, where the module left them to Gradle. */
function replaceDefaults(context: BuildContext, module: Module, change: PmdChange): void {
  const files = asGradle(context.build.files);
  const [applier] = appliersOf(context, module, "pmd");
  if (!applier) return;
  const { script } = applier;
  const hasVersion = files.declarationsFor(module).some(({ name }) => name === PMD);
  const hasRules = files.statementsFor(module, ({ path }: Statement) => CHOOSES_RULES.test(path)).length > 0;
  const ruleset = hasRules ? undefined : rulesetFor(context, DEFAULT_RULES, change);
  const settings = [
    ...(hasVersion ? [] : [`toolVersion = ${quoted(change.to, quoteOf(script))}`]),
    ...(ruleset ? [`ruleSets = ${script.dialect === "kotlin" ? `listOf(${ruleset})` : `[${ruleset}]`}`] : []),
  ];
  if (settings.length === 0) return;
  configurePlugin(context, applier, "pmd", settings, {
    kind: "tool",
    summary: `Use PMD ${change.to}, with the rules of PMD ${change.from}`,
    evidence: `Older releases do not support Java ${context.to.java}`,
  });
}

/** Call it while the old version is still there. */
export function preparePmd(context: BuildContext, gradle: GradleChange): void {
  const { build, modules } = context;
  const change = pmdChange(context, gradle.from);
  if (!change) return;
  replaceCategories(context, change);
  for (const module of modules) replaceDefaults(context, module, change);
  excludeNewRules(context, change.from, change.to);
  const [applier] = modules.flatMap((module) => appliersOf(context, module, "pmd"));
  const place = build.declarations().find(({ name }) => name === PMD) ?? (applier && placeOf(applier));
  const message = `PMD goes to ${change.to} to read the new Java. Its rules have changed, and may fail code that did not. Fix such code, or exclude the rule in the ruleset`;
  if (place) build.report(place, message, "information");
}
