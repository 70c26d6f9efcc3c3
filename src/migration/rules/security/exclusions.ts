import { simpleNameOf } from "../../../jvm/jars/class-names.ts";
import type { JavaFile } from "../../../jvm/sources/java/java-file.ts";
import { enclosing } from "../../../jvm/sources/java/syntax.ts";
import { inBoot } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { append, use } from "../support/edits.ts";

const PACKAGE = "org.springframework.boot.security.autoconfigure";
const SECURITY = `${PACKAGE}.SecurityAutoConfiguration`;
const WEB = `${PACKAGE}.web.servlet.ServletWebSecurityAutoConfiguration`;
/** What excluding `SecurityAutoConfiguration` also turned off on Boot 3. */
const SPLIT_OFF = [WEB, `${PACKAGE}.UserDetailsServiceAutoConfiguration`];
const SUMMARY = "Also exclude the default filter chain and user, which no longer depend on SecurityAutoConfiguration";
const ADVICE = `Excluding SecurityAutoConfiguration no longer turns off Boot's defaults. To keep them off, also exclude ${SPLIT_OFF.join(" and ")}`;

function excludeInAnnotations(file: JavaFile, hasOwnSecurity: boolean): void {
  for (const { parent: literal } of file.references(SECURITY)) {
    const pair = literal && enclosing(literal, "element_value_pair");
    if (!literal || !pair?.text.startsWith("exclude") || pair.text.includes(simpleNameOf(WEB))) continue;
    if (hasOwnSecurity) {
      file.report(literal, ADVICE);
      continue;
    }
    const missing = SPLIT_OFF.filter((name) => !pair.text.includes(simpleNameOf(name)));
    const more = missing.map((name) => `, ${use(file, name)}.class`).join("");
    if (literal.parent?.id === pair.id) file.replace(literal, `{${literal.text}${more}}`);
    else append(file, literal, more);
    file.explain(literal, SUMMARY);
  }
}

export const securityExclusions: Rule = {
  id: "security-exclusions",
  crossing: { boot: "4.0" },
  source: inBoot("v4.0.8", `module/spring-boot-security/src/main/java/${WEB.replaceAll(".", "/")}.java`),
  afterMoves({ java, config }) {
    // Such a project may count on the default user, so the choice is left to a person.
    const hasOwnSecurity = java.mentioning(/^\s*@EnableWebSecurity\b/m).length > 0;
    java.visit(SECURITY, (file) => excludeInAnnotations(file, hasOwnSecurity));
    for (const entry of config.entries("spring.autoconfigure.exclude")) {
      const { path, document, key, value } = entry;
      const all = config
        .entries("spring.autoconfigure.exclude")
        .filter((each) => each.path === path && each.document === document);
      if (!value.includes(SECURITY) || all.some((each) => each.value.includes(WEB))) continue;
      const isPlain = /^[\w., ]+$/.test(value) && !key.endsWith("]");
      if (hasOwnSecurity || !isPlain) config.report(entry, ADVICE);
      else
        config.setValue(entry, [value, ...SPLIT_OFF.filter((name) => !value.includes(name))].join(","), {
          summary: SUMMARY,
        });
    }
  },
};
