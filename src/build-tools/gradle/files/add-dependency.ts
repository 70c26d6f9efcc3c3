/** Adds a dependency to a project's script, in the notation of those beside it. Pure. */

import type { BuildEdit, FileSplice, NewDependency } from "../../../jvm/build/build-files.ts";
import { familyPrefixOf } from "../../../jvm/build/build-files.ts";
import { artifactOf, groupOf } from "../../../jvm/coordinates.ts";
import { isGroup } from "../../../jvm/sources/tokens.ts";
import { isBoot } from "../../../jvm/stack.ts";
import type { Build } from "./build.ts";
import { notationOfEntry, type VersionCatalog } from "./catalog.ts";
import type { GradleDeclaration } from "./declarations.ts";
import { versionText } from "./dependency-edits.ts";
import { coordinatesText, type Wanted } from "./notation-edits.ts";
import { type Script, type Statement, wordsIn } from "./script.ts";
import { appendToBlock, appendToFile, insertAfter, quoted, quoteOf, replace, together } from "./script-edits.ts";
import { accessorOf } from "./values.ts";

type Scope = NonNullable<NewDependency["scope"]>;

const CONFIGURATIONS = {
  main: "implementation",
  test: "testImplementation",
  runtime: "runtimeOnly",
  provided: "compileOnly",
};

/** The configurations that already give what a scope asks for. Unlike Maven, Gradle hides `runtimeOnly` from tests' code. */
const ENOUGH: Record<Scope, RegExp> = {
  main: /^(implementation|api|compile|compileOnly(Api)?|providedCompile|optional)$/,
  provided: /^(implementation|api|compile|compileOnly(Api)?|providedCompile|optional)$/,
  runtime: /^(implementation|api|compile|runtime(Only)?|provided(Compile|Runtime)|optional|developmentOnly)$/,
  test: /^(implementation|api|compile|providedCompile|optional|test(Implementation|Compile|FixturesApi))$/,
};

/** The configurations that the scope's own one takes in, so that it can replace them. */
const NARROWER: Record<Scope, RegExp> = {
  main: /^(runtimeOnly|test(Implementation|RuntimeOnly|CompileOnly))$/,
  provided: /^$/,
  runtime: /^testRuntimeOnly$/,
  test: /^test(RuntimeOnly|CompileOnly)$/,
};

/** Gradle refuses an alias that starts or ends with one of these. */
const RESERVED = /^(bundles|versions|plugins|extensions|convention)\b|\bclass\b|^[^a-z]|[-_.]\d/;

/** The accessor of the library in the catalog, and the edit that adds it there if it is missing. */
function entryFor(catalog: VersionCatalog, { name, version }: Wanted): [string, FileSplice[]] | undefined {
  const libraries = catalog.entries.filter(({ section }) => section === "libraries");
  const known = libraries.find((each) => notationOfEntry(catalog, each)?.name === name);
  if (known) return [known.accessor, []];
  const accessor = (alias: string): string => `${catalog.name}.${accessorOf(alias)}`;
  const alias = [artifactOf(name), `${groupOf(name).split(".").at(-1)}-${artifactOf(name)}`]
    .map((each) => each.replaceAll(".", "-").replace(/[-_](?=\d)/g, ""))
    .find((each) => !RESERVED.test(each) && !libraries.some((entry) => entry.accessor === accessor(each)));
  const last = libraries.at(-1);
  if (!alias || !last) return undefined;
  const hasGroup = last.fields.some(({ key }) => key === "group");
  const fields = hasGroup ? `group = "${groupOf(name)}", name = "${artifactOf(name)}"` : `module = "${name}"`;
  const isShort = last.fields.length === 0 && version;
  const value = isShort ? `"${name}:${version}"` : `{ ${fields}${version ? `, version = "${version}"` : ""} }`;
  return [accessor(alias), [insertAfter(catalog, last, [`${alias} = ${value}`])]];
}

function argumentFor(script: Script, wanted: Wanted, model: GradleDeclaration | undefined): string {
  const { name, version, classifier } = wanted;
  const notation = model?.mention.notation.file === script.path ? model.mention.notation : undefined;
  const isPlain = notation?.form === "string" && !model?.text.includes("$");
  const quote = isPlain ? script.bytes.charAt(notation.start) : quoteOf(script);
  if (notation?.form !== "fields") return quoted(coordinatesText(wanted), quote);
  return Object.entries({ group: groupOf(name), name: artifactOf(name), version, classifier })
    .flatMap(([key, value]) =>
      value ? `${key}${script.dialect === "kotlin" ? " =" : ":"} ${quoted(value, quote)}` : [],
    )
    .join(", ");
}

/** What names the dependency in the script, and the edit of the catalog that this needs. */
function notationFor(
  build: Build,
  script: Script,
  { name, classifier, version }: NewDependency,
  model: GradleDeclaration | undefined,
): [string, FileSplice[]] {
  const wantedIn = (file: string): Wanted => ({ name, classifier, version: versionText(build, version, file) });
  const catalog = build.declarations.find(({ mention, kind }) => mention.item && kind === "dependency")?.mention.item
    ?.catalog;
  const canUseAlias = !classifier && build.layout.parts.some((part) => part.script === script && part.project);
  const entry = catalog && canUseAlias ? entryFor(catalog, wantedIn(catalog.path)) : undefined;
  return entry ?? [argumentFor(script, wantedIn(script.path), model), []];
}

/** Adds a line to the script's own `dependencies` block. */
export function declare(build: Build, script: Script, configuration: string, dependency: NewDependency): FileSplice[] {
  const own = build.declarations.filter(
    ({ statement, kind }) =>
      statement.script === script &&
      statement.parent?.path === "dependencies" &&
      !statement.parent.parent &&
      kind === "dependency",
  );
  const peers = own.filter(({ scope }) => (scope === "test") === configuration.startsWith("test"));
  const family = familyPrefixOf(dependency.name);
  const alike = peers.filter(({ statement }) => statement.name === configuration);
  const anchor = alike.findLast((each) => each.name.startsWith(family)) ?? alike.at(-1) ?? peers.at(-1);
  const model = anchor ?? own.at(-1);
  const [argument, entry] = notationFor(build, script, dependency, model);
  // Groovy needs the parentheses before a block, so those say nothing about the style.
  const plain = [model, ...own].find((each) => each?.statement.children.length === 0);
  const hasParentheses = script.dialect === "kotlin" || isGroup(plain?.statement.tokens[1], "(");
  const line = hasParentheses ? `${configuration}(${argument})` : `${configuration} ${argument}`;
  if (anchor) return [insertAfter(script, anchor.statement, [line]), ...entry];
  const block = script.statements.find(({ path, parent }) => path === "dependencies" && !parent);
  return [block ? appendToBlock(block, [line]) : appendToFile(script, ["dependencies {", `\t${line}`, "}"]), ...entry];
}

/** The module that gets a dependency. */
interface Target {
  /** Its own script, if it has one. */
  script: Script | undefined;
  buildFile: string;
  /** The dependencies that it already has. */
  declared: readonly GradleDeclaration[];
}

function addToScope(build: Build, module: Target, dependency: NewDependency): BuildEdit {
  const { script, buildFile, declared } = module;
  const scope = dependency.scope ?? "main";
  const known = declared.filter(({ name }) => name === dependency.name);
  if (known.some(({ statement }) => ENOUGH[scope].test(statement.name) && !statement.path.includes("suites.")))
    return [];
  const configuration = CONFIGURATIONS[scope];
  if (!script)
    return {
      cannot: `${buildFile} does not exist, so there is no script for the line ${configuration}("${dependency.name}")`,
    };
  const narrower = known.find(
    ({ statement, isAlone, mention }) =>
      statement.script === script &&
      statement.path === `dependencies.${statement.name}` &&
      NARROWER[scope].test(statement.name) &&
      isAlone &&
      !mention.item?.bundle,
  );
  const word = narrower?.statement.tokens[0];
  if (word?.kind === "word" && narrower?.statement.names.length === 1)
    return [replace(script.path, word, configuration)];
  const version = dependency.version ?? known.find((each) => each.site)?.version;
  return declare(build, script, configuration, { ...dependency, version });
}

const TEST_STARTER = /^org\.springframework\.boot:spring-boot-starter-(.+-)?test$/;

/** The test suite that gets the statement's dependency, as its block or its source set's name. Nothing for `test` itself. */
function suiteOf({ name, value, path, parent }: Statement): Statement | string | undefined {
  const configuration = name === "add" ? (wordsIn(value)[0] ?? "") : name;
  if (!path.includes("suites.")) {
    const sourceSet = /^(.+)(Implementation|Api)$/.exec(configuration)?.[1];
    return sourceSet === "test" ? undefined : sourceSet;
  }
  const block = parent?.parent ?? parent;
  return configuration === "implementation" && !block?.label.split(".").includes("test") ? block : undefined;
}

/** Adds a line below the declaration, to the same configuration and in the same words. */
function declareBeside(build: Build, anchor: GradleDeclaration, dependency: NewDependency): FileSplice[] {
  const { script, names, name, tokens, value } = anchor.statement;
  const [argument, entry] = notationFor(build, script, dependency, anchor);
  const callee = names.length > 1 ? names.join(".") : tokens[0]?.text;
  const passed = name === "add" ? `${value[0]?.text}, ${argument}` : argument;
  const line = tokens.some((token) => token === value[0]) ? `${callee} ${passed}` : `${callee}(${passed})`;
  return [insertAfter(script, anchor.statement, [line]), ...entry];
}

/** A further suite inherits nothing from `test` by default. One that declares a test starter itself is taken to stand alone. */
function addToSuites(build: Build, { declared }: Target, dependency: NewDependency): FileSplice[] {
  const starters = declared.filter(({ name }) => TEST_STARTER.test(name));
  const anchors = new Map(starters.map((each) => [suiteOf(each.statement), each]));
  const known = declared.filter(({ name }) => name === dependency.name);
  return [...anchors].flatMap(([suite, anchor]) => {
    if (!suite || known.some(({ statement }) => suiteOf(statement) === suite)) return [];
    // A starter with a version suggests that no BOM reaches the suite.
    const ofBoot = isBoot(dependency.name) ? anchor.version : undefined;
    const version = dependency.version ?? known.find((each) => each.site)?.version ?? ofBoot;
    return anchor.version && !version ? [] : declareBeside(build, anchor, { ...dependency, version });
  });
}

export function addDependency(build: Build, module: Target, dependency: NewDependency): BuildEdit {
  const toSuites = dependency.scope === "test" ? addToSuites(build, module, dependency) : [];
  return together([addToScope(build, module, dependency), toSuites]);
}
