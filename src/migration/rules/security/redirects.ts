import { argumentsOf, nameOf, receiverOf, stringOf } from "../../../jvm/sources/java/syntax.ts";
import { security7Guide } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";
import { renameCall, rewrite } from "../support/edits.ts";

const MATCHERS = "org.springframework.test.web.servlet.result.MockMvcResultMatchers";

export const relativeRedirects: Rule = {
  id: "security-relative-redirects",
  crossing: { boot: "4.0" },
  source: security7Guide("web"),
  beforeMoves({ java }) {
    const pages = new Set<string>();
    java.visit(/\b(formLogin|oauth2Login)\b/, (file) => {
      if (!file.identifiers.has("HttpSecurity")) return;
      const calls = file.find("method_invocation");
      const login = calls.find(
        (call) =>
          /^(formLogin|oauth2Login)$/.test(nameOf(call)) && !/\bdisable\b/.test(argumentsOf(call)[0]?.text ?? ""),
      );
      if (!login) return;
      const own = calls
        .filter((call) => nameOf(call) === "loginPage")
        .flatMap((call) => stringOf(argumentsOf(call)[0]) ?? []);
      const paths = own.length > 0 ? own : ["/login"];
      for (const path of paths) pages.add(path);
      file.report(
        login.childForFieldName("name") ?? login,
        `The redirect to ${paths.join(", ")} now has a relative Location. If a client needs the absolute one, call setFavorRelativeUris(false) on a LoginUrlAuthenticationEntryPoint`,
      );
    });
    // Boot's own filter chain has a login form too.
    if (java.mentioning("HttpSecurity").length === 0 && java.mentioning("org.springframework.security").length > 0)
      pages.add("/login");
    rewrite(java, "redirectedUrl", (file) => {
      for (const call of file
        .find("method_invocation")
        .filter((each) => /^redirectedUrl(Pattern)?$/.test(nameOf(each)))) {
        const [argument] = argumentsOf(call);
        const expected = stringOf(argument) ?? "";
        const path = /^(?:\*\*|https?:\/\/(?:localhost|\*+))(\/.*)$/.exec(expected)?.[1];
        if (!argument || !path || !(pages.has(path) || /^\/oauth2\/authorization\/[\w-]+$/.test(path))) continue;
        file.replace(argument, `"${path}"`);
        if (nameOf(call) === "redirectedUrlPattern") {
          renameCall(file, call, "redirectedUrl");
          if (!receiverOf(call)) file.addImport(`${MATCHERS}.redirectedUrl`, { static: true });
        }
        const change = `Changed a test's expectation from "${expected}" to "${path}": the redirect to the login page is now relative`;
        file.explain(call, change);
        file.report(argument, change);
      }
    });
  },
};
