/** These rules need Java's syntax tree. In Kotlin and Groovy, they report the line that a person has to change. */

import type { BuildContext } from "../../jvm/upgrade/context.ts";
import type { Rule } from "../../jvm/upgrade/rule.ts";
import { reportSign, type Sign } from "./support/signs.ts";

const HTTP_SECURITY = /\b(Server)?HttpSecurity\b/;

/** By the id of the rule. */
export const JAVA_ONLY: Readonly<Record<string, readonly Sign[]>> = {
  springfox: [
    {
      at: /@(\w+\.)*Api(Operation|Param|Model|ModelProperty|Responses?|ImplicitParams?|Ignore)?\b|@(\w+\.)*EnableSwagger2|\bDocket\b/,
      when: /io\.swagger\.annotations|springfox\./,
      needs:
        "Springfox does not run on Boot 3: use the annotations of io.swagger.v3.oas, and a GroupedOpenApi bean for each Docket",
    },
  ],
  "kafka-dead-letters": [
    {
      at: /\bDeadLetterPublishingRecoverer\(\w+(\(\))?\)(?!\s*\{[^}]*->)/,
      needs:
        "Failed records now go to a topic that ends in -dlt. To keep the one that ends in .DLT, pass a destination resolver",
      grade: "behaviour",
    },
  ],
  "property-mapper": [
    {
      at: /\bPropertyMapper\b/,
      when: /org\.springframework\.boot\.context\.properties/,
      needs:
        "PropertyMapper now skips null: remove whenNonNull(), and call always() after from() where null must be passed on",
      grade: "behaviour",
    },
  ],
  "exception-handlers": [
    {
      at: /\bHttpStatus(?=(\s+\w+)?,\s*(\w+\s*:\s*)?WebRequest\b)/,
      when: /\bResponseEntityExceptionHandler\b/,
      needs:
        "ResponseEntityExceptionHandler now passes an HttpStatusCode: change the parameter, so that the method still overrides",
    },
  ],
  "security-configurer-adapter": [
    {
      at: /\bWebSecurityConfigurerAdapter\b/,
      needs: "WebSecurityConfigurerAdapter is gone: publish a SecurityFilterChain bean",
    },
  ],
  "security-request-matchers": [
    {
      at: /\b((ant|mvc|regex)Matchers?|ignoringAntMatchers)\b/,
      when: /org\.springframework\.security/,
      needs:
        "The ant, mvc and regex matchers are gone: use requestMatchers for a rule, and securityMatcher for a chain",
    },
  ],
  "security-authorize-requests": [
    {
      at: /\bauthorizeRequests\b/,
      needs: "authorizeRequests is gone: use authorizeHttpRequests, which refuses a request that no rule matches",
    },
  ],
  "security-lambda-dsl": [
    {
      at: /\b(and|csrf|cors|headers|httpBasic|formLogin|logout|sessionManagement|exceptionHandling|authorize(HttpRequests|Exchange)|oauth2(Login|ResourceServer))\(\)/,
      when: HTTP_SECURITY,
      needs:
        "Security 7 has only the lambda DSL: move each part of this chain into the lambda of the call that it configures",
    },
  ],
  "security-path-patterns": [
    {
      at: /\b(AntPath|Mvc)RequestMatcher\b/,
      needs: "The Ant and MVC request matchers are gone: build this one with PathPatternRequestMatcher",
    },
  ],
  "security-dao-provider": [
    {
      at: /\bDaoAuthenticationProvider\(\)/,
      needs: "DaoAuthenticationProvider now takes its UserDetailsService in the constructor, and has no setter for it",
    },
  ],
  "security-token-constructor": [
    {
      at: /\b(AbstractAuthenticationToken|super)\(null\)/,
      when: /\bAbstractAuthenticationToken\b/,
      needs: "A second constructor makes null ambiguous: pass AuthorityUtils.NO_AUTHORITIES",
    },
  ],
  "security-relative-redirects": [
    {
      at: /\b(formLogin|oauth2Login)\b(?![\s(){.]*(it\.)?disable)/,
      when: /\bHttpSecurity\b/,
      needs:
        "The redirect to the login page now has a relative Location. If a client needs the absolute one, call setFavorRelativeUris(false) on a LoginUrlAuthenticationEntryPoint",
      grade: "behaviour",
    },
  ],
  "security-6-defaults": [
    {
      at: /\bsetAuthentication\(|(?<=\.)authentication\s*=(?!=)/,
      when: /\bSecurityContext/,
      unless: /\b(saveContext|STATELESS)\b/,
      scope: "main",
      needs:
        "This authentication is no longer saved to the session by itself: save it with a SecurityContextRepository if it must outlast the request",
      grade: "behaviour",
    },
    {
      at: /\bwithHttpOnlyFalse\b/,
      scope: "main",
      needs:
        "CSRF tokens are now deferred and masked, so a script that copies the cookie into a header is refused: set a CsrfTokenRequestHandler",
      grade: "behaviour",
    },
  ],
  "security-dispatches": [
    {
      at: /\bauthorize(Http)?Requests\b/,
      unless: /\b(dispatcherTypeMatchers|DispatcherTypeRequestMatcher|shouldFilterAllDispatcherTypes)\b/,
      scope: "main",
      needs:
        "These rules now apply to forwards and to the error page too, so a 400, 404 or 500 can turn into a 401 or 403. To keep those, first permit the dispatcher types FORWARD, ERROR and ASYNC",
      grade: "behaviour",
    },
  ],
  "security-factor-authorities": [
    {
      at: /(?<=\.)(authorities|getAuthorities\(\))(?![\w?!]*\.(any|contains)\b)(?!\w)/,
      when: /\b(Authentication|SecurityContextHolder)\b/,
      unless: /\bFactorGrantedAuthority\b/,
      scope: "main",
      needs:
        "An Authentication now also has authorities such as FACTOR_PASSWORD. If this lists a user's roles, leave out each FactorGrantedAuthority",
      grade: "behaviour",
    },
  ],
  "null-specifications": [
    {
      at: /\bSpecification<[^>\n]*>\?|\bwhere(<[^>\n]*>)?\(null\)/,
      when: /\.jpa\.domain\./,
      needs: "Spring Data no longer takes null for a Specification: pass Specification.unrestricted()",
      grade: "behaviour",
    },
  ],
  "hibernate-7": [
    {
      at: /(?<=[sS]ession(\(\))?\.)(save|update|saveOrUpdate)\(/,
      when: /\borg\.hibernate\./,
      needs:
        "Session's save, update and saveOrUpdate are gone: use persist for a new entity, and the result of merge for a detached one",
    },
  ],
  "batch-builders": [
    {
      at: /\b(Job|Step)BuilderFactory\b/,
      needs:
        "The builder factories are gone: use JobBuilder(name, jobRepository) and StepBuilder(name, jobRepository), and give each chunk or tasklet its transaction manager",
    },
  ],
  "batch-chunks": [
    {
      at: /\bwrite\((\w+\s*:\s*)?(Mutable)?List</,
      when: /\bItem(Stream)?Writer\b/,
      needs: "ItemWriter now passes its items as a Chunk: change the parameter",
    },
  ],
  "batch-listeners": [
    {
      at: /\b(Job|Step)ExecutionListenerSupport\b/,
      needs: "This class is deprecated, and later removed: implement its interface",
      grade: "information",
    },
  ],
  "testcontainers-rules": [
    {
      at: /@(\w+:)?(\w+\.)*(Class)?Rule\b/,
      when: /\borg\.testcontainers\./,
      needs:
        "Testcontainers 2 has no JUnit 4 rules: start and stop a container yourself, or move to Jupiter's @Container",
      grade: "behaviour",
    },
  ],
};

/** The function with which a rule reports what it does not edit in Kotlin and Groovy. */
export function javaOnlyReport({ id }: Rule): (context: BuildContext) => void {
  return (context) => {
    for (const sign of JAVA_ONLY[id] ?? []) reportSign(context, sign);
  };
}
