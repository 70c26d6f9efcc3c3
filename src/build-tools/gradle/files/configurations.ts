/** What Gradle's configurations mean, in Maven's words. */

import type { DeclarationKind } from "../../../jvm/build/build-files.ts";
import { isGroup, type Token } from "../../../jvm/sources/tokens.ts";
import { argumentsOf, type Script, type Statement, wordsIn } from "./script.ts";
import { readValue, referenceOf, writtenOf } from "./values.ts";

export interface Usage {
  kind: DeclarationKind;
  scope: string | undefined;
}

const OF_SOURCE_SET = /^(.*?)(implementation|api|compileOnly(?:Api)?|runtimeOnly|compile|runtime)$/i;
const SCOPES = new Map([
  ["compileOnly", "provided"],
  ["compileOnlyApi", "provided"],
  ["providedCompile", "provided"],
  ["providedRuntime", "provided"],
  ["runtimeOnly", "runtime"],
  ["runtime", "runtime"],
  ["developmentOnly", "runtime"],
  ["testAndDevelopmentOnly", "test"],
]);

/** A configuration that belongs to no source set, such as `checkstyle`, holds a tool. */
function usageOfConfiguration(name: string, path: string): Usage {
  const [, sourceSet, base] = OF_SOURCE_SET.exec(name) ?? [];
  if (!SCOPES.has(name) && name !== "optional" && (!base || /^(liquibase|jooq|flyway|kapt|ksp)/.test(name)))
    return { kind: "tool", scope: undefined };
  const isTest = /(^|\.)suites\./.test(path) || (!SCOPES.has(name) && Boolean(sourceSet));
  return { kind: "dependency", scope: isTest ? "test" : SCOPES.get(name) };
}

/** What the artifacts that a statement names are for, if it is one that declares some. */
export function usageOf({ path, name, operator }: Statement, configuration = name): Usage | undefined {
  const around = path.slice(0, -name.length);
  const as = (kind: DeclarationKind): Usage => ({ kind, scope: undefined });
  if (/resolutionStrategy\.(force|forcedModules)$/.test(path))
    return as(/^buildscript/.test(path) ? "tool" : "managed");
  if (operator !== "call") return undefined;
  if (name === "mavenBom") return as("bom");
  if (/(^|\.)dependencyManagement\./.test(around)) return /^(dependency|entry)$/.test(name) ? as("managed") : undefined;
  if (!/(^|\.)dependencies\.(constraints\.)?$/.test(around)) return undefined;
  if (/(^|\.)buildscript\./.test(around)) return as("tool");
  return around.endsWith("constraints.") ? as("managed") : usageOfConfiguration(configuration, around);
}

/** A call's configuration and its dependencies, for both `implementation(…)` and `add("implementation", …)`. */
export function splitDependencyCall({ name, value }: Statement): { configuration: string | undefined; given: Token[] } {
  const isAdd = name === "add" && value[1]?.text === ",";
  return { configuration: isAdd ? wordsIn(value)[0] : name, given: value.slice(isAdd ? 2 : 0) };
}

const COORDINATES = /^[\w.-]+:[\w.-]+(:[\w.+!-]*|:[[(\]][\w., -]+[[)\]])?(:[\w.-]+)?(@\w+)?$/;
const NOTATION_CALLS = /^(platform|enforcedPlatform|project|kotlin|testFixtures|variantOf)$/;
const TOOL_CONFIGURATIONS = /^(classpath|kapt\w*|ksp\w*)$|annotationProcessor$/i;

/** A script is judged alone, so an alias is known by its catalog's name, or by the configuration that takes it. */
function namesArtifacts(script: Script, tokens: readonly Token[], isKnownConfiguration: boolean): boolean {
  const given = argumentsOf(tokens.filter((token) => !isGroup(token, "{")));
  if (given.some(({ key }) => key)) return ["group", "name"].every((name) => given.some(({ key }) => key === name));
  const isArtifact = ({ tokens: own }: { tokens: Token[] }): boolean => {
    const [first, second] = own;
    if (first && isGroup(first, "[") && !second) return namesArtifacts(script, first.children, isKnownConfiguration);
    if (isGroup(second, "(")) {
      const isList = first?.text === "listOf" && namesArtifacts(script, second?.children ?? [], isKnownConfiguration);
      return own.length === 2 && (isList || NOTATION_CALLS.test(first?.text ?? ""));
    }
    const value = readValue(script, own);
    const reference = referenceOf(value);
    if (reference) return isKnownConfiguration || /^\w*libs\./i.test(reference);
    const written = writtenOf(value).replace(/\$\{[^}]*\}/g, "x");
    // Kotlin can pass the group, the name and the version one by one.
    return COORDINATES.test(written) || (isKnownConfiguration && given.length > 1 && /^[\w.-]+$/.test(written));
  };
  return given.length > 0 && given.every(isArtifact);
}

/** A `dependencies` block can call any method of the project, so only its arguments show that a call declares artifacts. */
export function declaresArtifacts(statement: Statement): boolean {
  const { script, path } = statement;
  if (!usageOf(statement)) return false;
  if (/(^|\.)resolutionStrategy\.\w+$|(^|\.)dependencyManagement\./.test(path)) return true;
  const { configuration = "", given } = splitDependencyCall(statement);
  const isKnown =
    usageOfConfiguration(configuration, path).kind === "dependency" || TOOL_CONFIGURATIONS.test(configuration);
  return namesArtifacts(script, given, isKnown);
}
