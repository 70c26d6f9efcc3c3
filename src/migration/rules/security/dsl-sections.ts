/** A part of the configuration that the old DSL entered by a call and left by `and()`. */
export interface Section {
  /** What the lambda calls it. */
  parameter: string;
  /** The sections within it, by the call that enters them. */
  sections?: Record<string, Section>;
  /** Calls besides `disable()` that went back to the enclosing section. */
  exits?: readonly string[];
  /** The call that takes the lambda, where it has another name. */
  successor?: string;
  /** Where the old call's argument goes. */
  setter?: string;
}

function plain(parameters: Record<string, string>): Record<string, Section> {
  return Object.fromEntries(Object.entries(parameters).map(([call, parameter]) => [call, { parameter }]));
}

const HEADERS: Record<string, Section> = {
  ...plain({
    cache: "cache",
    cacheControl: "cache",
    contentTypeOptions: "options",
    crossOriginEmbedderPolicy: "embedder",
    crossOriginOpenerPolicy: "opener",
    crossOriginResourcePolicy: "resource",
    hsts: "hsts",
    httpStrictTransportSecurity: "hsts",
    xssProtection: "xss",
  }),
  frameOptions: { parameter: "frame", exits: ["deny", "sameOrigin", "mode"] },
  contentSecurityPolicy: { parameter: "csp", setter: "policyDirectives" },
  referrerPolicy: { parameter: "referrer", setter: "policy" },
};

/** `HttpSecurity` and WebFlux's `ServerHttpSecurity`, whose calls do not conflict. */
export const HTTP: Section = {
  parameter: "http",
  sections: {
    ...plain({
      anonymous: "anonymous",
      authorizeExchange: "exchanges",
      authorizeHttpRequests: "requests",
      authorizeRequests: "requests",
      cors: "cors",
      csrf: "csrf",
      exceptionHandling: "exceptions",
      formLogin: "form",
      httpBasic: "basic",
      jee: "jee",
      logout: "logout",
      portMapper: "ports",
      redirectToHttps: "https",
      rememberMe: "remember",
      requestCache: "cache",
      requiresChannel: "channel",
      saml2Login: "saml",
      saml2Logout: "saml",
      securityContext: "context",
      securityMatchers: "matchers",
      servletApi: "servlet",
      x509: "x509",
    }),
    headers: { parameter: "headers", sections: HEADERS },
    oauth2Client: { parameter: "client", sections: plain({ authorizationCodeGrant: "grant" }) },
    oauth2Login: {
      parameter: "login",
      sections: plain({
        authorizationEndpoint: "authorization",
        redirectionEndpoint: "redirection",
        tokenEndpoint: "token",
        userInfoEndpoint: "userInfo",
      }),
    },
    oauth2ResourceServer: { parameter: "server", sections: plain({ jwt: "jwt", opaqueToken: "token" }) },
    sessionManagement: {
      parameter: "session",
      sections: {
        sessionFixation: { parameter: "fixation", exits: ["newSession", "migrateSession", "changeSessionId", "none"] },
        maximumSessions: { parameter: "concurrency", successor: "sessionConcurrency", setter: "maximumSessions" },
      },
    },
  },
};

export function sectionIn({ sections = {} }: Section, call: string): Section | undefined {
  return Object.hasOwn(sections, call) ? sections[call] : undefined;
}
