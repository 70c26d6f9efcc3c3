/**
 * Without the types of expressions, a Kotlin or Groovy file can move to Jackson 3 only if it uses nothing but what is
 * the same there. Anything else is an obstacle.
 */

import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import { withSimpleAnnotations } from "../../../jvm/sources/annotation-names.ts";
import { annotationNamed, contains, simpleTypeOf } from "../../../jvm/sources/outline.ts";
import type { Span } from "../../../jvm/sources/source-file.ts";
import type { Piece } from "../../../jvm/sources/tokenized/pieces.ts";
import type { TokenFile } from "../../../jvm/sources/tokenized/token-file.ts";
import type { CodeContext } from "../../../jvm/upgrade/context.ts";
import { ANNOTATIONS, isJackson2, JACKSON_2_HELPERS, KOTLIN_PACKAGE, OBJECT_MAPPER, SPRING_CLASSES } from "./names.ts";
import { bridgeObstacle } from "./obstacles.ts";
import type { FileSurvey } from "./survey.ts";

const SAME_CLASSES =
  /\.(databind\.(ObjectMapper|PropertyNamingStrategies|annotation\.Json(Naming|Serialize|Deserialize))|core\.(type\.TypeReference|JsonProcessingException))$/;
const SAME_FUNCTIONS = /^(readValues?|convertValue|jacksonTypeRef|\*)$/;
const SAME_CALLS = /^(readValues?|convertValue|writeValue(AsString|AsBytes)?|writerWithDefaultPrettyPrinter)$/;
const FACTORIES = [
  "jacksonObjectMapper",
  "jacksonMapperBuilder",
  "jsonMapper",
  "kotlinModule",
  "JsonMapper",
  "ObjectMapper",
];

type Found = [place: Span | undefined, why: string | undefined];

function creationsIn(file: TokenFile): Piece[] {
  return FACTORIES.flatMap((name) => file.identifiers.get(name) ?? []).filter(
    ({ next, previous }) =>
      previous?.text !== "fun" &&
      !next?.startsLine &&
      (/^[({]/.test(next?.text ?? "") || next?.next?.text === "builder"),
  );
}

/** What the file does with its mappers, other than to read and write values. */
function mapperObstacles(file: TokenFile): Found[] {
  const typed = file.declarations.filter((each) => simpleTypeOf(each) === "ObjectMapper");
  const calls = typed
    .flatMap(({ name }) => file.identifiers.get(name) ?? [])
    .flatMap(({ next }) => {
      let dot = next;
      while (dot && /^[?!]$/.test(dot.text)) dot = dot.next;
      return (dot?.text === "." && dot.next) || [];
    });
  const [caught] = file.references(OBJECT_MAPPER).length > 0 ? (file.identifiers.get("IOException") ?? []) : [];
  return [
    ...creationsIn(file).map((each): Found => [each, "a mapper that is built for Jackson 3 has other defaults"]),
    ...typed
      .filter((each) => annotationNamed(each, "Bean"))
      .map(({ nameNode }): Found => [nameNode, "this mapper bean must become a JsonMapper"]),
    ...calls
      .filter(({ text }) => !SAME_CALLS.test(text))
      .map((each): Found => [each, `${each.text} may work differently in Jackson 3`]),
    [caught, "Jackson 3's exceptions are no longer an IOException"],
  ];
}

export function surveyNonJava(file: TokenFile, classes: readonly string[], context: CodeContext): FileSurvey {
  const differs = (name: string): string => `${simpleNameOf(name)} may work differently in Jackson 3`;
  const ofClass = (name: string): string | undefined => {
    if (JACKSON_2_HELPERS.test(name)) return `${simpleNameOf(name)} is made for Jackson 2`;
    if (!isJackson2(name)) return bridgeObstacle(file, name, context);
    return SAME_CLASSES.test(name) ? undefined : differs(name);
  };
  const found: Found[] = [
    ...classes.map(
      (name): Found => [
        file.references(name)[0] ?? file.imports.find((each) => each.name.startsWith(`${name}.`))?.node,
        ofClass(name),
      ],
    ),
    ...file.imports
      .filter(({ name }) => name.startsWith(KOTLIN_PACKAGE) && !/\.[A-Z]/.test(name))
      .filter(({ name }) => !SAME_FUNCTIONS.test(simpleNameOf(name)) && !FACTORIES.includes(simpleNameOf(name)))
      .map(({ name, node }): Found => [node, differs(name)]),
    ...mapperObstacles(file),
  ];
  const isProvided = file.declarations.some(
    (each) =>
      (each.owner?.kind === "constructor" || annotationNamed(each, "Autowired", "Inject")) &&
      /^(Object|Json)Mapper$|^JacksonTester$/.test(simpleTypeOf(each)),
  );
  const isShared = /@Bean\b|\b(Json|Object|Array)Node\b/.test(withSimpleAnnotations(file.bytes));
  const holders = file.declarations.filter(
    ({ kind, node, annotations }) =>
      (kind === "field" || (kind === "function" && annotations.length === 0 && file.language === "kotlin")) &&
      creationsIn(file).some((each) => contains(node, each)),
  );
  return {
    usesBoot:
      creationsIn(file).length === 0 ||
      isProvided ||
      isShared ||
      classes.some((name) => ANNOTATIONS.test(name) || SPRING_CLASSES.has(name) || JACKSON_2_HELPERS.test(name)),
    obstacles: found.flatMap(([place, why]) =>
      place && why ? { file: file.path, line: place.startPosition.row + 1, why } : [],
    ),
    isPrivate: () => holders.every(({ modifiers }) => modifiers.includes("private")),
  };
}
