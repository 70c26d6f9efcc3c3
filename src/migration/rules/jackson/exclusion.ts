import { hasCode } from "../../../jvm/build/module.ts";
import { inBoot } from "../../../jvm/upgrade/links.ts";
import { had } from "../../../jvm/upgrade/queries.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { JACKSON_2 } from "./names.ts";

const [OLD, NEW] = ["spring-boot-starter-json", "spring-boot-starter-jackson"];

/** If Jackson also came in through another dependency, Boot used it despite the exclusion, and should still do so. */
export const jacksonExclusion: Rule = {
  id: "jackson-exclusion",
  crossing: { boot: "4.0" },
  source: inBoot("v4.0.0", "starter/spring-boot-starter-webmvc/build.gradle"),
  build({ modules, build }) {
    for (const module of modules.filter((each) => hasCode(each) && !had(each, `${JACKSON_2}.core:jackson-databind`))) {
      build.apply(build.files.renameExclusion(module, OLD, NEW), {
        kind: "dependency",
        summary: `Exclude ${NEW} in place of ${OLD}, so that Jackson stays out`,
      });
    }
  },
};
