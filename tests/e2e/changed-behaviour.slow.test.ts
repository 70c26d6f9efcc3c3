/** A service whose answers change while its tests pass. Maven, Spring Boot and Claude Code are real; the model is scripted. */
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { draftFromSummary, withAcceptedDifferences } from "../../src/workflows/pr/summary-draft.ts";
import { agentEnvironment } from "../support/agent-programs.ts";
import { commandIn } from "../support/command.ts";
import { mavenRepository } from "../support/maven-repository.ts";
import { conversation } from "../support/mcp-client.ts";
import { bootParent, dependency, pom } from "../support/poms.ts";
import { commit, git, read, repository, scratch, until, write } from "../support/repository.ts";
import { scriptedModel, steps } from "../support/scripted-model.ts";
import { terminal } from "../support/terminal.ts";
import { requireTools } from "../support/tools.ts";
import { NEWEST, NO_PIT, upgradeIn } from "../support/upgrade.ts";

const APP = "src/main/java/app/App.java";
/** True only after the upgrade. No rule knows this change. */
const IS_NEW = "Runtime.version().feature() > 17";

const app = (routes) => `package app;
import java.util.Map;
import org.springframework.web.bind.annotation.*;
@org.springframework.boot.autoconfigure.SpringBootApplication @RestController
public class App {
${Object.entries(routes)
  .map(
    ([name, value]) =>
      `  @GetMapping("/${name}") Map<String, Object> ${name}() { return Map.of("${name}", ${value}); }`,
  )
  .join("\n")}
}
`;

const testClass = (name, routes, more = "") => `package app;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;
import org.junit.jupiter.api.Test;
@org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest
class ${name} {
  @org.springframework.beans.factory.annotation.Autowired org.springframework.test.web.servlet.MockMvc mvc;
${routes.map((route) => `  @Test void ${route}() throws Exception { mvc.perform(get("/${route}")).andExpect(status().isOk()); }`).join("\n")}
${more}}
`;

function service(routes, { called = Object.keys(routes), libraries = [], xml = "", name = "project" } = {}) {
  const starters = [
    dependency("org.springframework.boot:spring-boot-starter-web"),
    dependency("org.springframework.boot:spring-boot-starter-test", "<scope>test</scope>"),
  ];
  return repository(
    {
      ".gitignore": "target/\n",
      "pom.xml": pom(
        `${bootParent("3.5.6")}<dependencies>${[...starters, ...libraries].join("")}</dependencies>${xml}`,
      ),
      [APP]: app(routes),
      "src/test/java/app/AppTest.java": testClass("AppTest", called),
    },
    name,
  );
}

describe.runIf(requireTools("java", "mvn", "tmux") && NEWEST.version > 17)(
  "an upgrade that changes a service's answers",
  () => {
    it("asks a person, also in a run that has no recording, and leaves out a bump that changes one", async () => {
      const { publish, xml } = mavenRepository();
      const get = (value) => `public static int get() { return ${value}; }`;
      const libraries = [
        dependency(`${publish("tax", { "1.0": get(19), 1.1: get(20) })}:1.0`),
        dependency(`${publish("safe", { "1.0": get(1), 1.1: get(1) })}:1.0`),
      ];
      const routes = {
        colour: `${IS_NEW} ? "<b>grey</b>" : "gray"`,
        price: `${IS_NEW} ? 6 : 5`,
        tax: "lib.Libtax.get() + lib.Libsafe.get()",
        noise: "new java.util.Random().nextLong()",
      };
      const dir = service(routes, { libraries, xml });
      const { start, decide, json, ending, file, worklist, branch } = upgradeIn(dir, NO_PIT);
      await start(3, "--spring-boot", "3.5");

      // Release 0.1.0 stored no recording, and the folder of another recorder.
      const stored = "discover/coverage-jacoco/data.json";
      const { build, ...baseline } = JSON.parse(file(stored));
      const old = { ...baseline, build: { ...build, recording: undefined }, recorder: { value: "recorder/classes" } };
      write(join(dir, ".modernization"), { [stored]: JSON.stringify(old) });
      expect(await decide(3, "approve", "--yes")).toMatch(
        /Record the behaviour from before the upgrade[\s\S]*behaves differently in 2 ways/,
      );
      const { items } = await json("next");
      const idOf = (text) => items.find(({ title }) => title.includes(text)).id;
      expect(items.map(({ title }) => title).sort()).toEqual([
        'GET /colour: body.colour: "gray" → "<b>grey</b>"',
        "GET /price: body.price: 5 → 6",
      ]);
      expect(file("code/behaviour-report.md")).toMatch(/^# Behaviour\n\n\*\*2 breaking differences in 4 exchanges/);
      await ending(3, "resume", "--yes");
      expect(await decide(2, "answer", "do not accept")).toContain("The answer is");
      const screen = terminal(dir, ["resume"], { env: NO_PIT });
      await screen.shows("Choose which to accept");
      screen.type("Down", "Down", "Enter");
      for (const { id } of items) {
        await screen.shows(`Accept ${id}`);
        screen.type(...(id === idOf("colour") ? ["Down"] : []), "Enter");
      }
      await screen.shows("behaves differently in 1 way.");
      await until(() => screen.screen().match(/Decide later/g)?.length === 1, "the second question");
      screen.type("Enter");
      await screen.shows("exit code 3");

      write(join(dir, ".modernization/code/worktree"), { [APP]: app({ ...routes, price: "5" }) });
      const assistant = await conversation(dir, { ...process.env, ...NO_PIT });
      await assistant.decide(await assistant.call("status"), "answer", { decision: "answer", text: "retry" });
      expect(assistant.forms[0].message).toContain("body.price: 5 → 6");
      expect(await json("next")).toMatchObject({ action: "DONE", outcome: "finished" });
      expect(file("modernization-summary-report.md")).toMatch(
        new RegExp(
          `Behaviour: 1 accepted difference in 4 exchanges[\\s\\S]*GET /colour.*${idOf("colour")}, accepted by`,
        ),
      );
      const rowOf = (name) => worklist().find(({ locator }) => locator.endsWith(`:${name}`));
      expect(rowOf("safe").status).toBe("applied");
      expect(rowOf("tax")).toMatchObject({
        status: "failed",
        note: expect.stringContaining("GET /tax: body.tax: 20 → 21"),
      });
      expect(git(dir, "log", "--format=%s", `main..${await branch()}`)).toContain("fix: correct the behaviour by hand");

      const summary = file("modernization-summary-report.md");
      for (const { body } of [
        draftFromSummary(summary),
        withAcceptedDifferences({ title: "", body: "All fine." }, summary),
      ])
        expect(body).toContain(`${idOf("colour")}, accepted by`);
    });

    it("gets back a jar that only a failed test shows to be needed", async () => {
      const name = `String.join(".", "com", "fasterxml", "jackson", "datatype", "jdk8", "Jdk8Module")`;
      const dir = service({ type: `org.springframework.util.ClassUtils.resolveClassName(${name}, null).getName()` });
      const { start, branch } = upgradeIn(dir, { ...NO_PIT, MODERNIZATION_IGNORE: "*:*" });
      expect(await start(0, "--yes", "--spring-boot", "4.0")).toMatch(/1 test failed.*missing-classes.*green with/s);
      expect(git(dir, "show", `${await branch()}:pom.xml`)).toContain("jackson-datatype-jdk8");
    });

    it("is decided once for a fleet, and not asked when the settings accept it", async () => {
      const [price, colour] = [`${IS_NEW} ? 6 : 5`, `${IS_NEW} ? "grey" : "gray"`];
      const dir = scratch();
      write(dir, { "list.txt": [service({ price }), service({ price, colour }, { name: "second" })].join("\n") });
      const { ending, json } = commandIn(dir, { env: NO_PIT });
      const targets = ["--java", String(NEWEST.version), "--spring-boot", "3.5"];
      await ending(3, "fleet", "run", "list.txt", "--agent", "none", "--yes", "--jobs", "1", ...targets);
      const { items } = await json("fleet", "status");
      expect(items).toMatchObject([
        { title: "GET /price: body.price: 5 → 6", repositories: { length: 2 } },
        { title: expect.stringContaining("GET /colour"), repositories: { length: 1 } },
      ]);
      const setting = `MODERNIZATION_ACCEPT_DIFFERENCES=${items[1].id}`;
      const answer = ["fleet", "answer", `accept ${items[0].id}`, "--cause", items[0].id, "--set", setting];
      await ending(0, ...answer, "--confirm", (await json(...answer)).confirm);
      const { repositories } = await json("fleet", "status");
      expect(read(repositories[1].folder, ".modernization/modernization-summary-report.md")).toMatch(
        /2 accepted differences[\s\S]*GET \/colour.*accepted in the settings/,
      );
    });

    it("has the Tester call a route that no test calls, and the Repairer restore its answer", async () => {
      const routes = { hello: '"hi"', price: `${IS_NEW} ? 6 : 5` };
      const dir = service(routes, { called: ["hello"] });
      const REPAIRS = [
        { write: APP, content: app({ hello: '"hey"', price: "5" }) },
        { write: APP, content: app({ ...routes, price: "5" }) },
      ];
      const model = await scriptedModel((request) => {
        const { prompt, prompts } = request;
        const turn = prompts.filter((each) => each.includes("the work is not done")).length;
        const content = testClass(
          "RoutesTest",
          ["price"],
          "  @Test void idle() { org.junit.jupiter.api.Assertions.assertNotNull(mvc); }\n",
        );
        const work = prompt.includes("You are assessing")
          ? []
          : [
              prompt.includes("No test calls these routes")
                ? { write: "src/test/java/app/RoutesTest.java", content }
                : REPAIRS[turn],
            ];
        return steps(request, [...work, { say: "That is all." }]);
      });
      const env = { ...agentEnvironment(model), ...NO_PIT, MODERNIZATION_TESTABILITY_THRESHOLD: "10" };
      const { ending, json } = commandIn(dir, { env, isolated: true });
      const targets = ["--java", String(NEWEST.version), "--spring-boot", "3.5"];
      const output = await ending(0, "modernize", "--agent", "claude", "--yes", ...targets);
      await model.close();

      expect(output).toMatch(/That turn is discarded: It changed more of the behaviour.*"hi" → "hey"/);
      const asked = model.requests.find(({ prompt }) => prompt.includes("no longer behaves as it did")).prompt;
      expect(asked).toMatch(/<data[^<]*GET \/price\n {2}body\.price: 5 → 6\n {2}request: GET \/price/);
      const { branch } = (await json("status")).outputs.code;
      expect(git(dir, "log", "--reverse", "--format=%s", `main..${branch}`).split("\n")).toEqual([
        "test: add 1 test ahead of the upgrade",
        expect.stringContaining("build: upgrade to"),
        "fix: keep the behaviour from before the upgrade",
      ]);
      expect(read(dir, ".modernization/modernization-summary-report.md")).toMatch(
        /Behaviour: (The same|No breaking difference) in 2 exchanges/,
      );
    });

    it("asks about a change that the Repairer hides from the tests alone", async () => {
      const price = `env.getProperty("spring.old-prices", Boolean.class, !(${IS_NEW})) ? 5 : 6`;
      const library = dependency("org.apache.commons:commons-lang3", "<scope>test</scope>");
      const dir = service({ price });
      const fields =
        "public class App {\n  @org.springframework.beans.factory.annotation.Autowired org.springframework.core.env.Environment env;";
      commit(dir, {
        [APP]: app({ price }).replace("public class App {", fields),
        "src/test/resources/application.properties": "spring.profiles.active=test\n",
      });
      const model = await scriptedModel((request) => {
        const turn = request.prompts.filter((each) => each.includes("the work is not done")).length;
        const repairs = [
          { write: "src/main/resources/application-test.properties", content: "spring.old-prices=true\n" },
          { shell: `sed -i.orig 's|<dependencies>|&${library}|' pom.xml && rm pom.xml.orig` },
        ];
        const work = request.prompt.includes("You are assessing") ? [] : repairs.slice(turn, turn + 1);
        return steps(request, [...work, { say: "That is all." }]);
      });
      const env = { ...agentEnvironment(model), ...NO_PIT, MODERNIZATION_TESTABILITY_THRESHOLD: "0" };
      const targets = ["--java", String(NEWEST.version), "--spring-boot", "3.5"];
      const output = await commandIn(dir, { env, isolated: true }).ending(
        3,
        "modernize",
        "--agent",
        "claude",
        "--yes",
        ...targets,
      );
      await model.close();

      expect(output).toMatch(/discarded: \S*application-test.properties gives only the tests spring.old-prices/);
      expect(output).toMatch(/discarded: .*only the tests get the library org.apache.commons:commons-lang3/);
      expect(output).toMatch(/behaves differently in 1 way[\s\S]*body\.price: 5 → 6/);
    });
  },
);
