import {
  annotationOn,
  annotationsOn,
  argumentsOf,
  attributeOf,
  nameOf,
  supertypesOf,
  targetOf,
} from "../../../jvm/sources/java/syntax.ts";
import { security6Guide } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { append, removeItem, rewrite, use } from "../support/edits.ts";

const METHOD = "org.springframework.security.config.annotation.method.configuration";
const ENABLERS = [
  "EnableWebSecurity",
  "EnableWebFluxSecurity",
  "EnableMethodSecurity",
  "EnableGlobalMethodSecurity",
  "EnableReactiveMethodSecurity",
  "EnableGlobalAuthentication",
];
const CONFIGURATIONS = [
  "Configuration",
  "TestConfiguration",
  "AutoConfiguration",
  "SpringBootApplication",
  "SpringBootConfiguration",
];

export const securityConfiguration: Rule = {
  id: "security-configuration",
  crossing: { boot: "3.0" },
  source: security6Guide("config"),
  beforeMoves({ java }) {
    java.visit(/@Enable\w*(Security|GlobalAuthentication)\b/, (file) => {
      for (const owner of file.find("class_declaration")) {
        const [first] = annotationsOn(owner);
        const enabler = annotationOn(owner, ...ENABLERS);
        if (!first || !enabler || annotationOn(owner, ...CONFIGURATIONS)) continue;
        file.insertBefore(first, `@${use(file, "org.springframework.context.annotation.Configuration")}`);
        file.explain(enabler, `Add @Configuration, which @${nameOf(enabler)} no longer implies`);
      }
    });
  },
};

export const methodSecurity: Rule = {
  id: "security-method-security",
  // The old annotation still works on Boot 3, and needs a module that Boot 4 does not bring.
  crossing: { boot: "4.0" },
  source: security6Guide("authorization"),
  beforeMoves({ java }) {
    rewrite(java, "EnableGlobalMethodSecurity", (file) => {
      for (const annotation of file.annotations(`${METHOD}.EnableGlobalMethodSecurity`)) {
        const [owner, name] = [targetOf(annotation), annotation.childForFieldName("name")];
        if (!owner || !name) continue;
        if (supertypesOf(owner).includes("GlobalMethodSecurityConfiguration") || attributeOf(annotation, "order")) {
          file.report(
            annotation,
            "This method security is customised: move to @EnableMethodSecurity, with a MethodSecurityExpressionHandler bean",
          );
          continue;
        }
        file.replace(name, use(file, `${METHOD}.EnableMethodSecurity`));
        // The default of `prePostEnabled` went from false to true.
        const prePost = attributeOf(annotation, "prePostEnabled");
        const [list, values] = [annotation.childForFieldName("arguments"), argumentsOf(annotation)];
        const last = values.at(-1);
        if (!prePost && last) append(file, last, ", prePostEnabled = false");
        else if (!prePost) file.splice(name.endIndex, annotation.endIndex, "(prePostEnabled = false)");
        else if (prePost.text === "true" && list && values.length === 1) file.replace(list, "");
        else if (prePost.text === "true" && prePost.parent) removeItem(file, prePost.parent);
        file.explain(annotation, "Replace @EnableGlobalMethodSecurity with @EnableMethodSecurity");
      }
    });
  },
};
