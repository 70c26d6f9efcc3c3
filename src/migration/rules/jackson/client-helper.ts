/** The class that gives an HTTP client the JSON that Spring's default mapper read and wrote under Jackson 2. */

import { JSON_MAPPER } from "./names.ts";

export const HELPER = "Jackson2Clients";
export const KEEP = "withJackson2Format";

export const REST_TEMPLATE = "org.springframework.web.client.RestTemplate";
export const TEMPLATE_BUILDER = "org.springframework.boot.restclient.RestTemplateBuilder";
export const REST_CLIENT = "org.springframework.web.client.RestClient";
export const WEB_CLIENT = "org.springframework.web.reactive.function.client.WebClient";

const CONVERTERS = "org.springframework.http.converter.json";
const CODECS = "org.springframework.http.codec.json";

/** The code that makes each part, and the members that this code needs. */
interface Parts {
  converter: string;
  codecs: readonly [encoder: string, decoder: string];
  members: readonly string[];
}

const ON_JACKSON_3: Parts = {
  converter: `new ${CONVERTERS}.JacksonJsonHttpMessageConverter(mapper())`,
  codecs: [`new ${CODECS}.JacksonJsonEncoder(mapper())`, `new ${CODECS}.JacksonJsonDecoder(mapper())`],
  members: [
    `private static ${JSON_MAPPER}.Builder mapper() {
  return ${JSON_MAPPER}.builderWithJackson2Defaults()
    .disable(tools.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
    .disable(tools.jackson.databind.MapperFeature.DEFAULT_VIEW_INCLUSION)
    .enable(tools.jackson.databind.MapperFeature.DETECT_PARAMETER_NAMES)
    .changeDefaultVisibility(checker -> checker.withCreatorVisibility(com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility.ANY))
    .constructorDetector(tools.jackson.databind.cfg.ConstructorDetector.DEFAULT.withAllowImplicitWithDefaultConstructor(false));
}`,
  ],
};

const ON_JACKSON_2: Parts = {
  converter: `new ${CONVERTERS}.MappingJackson2HttpMessageConverter()`,
  codecs: [`new ${CODECS}.Jackson2JsonEncoder()`, `new ${CODECS}.Jackson2JsonDecoder()`],
  members: [],
};

function methodsOf({ converter, codecs: [encoder, decoder] }: Parts): Record<string, string> {
  return {
    [REST_TEMPLATE]: `public static ${REST_TEMPLATE} ${KEEP}(${REST_TEMPLATE} template) {
  template.getMessageConverters().replaceAll(each -> each instanceof ${CONVERTERS}.JacksonJsonHttpMessageConverter
    ? ${converter}
    : each);
  return template;
}`,
    [TEMPLATE_BUILDER]: `public static ${TEMPLATE_BUILDER} ${KEEP}(${TEMPLATE_BUILDER} builder) {
  return builder.additionalCustomizers(template -> ${KEEP}(template));
}`,
    [REST_CLIENT]: `public static ${REST_CLIENT}.Builder ${KEEP}(${REST_CLIENT}.Builder builder) {
  return builder.configureMessageConverters(converters -> converters.registerDefaults()
    .withJsonConverter(${converter}));
}`,
    [WEB_CLIENT]: `public static ${WEB_CLIENT}.Builder ${KEEP}(${WEB_CLIENT}.Builder builder) {
  return builder.codecs(codecs -> {
    codecs.defaultCodecs().jacksonJsonEncoder(${encoder});
    codecs.defaultCodecs().jacksonJsonDecoder(${decoder});
  });
}`,
  };
}

/** The class has a method for each client. A project that stays on Jackson 2 gets Spring's old, deprecated parts. */
export function helperCode(clients: ReadonlySet<string>, staysOnJackson2: boolean): string {
  const parts = staysOnJackson2 ? ON_JACKSON_2 : ON_JACKSON_3;
  const methods = Object.entries(methodsOf(parts)).flatMap(([client, code]) =>
    clients.has(client) || (client === REST_TEMPLATE && clients.has(TEMPLATE_BUILDER)) ? code : [],
  );
  const members = [`private ${HELPER}() {\n}`, ...methods, ...parts.members].join("\n\n").replace(/^(?=.)/gm, "  ");
  return [
    "/** Makes an HTTP client read and write JSON as it did with Jackson 2. Boot's keys do not reach such a client. */",
    ...(staysOnJackson2 ? ['@SuppressWarnings("removal")'] : []),
    `public final class ${HELPER} {\n\n${members}\n\n}`,
  ].join("\n");
}
