import { annotationOn, annotationsOn, argumentsOf, ownerOf, typeNameOf } from "../../../jvm/sources/java/syntax.ts";
import { inFramework } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { rewrite, use } from "../support/edits.ts";

/** A configuration class can be created before the factory that now supplies the shared `EntityManager`. */
export const entityManager: Rule = {
  id: "entity-manager",
  crossing: { boot: "4.0" },
  source: inFramework(
    "v7.0.0",
    "spring-orm/src/main/java/org/springframework/orm/jpa/AbstractEntityManagerFactoryBean.java",
  ),
  afterMoves({ java }) {
    rewrite(java, /\bEntityManager\s/, (file) => {
      for (const field of file.find("field_declaration").filter((each) => typeNameOf(each) === "EntityManager")) {
        const [autowired, owner] = [annotationOn(field, "Autowired", "Inject"), ownerOf(field)];
        if (!autowired || !owner || !file.sees("jakarta.persistence.EntityManager")) continue;
        if (!annotationOn(owner, "Configuration", "TestConfiguration", "SpringBootApplication")) continue;
        if (annotationsOn(field).length > 1 || argumentsOf(autowired).length > 0) {
          file.report(
            field,
            "No EntityManager bean may exist yet when this class is created: use @PersistenceContext, with its unitName",
          );
          continue;
        }
        file.replace(autowired, `@${use(file, "jakarta.persistence.PersistenceContext")}`);
        file.explain(field, "Inject the EntityManager with @PersistenceContext, since no such bean may exist yet");
      }
    });
  },
};
