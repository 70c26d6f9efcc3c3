import type { Source } from "../../../jvm/edit/workspace.ts";
import { simpleNameOf, topLevelClassOf } from "../../../jvm/jars/class-names.ts";
import { withSimpleAnnotations } from "../../../jvm/sources/annotation-names.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { annotationOn, enclosing, nameOf, typeNameOf } from "../../../jvm/sources/java/syntax.ts";
import type { SourceFile } from "../../../jvm/sources/source-file.ts";
import type { CodeContext } from "../../../jvm/upgrade/context.ts";
import { ANNOTATIONS, isJackson2, JACKSON_2_HELPERS, KOTLIN_PACKAGE, OBJECT_MAPPER, SPRING_CLASSES } from "./names.ts";
import { surveyNonJava } from "./non-java.ts";
import { type Obstacle, obstaclesIn } from "./obstacles.ts";
import { keepsJacksonToItself, type PrivateMapper } from "./private-mappers.ts";

interface Survey {
  /** The files that use Jackson 2, beyond its annotations. */
  sources: Source[];
  /** Whether any of them uses, configures or is read by the mapper that Boot provides. */
  usesBootMapper: boolean;
  /** Whether any of them has annotations that only one version of Jackson reads. */
  annotates: boolean;
  obstacles: Obstacle[];
  /** Tests that cannot be moved, and need not be. They are not among the `sources`. */
  privateMappers: PrivateMapper[];
}

export interface FileSurvey {
  usesBoot: boolean;
  obstacles: Obstacle[];
  /** Whether no other file can get one of this file's Jackson objects. */
  isPrivate(): boolean;
}

const MENTION =
  /com\.fasterxml\.jackson\.(?!annotation)|org\.springframework\.boot\.jackson\.Json|Jackson2ObjectMapperBuilder|MappingJacksonValue|lombok\.extern\.jackson/;

/** The classes that the file names, whether by import, by star import or in full. */
export function classesIn(file: SourceFile, { before }: CodeContext): string[] {
  const stars = file.imports.filter((each) => !each.static && each.name.endsWith("*"));
  const starred = stars
    .flatMap(({ name }) => [...file.identifiers.keys()].map((word) => name.replace("*", word)))
    .filter((name) => before(file.module).has(name) && file.sees(name));
  const qualified = (file.bytes.match(/com\.fasterxml\.jackson\.(?:[a-z]\w*\.)+[A-Z]\w*/g) ?? []).filter(
    (name) => file.references(name).length > 0,
  );
  return [...new Set([...file.imports.flatMap(({ name }) => topLevelClassOf(name) ?? []), ...starred, ...qualified])];
}

function isProvided(type: Node): boolean {
  if (type.parent?.type === "class_literal") return nameOf(type.parent.parent?.parent ?? type) === "getBean";
  const owner = enclosing(type, "field_declaration", "formal_parameter");
  if (owner?.type === "formal_parameter") {
    const method = owner.parent?.parent;
    return (
      method?.type !== "method_declaration" ||
      [method, owner].some((each) => annotationOn(each, "Bean", "Autowired", "Inject"))
    );
  }
  if (!owner || owner.childForFieldName("declarator")?.childForFieldName("value")) return false;
  return !new RegExp(`\\b${nameOf(owner)}\\s*=\\s*(new\\b|JsonMapper\\.)`).test(owner.parent?.text ?? "");
}

function usesBootMapper(file: JavaFile, classes: readonly string[]): boolean {
  const isOwn = (node: Node): boolean =>
    isJackson2(classes.find((name) => simpleNameOf(name) === typeNameOf(node)) ?? "");
  // Spring reads and writes the trees of requests, responses and the classes that they are bound to.
  const exchangesTrees = file
    .find("field_declaration", "formal_parameter", "method_declaration", "class_literal")
    .some((node) => {
      const type = node.type === "class_literal" ? node : node.childForFieldName("type");
      const isExposed =
        node.type === "class_literal" ||
        node.type === "field_declaration" ||
        node.parent?.parent?.type === "record_declaration" ||
        /@\w*(Mapping|RequestBody|Exchange)\b/.test(node.children[0]?.text ?? "");
      return isExposed && /\b(Json|Object|Array)Node\b/.test(type?.text ?? "");
    });
  return (
    exchangesTrees ||
    file.identifiers.has("JacksonTester") ||
    classes.some((name) => ANNOTATIONS.test(name) || SPRING_CLASSES.has(name) || JACKSON_2_HELPERS.test(name)) ||
    file.references(OBJECT_MAPPER).some(isProvided) ||
    file.find("method_declaration").some((method) => annotationOn(method, "Bean") && isOwn(method)) ||
    // Such code inspects the causes of Spring's own exceptions.
    (classes.some((name) => isJackson2(name) && name.endsWith("Exception")) &&
      /@ExceptionHandler|ResponseEntityExceptionHandler/.test(withSimpleAnnotations(file.bytes)))
  );
}

export function survey(context: CodeContext): Survey {
  const result: Survey = { sources: [], usesBootMapper: false, annotates: false, obstacles: [], privateMappers: [] };
  const add = (file: SourceFile, look: (classes: readonly string[]) => FileSurvey): void => {
    const classes = classesIn(file, context);
    const names = [
      ...classes,
      ...file.imports.map(({ name }) => name).filter((name) => name.startsWith(KOTLIN_PACKAGE)),
    ];
    if (!names.some((name) => isJackson2(name) || SPRING_CLASSES.has(name) || JACKSON_2_HELPERS.test(name))) return;
    const { path, module, scope } = file;
    result.sources.push({ path, module, scope });
    result.annotates ||= classes.some((name) => ANNOTATIONS.test(name));
    const { usesBoot, obstacles, isPrivate } = look(classes);
    result.usesBootMapper ||= usesBoot;
    result.obstacles.push(...obstacles);
    if (scope === "test" && obstacles.length > 0 && !usesBoot && isPrivate())
      result.privateMappers.push({ path, module, scope, classes });
  };
  context.java.visit(MENTION, (file) =>
    add(file, (classes) => ({
      usesBoot: usesBootMapper(file, classes),
      obstacles: obstaclesIn(file, classes, context),
      isPrivate: () => keepsJacksonToItself(file, classes, context),
    })),
  );
  context.nonJava.visit(MENTION, (file) => add(file, (classes) => surveyNonJava(file, classes, context)));
  // A Jackson 2 mapper would ignore the annotations that move, so then no mapper is private.
  if (result.annotates) return { ...result, privateMappers: [] };
  const isShared = (file: string): boolean => !result.privateMappers.some(({ path }) => path === file);
  return {
    ...result,
    sources: result.sources.filter(({ path }) => isShared(path)),
    obstacles: result.obstacles.filter(({ file }) => isShared(file)),
  };
}
