import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { membersOf, outermostClassOf } from "../../../jvm/sources/java/syntax.ts";
import { inBoot } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { annotate, use } from "../support/edits.ts";
import { SLICES, testSetups } from "./test-classes.ts";

const SPRING_TEST = new RegExp(
  String.raw`@(SpringBootTest|${SLICES}|SpringJUnit\w*Config)\b|\bSpring(Extension|Runner|JUnit4ClassRunner)\.class`,
);
const INITIALISED = /\b(MockitoExtension|MockitoSettings|MockitoJUnit\w*|openMocks|initMocks)\b/;

/** Lenient, as Boot's listener was: strict stubs would fail tests that passed. */
function initialise(file: JavaFile, owner: Node, setup: string): void {
  const [first] = membersOf(owner);
  if (!/@RunWith\b/.test(setup)) {
    const strictness = `${use(file, "org.mockito.quality.Strictness")}.LENIENT`;
    annotate(file, owner, `@${use(file, "org.mockito.junit.jupiter.MockitoSettings")}(strictness = ${strictness})`);
  } else if (first) {
    const start = owner.childForFieldName("body")?.namedChildren[0] ?? first;
    const next = file.newline + file.indentOf(start);
    const field = `public final ${use(file, "org.mockito.junit.MockitoRule")} mockitoRule = ${use(file, "org.mockito.junit.MockitoJUnit")}.rule().silent();`;
    file.splice(
      start.startIndex,
      start.startIndex,
      `@${use(file, "org.junit.Rule")}${next}${field}${file.newline}${next}`,
    );
  }
}

export const mockitoFields: Rule = {
  id: "mockito-fields",
  crossing: { boot: "4.0" },
  source: inBoot(
    "v3.5.0",
    "spring-boot-project/spring-boot-test/src/main/java/org/springframework/boot/test/mock/mockito/MockitoTestExecutionListener.java",
  ),
  beforeMoves({ java, workspace }) {
    const setupOf = testSetups(workspace);
    java.visit(/@(Mock|Spy|Captor|InjectMocks)\b/, (file) => {
      const [annotation] = ["Mock", "Spy", "Captor", "InjectMocks"].flatMap((name) =>
        file.annotations(`org.mockito.${name}`),
      );
      const owner = annotation && outermostClassOf(annotation);
      const setup = owner ? setupOf(file) : "";
      if (!owner || !SPRING_TEST.test(setup) || INITIALISED.test(setup)) return;
      initialise(file, owner, setup);
      file.explain(owner, "Let Mockito initialise its own annotated fields, which Boot no longer does");
    });
  },
};
