import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import { partsOf, rawType } from "../../../jvm/sources/java/syntax.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { append, use } from "../support/edits.ts";

const DATA = "org.springframework.data.repository";
const CRUD_OF = {
  [`${DATA}.PagingAndSortingRepository`]: `${DATA}.CrudRepository`,
  [`${DATA}.reactive.ReactiveSortingRepository`]: `${DATA}.reactive.ReactiveCrudRepository`,
};

export const sortingRepositories: Rule = {
  id: "sorting-repositories",
  crossing: { boot: "3.0" },
  source:
    "https://github.com/spring-projects/spring-data-commons/blob/3.0.0/src/main/java/org/springframework/data/repository/PagingAndSortingRepository.java",
  beforeMoves({ java }) {
    java.visit("SortingRepository", (file) => {
      for (const [sorting, crud] of Object.entries(CRUD_OF)) {
        for (const { parent: type } of file.references(sorting)) {
          const list = type?.parent;
          if (!type || list?.parent?.type !== "extends_interfaces") continue;
          if (partsOf(list).some((each) => /(Crud|Jpa|Mongo)Repository$/.test(rawType(each)))) continue;
          append(file, type, `, ${use(file, crud)}${type.text.slice(type.text.indexOf("<"))}`);
          file.explain(type, `Extend ${simpleNameOf(crud)} too, which ${simpleNameOf(sorting)} no longer does`);
        }
      }
    });
  },
};
