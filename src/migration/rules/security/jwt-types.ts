/** The check of a token's `typ` header moved from Nimbus to Spring's default validators. Tests seldom decode a real token. */

import { security7Guide } from "../../../jvm/upgrade/links.ts";
import type { Rule } from "../../../jvm/upgrade/rule.ts";

const DECODER = /\bNimbus(Reactive)?JwtDecoder\b|\bJwkSetUri(Reactive)?JwtDecoderBuilderCustomizer\b/;
const PREPARED = /\bJwtTypeValidator\b|\bcreateAtJwtValidator\(|\bvalidateType\(\s*true\b/;
const DEFAULTS = /\bcreateDefault(WithIssuer|WithValidators)?\(/;
/** A processor that the code creates keeps Nimbus's check. */
const OWN_PROCESSOR = /\bDefaultJWTProcessor\b/;
const OWN_LIST = /\bDelegatingOAuth2TokenValidator\s*[<(]/;

export const jwtTypes: Rule = {
  id: "security-jwt-types",
  crossing: { boot: "4.0" },
  source: security7Guide("oauth2"),
  beforeMoves({ sources }) {
    const hasDefaultsElsewhere = (): boolean =>
      sources.mentioning(
        (bytes, { scope }) => scope === "main" && bytes.includes("JwtValidators") && DEFAULTS.test(bytes),
      ).length > 0;
    sources.visit(
      (bytes, { scope }) => scope === "main" && DECODER.test(bytes) && !PREPARED.test(bytes),
      (file) => {
        const [verifier] = file.callsNamed(/^setJWSTypeVerifier$/);
        const [validator] = file.callsNamed(/^setJwtValidator$/);
        const hasDefaults =
          !validator || DEFAULTS.test(file.bytes) || (!OWN_LIST.test(file.bytes) && hasDefaultsElsewhere());
        if (verifier && hasDefaults)
          file.report(
            verifier.nameNode,
            "Spring's default validators now refuse a token whose typ header is not JWT, such as at+jwt, even if this verifier allows it. Pass a JwtTypeValidator with the same types to JwtValidators.createDefaultWithValidators",
          );
        else if (!verifier && validator && !hasDefaults && !OWN_PROCESSOR.test(file.bytes))
          file.report(
            validator.nameNode,
            "This decoder now accepts a token with any typ header, such as a logout token, since that check moved to the default validators that it replaces. Add JwtTypeValidator.jwt() to its validators",
          );
      },
    );
  },
};
