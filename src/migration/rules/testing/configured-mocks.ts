/** `@MockBean` worked in a configuration class. Its successor is read only from a test class, so the mocks move there. */

import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import {
  type Annotation,
  annotationNamed,
  type Declared,
  declarationAt,
  typesAround,
} from "../../../jvm/sources/outline.ts";
import { localNameOf, type SourceFile } from "../../../jvm/sources/source-file.ts";
import type { Sources } from "../../../jvm/sources/sources.ts";
import { addAnnotation, classLiteral } from "../support/annotations.ts";
import { rewrite, rewriteFile, use } from "../support/edits.ts";

const AUTOWIRED = "org.springframework.beans.factory.annotation.Autowired";

/** A configuration class, and the full names of the classes that its fields mocked. */
interface Configuration {
  path: string;
  name: string;
  /** The class that it is nested in. */
  outer: string | undefined;
  types: string[];
}

function isConfiguration(type: Declared | undefined): boolean {
  return annotationNamed(type, "Configuration", "TestConfiguration") !== undefined;
}

function inPackageOf({ packageName }: SourceFile, simpleName: string): string {
  return [packageName, simpleName].filter(Boolean).join(".");
}

export function configurationAround(file: SourceFile, { node }: Annotation): Declared | undefined {
  const [owner] = typesAround(declarationAt(file.declarations, node));
  return isConfiguration(owner) ? owner : undefined;
}

/** Only a plain field can be rewritten as a class literal. A star import or a nested class hides the type's full name. */
function mockedType(file: SourceFile, annotation: Annotation): string | undefined {
  const field = declarationAt(file.declarations, annotation.node);
  const type = /^[A-Z]\w*(?=\??$)/.exec(field?.type?.text ?? "")?.[0];
  if (field?.kind !== "field" || field.annotations.length > 1 || annotation.arguments.length > 0 || !type)
    return undefined;
  const imported = file.imports.find((each) => localNameOf(each) === type)?.name;
  const isUnclear = file.declares(type) || file.imports.some((each) => !each.static && each.name.endsWith(".*"));
  return imported ?? (isUnclear ? undefined : inPackageOf(file, type));
}

/** The test classes of this file that get the configuration: the one around it, and those whose annotations name it. */
function usersIn(file: SourceFile, { path, name, outer }: Configuration): Declared[] {
  const literal = new RegExp(`\\b${name}(\\.|::)class\\b`);
  const own = file.declarations.find((each) => each.kind === "type" && each.name === name);
  if (file.path !== path && (own || (outer && !file.bytes.includes(`${outer}.${name}`)))) return [];
  const naming = file.declarations.filter(
    ({ kind, annotations }) => kind === "type" && annotations.some(({ node }) => literal.test(node.text)),
  );
  return [...new Set([...(outer ? typesAround(own).slice(1, 2) : []), ...naming])];
}

/** Component scanning, or another configuration that imports it, would bring it to tests that we cannot name. */
function hasKnownUsers(sources: Sources, configuration: Configuration): boolean {
  const users: Declared[] = [];
  sources.visit(new RegExp(`\\b${configuration.name}\\b`), (file) => void users.push(...usersIn(file, configuration)));
  return users.length > 0 && !users.some(isConfiguration);
}

function findConfigurations(sources: Sources, className: string): Configuration[] {
  const found: Configuration[] = [];
  sources.visit(simpleNameOf(className), (file) => {
    const annotations = file.annotationsOf(className);
    for (const owner of new Set(annotations.flatMap((each) => configurationAround(file, each) ?? []))) {
      const own = annotations.filter((each) => configurationAround(file, each) === owner);
      const types = own.flatMap((each) => mockedType(file, each) ?? []);
      const outer = typesAround(owner)[1]?.name;
      if (new Set(types).size === own.length && (outer || annotationNamed(owner, "TestConfiguration")))
        found.push({ path: file.path, name: owner.name, outer, types });
    }
  });
  return found.filter((each) => hasKnownUsers(sources, each));
}

/** The fields are injected with the mocks, since the configuration's own code may use them. */
export function moveConfiguredMocks(sources: Sources, className: string, successor: string): void {
  for (const configuration of findConfigurations(sources, className)) {
    const summary = `Move the mocks of ${configuration.name} to the tests, since @${simpleNameOf(successor)} does nothing in a configuration class`;
    rewriteFile(sources, configuration.path, (file) => {
      for (const each of file.annotationsOf(className)) {
        if (configurationAround(file, each)?.name !== configuration.name) continue;
        file.replace(each.nameNode, use(file, AUTOWIRED));
        file.explain(each.node, summary);
      }
    });
    rewrite(sources, new RegExp(`\\b${configuration.name}\\b`), (file) => {
      for (const user of usersIn(file, configuration)) {
        const isBeside = (type: string): boolean => inPackageOf(file, simpleNameOf(type)) === type;
        const names = configuration.types.map((type) => (isBeside(type) ? simpleNameOf(type) : use(file, type)));
        const literals = names.map((name) => classLiteral(file, name)).join(", ");
        const list = file.language === "java" ? `{${literals}}` : `[${literals}]`;
        addAnnotation(file, user, `@${use(file, successor)}(types = ${list})`);
        file.explain(user.node, summary);
      }
    });
  }
}
