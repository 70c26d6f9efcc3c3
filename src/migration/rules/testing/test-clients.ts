import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import type { Node } from "../../../jvm/sources/java/parser.ts";
import { annotationOn, enclosing, outermostClassOf } from "../../../jvm/sources/java/syntax.ts";
import { bootDocs } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { annotate, use } from "../support/edits.ts";
import { testSetups } from "./test-classes.ts";

const BOOT = "org.springframework.boot";

interface Client {
  className: string;
  annotation: string;
  /** The test slices that configure it themselves. */
  slices: readonly string[];
  /** The jars that it needs, each with the dependency that brings it. */
  needs: Record<string, string>;
}

const MOCK_MVC = {
  annotation: `${BOOT}.webmvc.test.autoconfigure.AutoConfigureMockMvc`,
  slices: ["WebMvcTest"],
  needs: { "spring-boot-webmvc-test": "spring-boot-starter-webmvc-test" },
};
const CLIENTS: readonly Client[] = [
  { className: "org.springframework.test.web.servlet.MockMvc", ...MOCK_MVC },
  {
    className: `${BOOT}.resttestclient.TestRestTemplate`,
    annotation: `${BOOT}.resttestclient.autoconfigure.AutoConfigureTestRestTemplate`,
    slices: [],
    needs: { "spring-boot-restclient": "spring-boot-starter-restclient" },
  },
  {
    className: "org.springframework.test.web.reactive.server.WebTestClient",
    annotation: `${BOOT}.webtestclient.autoconfigure.AutoConfigureWebTestClient`,
    slices: ["WebFluxTest"],
    needs: { "spring-boot-webtestclient": "spring-boot-webtestclient" },
  },
];

function isInjected(type: Node): boolean {
  const variable = enclosing(type, "field_declaration", "formal_parameter", "block");
  const method = variable?.type === "formal_parameter" ? variable.parent?.parent : undefined;
  if (method?.type === "constructor_declaration") return true;
  return [variable, method].some((each) => each && annotationOn(each, "Autowired", "Inject", "Resource"));
}

function injectingClasses(file: JavaFile, className: string): Node[] {
  const owners = file
    .references(className)
    .filter(isInjected)
    .flatMap((node) => outermostClassOf(node) ?? []);
  return [...new Map(owners.map((owner) => [owner.id, owner])).values()];
}

export const testClients: Rule = {
  id: "test-clients",
  crossing: { boot: "4.0" },
  source: bootDocs("reference/pages/testing/spring-boot-applications"),
  afterMoves({ java, build, after, workspace }) {
    const setupOf = testSetups(workspace);
    for (const { className, annotation, slices, needs } of CLIENTS) {
      const client = simpleNameOf(className);
      const provided = new RegExp(`@(${[simpleNameOf(annotation), ...slices].join("|")})\\b`);
      const hasOwnBean = java.mentioning(new RegExp(`@Bean\\b[^;{]*\\b${client}\\s+\\w+\\s*\\(`)).length > 0;
      java.visit(className.replace(/\.\w+$/, "."), (file) => {
        const owners = injectingClasses(file, className);
        const setup = owners.length > 0 && !hasOwnBean ? setupOf(file) : "";
        const isTest = /@SpringBootTest\b/.test(setup) || /\babstract\s+class\b/.test(setup);
        // Boot 3 also provided MockMvc only with its annotation. So add that only to a test that is known to lack it.
        const lacking = !provided.test(setup) && (client === "MockMvc" ? /@SpringBootTest\b/.test(setup) : isTest);
        for (const owner of lacking ? owners : []) {
          annotate(file, owner, `@${use(file, annotation)}`);
          file.explain(owner, `Ask for the ${client}, which @SpringBootTest does not provide`);
        }
        const needed = lacking || (client === "TestRestTemplate" && file.references(className).length > 0);
        for (const [jar, artifact] of needed ? Object.entries(needs) : []) {
          if (after(file.module).artifact(`${BOOT}:${jar}`)) continue;
          const name = `${BOOT}:${artifact}`;
          build.addDependency(
            file.module,
            { name, scope: file.scope },
            { summary: `Add ${name}, which ${client} needs` },
          );
        }
      });
    }
  },
};
