import type { Sample } from "../sample.ts";

const S = "org.springframework";
const BOOT_TEST = `import ${S}.boot.test.context.SpringBootTest;`;
const AUTOWIRED = `import ${S}.beans.factory.annotation.Autowired;`;

export const TESTING: Sample[] = [
  {
    name: "Boot's mock beans become Spring's",
    rules: ["mock-beans"],
    scope: "test",
    diff: `
import org.mockito.Answers;
-import ${S}.boot.test.mock.mockito.MockBean;
-import ${S}.boot.test.mock.mockito.SpyBean;
+import ${S}.test.context.bean.override.mockito.MockitoBean;
+import ${S}.test.context.bean.override.mockito.MockitoSpyBean;

-@MockBean({Runnable.class, Readable.class})
+@MockitoBean(types = {Runnable.class, Readable.class})
class A {
-  @MockBean(answer = Answers.RETURNS_MOCKS) Appendable mock;
-  @SpyBean Thread spy;
+  @MockitoBean(answers = Answers.RETURNS_MOCKS) Appendable mock;
+  @MockitoSpyBean Thread spy;
}
`,
  },
  {
    name: "Mockito initialises the fields of a Spring test, leniently",
    rules: ["mockito-fields"],
    scope: "test",
    diff: `
import org.mockito.Mock;
+import org.mockito.junit.jupiter.MockitoSettings;
+import org.mockito.quality.Strictness;
${BOOT_TEST}

@SpringBootTest
+@MockitoSettings(strictness = Strictness.LENIENT)
class A {
  @Mock Runnable task;
}
`,
  },
  {
    name: "Mockito initialises the fields of a JUnit 4 Spring test by a rule",
    rules: ["mockito-fields"],
    scope: "test",
    diff: `
+import org.junit.Rule;
import org.junit.runner.RunWith;
import org.mockito.Mock;
+import org.mockito.junit.MockitoJUnit;
+import org.mockito.junit.MockitoRule;
import ${S}.test.context.junit4.SpringRunner;

@RunWith(SpringRunner.class)
public class A {
+  @Rule
+  public final MockitoRule mockitoRule = MockitoJUnit.rule().silent();
+
  // Not a bean.
  @Mock Runnable task;
}
`,
  },
  {
    name: "a test asks for the clients that it injects",
    rules: ["test-clients"],
    scope: "test",
    moved: true,
    diff: `
${AUTOWIRED}
import ${S}.boot.resttestclient.TestRestTemplate;
+import ${S}.boot.resttestclient.autoconfigure.AutoConfigureTestRestTemplate;
${BOOT_TEST}
+import ${S}.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
+import ${S}.boot.webtestclient.autoconfigure.AutoConfigureWebTestClient;
import ${S}.test.web.reactive.server.WebTestClient;
import ${S}.test.web.servlet.MockMvc;

@SpringBootTest
+@AutoConfigureMockMvc
+@AutoConfigureTestRestTemplate
+@AutoConfigureWebTestClient
class A {
  @Autowired MockMvc mvc;
  @Autowired TestRestTemplate rest;

  A(@Autowired WebTestClient client) {}
}
`,
  },
  {
    name: "a slice of an application that caches asks for a cache manager",
    rules: ["slice-caches"],
    scope: "test",
    files: { "src/main/java/App.java": "@SpringBootApplication\n@EnableCaching\nclass App {}" },
    diff: `
+import ${S}.boot.cache.test.autoconfigure.AutoConfigureCache;
import ${S}.boot.test.autoconfigure.json.JsonTest;

@JsonTest
+@AutoConfigureCache
class A {}
`,
  },
];
