import type { Module } from "../../../jvm/build/module.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import {
  annotationOn,
  membersOf,
  modifiersOf,
  nameOf,
  parametersOf,
  supertypesOf,
} from "../../../jvm/sources/java/syntax.ts";
import type { CodeContext } from "../../../jvm/upgrade/context.ts";
import { applicationsOf, isPartOf } from "../../../jvm/upgrade/queries.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { indentUnit, use } from "../support/edits.ts";

const CUSTOMIZER = "org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer";
const DETECTOR = "tools.jackson.databind.cfg.ConstructorDetector";
const SWITCH = "withAllowImplicitWithDefaultConstructor";
const NO_ARGUMENTS = /@NoArgsConstructor\b|(?<!\bnew\s+|[\w.@])[A-Z]\w*\s*\(\s*\)\s*\{/;

/**
 * Jackson 2 created such a class with its no-argument constructor and its setters. Jackson 3 calls the other
 * constructor.
 */
function hasBothConstructors(type: Node): boolean {
  const constructors = membersOf(type, "constructor_declaration");
  if (supertypesOf(type).some((name) => name.endsWith("Exception"))) return false;
  if (constructors.some((each) => annotationOn(each, "JsonCreator", "Autowired", "Inject"))) return false;
  const empty = annotationOn(type, "NoArgsConstructor") ?? constructors.find((each) => parametersOf(each).length === 0);
  const other =
    annotationOn(type, "AllArgsConstructor", "RequiredArgsConstructor") ??
    constructors.find(
      (each) => parametersOf(each).length > 0 && modifiersOf(each).some(({ type }) => type === "public"),
    );
  return empty !== undefined && other !== undefined;
}

function firstAffected({ java }: CodeContext, application: Module): string | undefined {
  for (const { path, module, scope } of java.mentioning(NO_ARGUMENTS)) {
    if (scope !== "main" || !isPartOf(application, module)) continue;
    let found: string | undefined;
    java.visitFile(path, (file) => {
      found = file.find("class_declaration").filter(hasBothConstructors).map(nameOf)[0];
    });
    if (found) return found;
  }
  return undefined;
}

/** On the application class, the bean also reaches the slice tests. */
function addCustomizer(file: JavaFile, example: string): void {
  const type = file.find("class_declaration").find((each) => annotationOn(each, "SpringBootApplication"));
  const last = type?.childForFieldName("body")?.lastChild?.previousSibling;
  if (!type || !last) return;
  const unit = indentUnit(file);
  const lines = [
    "// As in Jackson 2, a class that has a constructor without arguments is made with that one.",
    `@${use(file, "org.springframework.context.annotation.Bean")}`,
    `${use(file, CUSTOMIZER)} jackson2Constructors() {`,
    `${unit}return builder -> builder`,
    `${unit}${unit}.constructorDetector(${use(file, DETECTOR)}.DEFAULT.${SWITCH}(false));`,
    "}",
  ];
  const end = last.endIndex - (file.bytes[last.endIndex - 1] === "\r" ? 1 : 0);
  const text = lines.map((line) => file.newline + file.indentOf(type) + unit + line).join("");
  file.splice(end, end, file.newline + text + (file.bytes[end] === "}" ? file.newline : ""));
  file.explain(
    type,
    `Keep reading JSON through setters. Jackson 3 would call the other constructor of a class such as ${example}, and pass null for a missing property`,
  );
}

export const jacksonConstructors: Rule = {
  id: "jackson-constructors",
  crossing: { boot: "4.0" },
  source:
    "https://github.com/FasterXML/jackson-databind/blob/3.x/src/main/java/tools/jackson/databind/cfg/ConstructorDetector.java",
  afterMoves(context) {
    const { java, config, after } = context;
    if (config.entries("spring.jackson.constructor-detector").length > 0) return;
    const detecting = config.entries("spring.jackson.mapper.detect-parameter-names");
    for (const application of applicationsOf(context)) {
      const detects = detecting.some(
        ({ module, value }) => module.buildFile === application.buildFile && value === "true",
      );
      const example =
        detects && java.mentioning(SWITCH, application).length === 0 && firstAffected(context, application);
      if (!example) continue;
      const start = java.mentioning(/^\s*@SpringBootApplication\b/m, application).find(({ scope }) => scope === "main");
      if (start && after(application, "main").has(CUSTOMIZER))
        java.visitFile(start.path, (file) => addCustomizer(file, example));
      else {
        context.workspace.report({
          file: application.buildFile,
          message: `Jackson 3 makes a class such as ${example} with its other constructor, and passes null for a missing property. To keep the setters, give a JsonMapperBuilderCustomizer ConstructorDetector.DEFAULT.${SWITCH}(false)`,
        });
      }
    }
  },
};
