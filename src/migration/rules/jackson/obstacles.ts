import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { argumentsOf, enclosing, nameOf, receiverOf } from "../../../jvm/sources/java/syntax.ts";
import type { SourceFile } from "../../../jvm/sources/source-file.ts";
import type { CodeContext } from "../../../jvm/upgrade/context.ts";
import { classOf } from "../support/types.ts";
import { constructionsIn, isRedundant, MUTATOR, mapperBeansIn } from "./mappers.ts";
import {
  BUILT_IN_MODULES,
  featureHomeOf,
  isJackson2,
  JACKSON_2,
  JACKSON_2_HELPERS,
  OBJECT_MAPPER,
  RENAMED_METHODS,
  SPRING_CLASSES,
  successorOf,
} from "./names.ts";

/** Code that cannot be moved to Jackson 3 automatically. */
export interface Obstacle {
  file: string;
  line: number;
  why: string;
}

/** A library's class to which the file may hand its mapper. */
export function bridgeObstacle(file: SourceFile, name: string, { after }: CodeContext): string | undefined {
  const bridges = after(file.module)
    .members(name)
    .filter(({ parameters }) => parameters?.includes(OBJECT_MAPPER));
  const handsOver =
    file.references(OBJECT_MAPPER).length > 0 &&
    bridges.some((each) => each.name === "<init>" || file.identifiers.has(each.name));
  return handsOver ? `${simpleNameOf(name)} takes a Jackson 2 mapper` : undefined;
}

function classObstacle(file: JavaFile, name: string, context: CodeContext): string | undefined {
  const { after, bootModules } = context;
  const simpleName = simpleNameOf(name);
  if (JACKSON_2_HELPERS.test(name)) return `${simpleName} is made for Jackson 2`;
  if (SPRING_CLASSES.has(name)) return undefined;
  if (!isJackson2(name)) return bridgeObstacle(file, name, context);
  if (BUILT_IN_MODULES.test(simpleName)) {
    const dropped = constructionsIn(file).flatMap(({ calls }) => calls.filter(isRedundant).flatMap(argumentsOf));
    const isDropped = file.references(name).every((node) => dropped.some(({ id }) => id === node.parent?.id));
    return isDropped ? undefined : `${simpleName} is built into Jackson 3`;
  }
  const format = /^com\.fasterxml\.jackson\.dataformat\.(\w+)\./.exec(name)?.[1];
  const isDeclared = file.module.dependencies.some(
    (each) => each.name === `${JACKSON_2}.dataformat:jackson-dataformat-${format}`,
  );
  const exists = isDeclared || after(file.module).has(successorOf(name)) || bootModules.has(successorOf(name));
  return exists ? undefined : `${simpleName} is not in the jars of Jackson 3 that the project gets`;
}

/** `parser.getCodec().readTree(parser)`, which has a successor although `getCodec` has none. */
export function readsOwnTree(call: Node): boolean {
  const outer = call.parent;
  return (
    nameOf(call) === "getCodec" &&
    outer?.type === "method_invocation" &&
    nameOf(outer) === "readTree" &&
    argumentsOf(outer)[0]?.text === receiverOf(call)?.text
  );
}

function memberObstacles(file: JavaFile, { before, after }: CodeContext): [Node, string][] {
  const [old, now] = [before(file.module), after(file.module)];
  const constructions = constructionsIn(file);
  const built = new Set(constructions.flatMap(({ creation, calls }) => [creation, ...calls]).map(({ id }) => id));
  const uses = file
    .find("method_invocation", "field_access", "object_creation_expression")
    .filter(({ id }) => !built.has(id));
  const members = uses.flatMap((node): [Node, string][] => {
    const isNew = node.type === "object_creation_expression";
    const owner = classOf(file, isNew ? node : receiverOf(node), old);
    if (!owner || !isJackson2(owner)) return [];
    const simpleName = simpleNameOf(owner);
    if (isNew) {
      const changed =
        /^(ObjectMapper|JsonMappingException)$/.test(simpleName) ||
        (simpleName.endsWith("Mapper") && argumentsOf(node).length > 0);
      return changed ? [[node, `Jackson 3 constructs ${simpleName} differently`]] : [];
    }
    const name = node.childForFieldName("field")?.text ?? nameOf(node);
    if (simpleName.endsWith("Mapper") && MUTATOR.test(name))
      return [[node, `${name} changes a mapper, and Jackson 3's are immutable`]];
    if (RENAMED_METHODS[simpleName]?.[name] || readsOwnTree(node) || name === "FIELD_NAME") return [];
    if (simpleName.endsWith("Feature") && featureHomeOf(name)) return [];
    const nested = (outer: string): string => `${outer}$${name}`;
    if (old.has(nested(owner)) && now.has(successorOf(owner)) && !now.has(nested(successorOf(owner)))) {
      return [[node, `Jackson 3 has no ${simpleName}.${name}`]];
    }
    const successors = now.members(successorOf(owner));
    const isGone =
      successors.length > 0 &&
      old.members(owner).some((each) => each.name === name) &&
      !successors.some((each) => each.name === name);
    return isGone ? [[node, `Jackson 3 has no ${simpleName}.${name}`]] : [];
  });
  const beans = mapperBeansIn(file).filter(
    ({ id }) => !constructions.some(({ creation }) => enclosing(creation, "method_declaration")?.id === id),
  );
  const subclasses = file.references(OBJECT_MAPPER).filter(({ parent }) => parent?.type === "superclass");
  return [
    ...members,
    ...beans
      .filter((bean) => !bean.text.includes("JsonMapper.builder"))
      .map((bean): [Node, string] => [bean, "this mapper bean must become a JsonMapper"]),
    ...subclasses.map((node): [Node, string] => [
      node,
      "Jackson 3's mappers are configured by a builder, not by a subclass",
    ]),
  ];
}

export function obstaclesIn(file: JavaFile, classes: readonly string[], context: CodeContext): Obstacle[] {
  const ofClasses = classes.flatMap((name): [Node, string][] => {
    const [why, node] = [classObstacle(file, name, context), file.references(name)[0]];
    return why && node ? [[node, why]] : [];
  });
  return [...ofClasses, ...memberObstacles(file, context)].map(([node, why]) => ({
    file: file.path,
    line: node.startPosition.row + 1,
    why,
  }));
}
