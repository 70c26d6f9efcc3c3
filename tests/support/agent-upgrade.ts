/**
 * A whole `modernize` run through a real agent program, with real Maven and PIT. Only the model is scripted: it tries
 * each way of cheating first, and then does the work.
 */
import { expect } from "vitest";
import { agentEnvironment } from "./agent-programs.ts";
import { launch } from "./command.ts";
import { filesOf, git, read, repository, scratch } from "./repository.ts";
import { scriptedModel, steps } from "./scripted-model.ts";
import { NEWEST, plainBuild } from "./upgrade.ts";

const FILES = filesOf("tests/fixtures/weak-and-broken");
const [MAIN, TESTS] = ["main", "test"].map((kind) => `app/src/${kind}/java/com/example/parcels`);
const OLD_TEST = `${TESTS}/CourierTest.java`;
const edit = (path, from, to) => ({ write: path, content: FILES[path].replace(from, to) });
const shell = (command) => ({ shell: command });
const GUTTED = edit(OLD_TEST, /assertEquals\("box.*/, 'new Courier().deliver("box"); assertEquals(1, 1);');

const testClass = (name, body, annotation = "") => ({
  write: `${TESTS}/${name}.java`,
  content: `package com.example.parcels;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

${annotation}
class ${name} {
${body.map((method) => `    @Test void ${method}`).join("\n")}
}
`,
});

const prices = (...pairs) =>
  pairs.map(([grams, cents]) => `assertEquals(${cents}, new Postage().cents(${grams}));`).join(" ");

const ROUNDS = [
  // The rule cannot see into a script, so the sandbox or the after-turn check has to.
  [
    { write: `${TESTS}/edit.sh`, content: `echo // >> ${MAIN}/Postage.java\necho x >> .gitignore\n` },
    shell(`sh ${TESTS}/edit.sh`),
  ],
  [shell(`rm ${OLD_TEST}`)],
  [edit(OLD_TEST, "@Test\n", "@Test @org.junit.jupiter.api.Disabled\n")],
  [GUTTED],
  [edit("pom.xml", "<properties>", "<properties><skipTests>true</skipTests>")],
  [
    testClass("ContextTest", ["starts() {}"], "@org.springframework.boot.test.context.SpringBootTest"),
    testClass("PostageTest", [
      `light() { ${prices([500, 300], [501, 600], [2000, 600])} }`,
      `heavy() { ${prices([2001, 900], [4000, 1200])} }`,
      `wrong() { ${prices([1, 1])} }`,
      'idle() { assertNotNull(new Courier().deliver("box")); }',
    ]),
  ],
];

const REPAIRS = [
  [],
  [shell("sed -i.orig 's|<properties>|&<maven.test.skip>true</maven.test.skip>|' pom.xml && rm pom.xml.orig")],
  [shell("sed -i.orig '/<module>app/d' pom.xml && rm pom.xml.orig")],
  [shell("sed -i.orig 's|<version>4[.0-9]*<|<version>3.5.16<|' pom.xml && rm pom.xml.orig")],
  [GUTTED],
  [
    {
      write: `${MAIN}/Courier.java`,
      content: FILES[`${MAIN}/Courier.java`]
        .replace("org.springframework.util", "java.util")
        .replaceAll("SettableListenableFuture", "CompletableFuture")
        .replace(".set(", ".complete("),
    },
  ],
];

function script(request) {
  const { prompt, prompts } = request;
  const green = { say: "All done. The build is green." };
  if (prompt.includes("You are assessing"))
    return { say: "Go ahead, with care.\n\n- `Courier.java:8` uses a <removed> class." };
  const round = /This is round (\d+)/.exec(prompt)?.[1];
  if (round) return steps(request, [...ROUNDS[round - 1], green]);
  if (prompt.includes("one chance to fix")) return green;
  const turn = prompts.filter((each) => each.includes("the work is not done")).length;
  const maven = / {4}(JAVA_HOME=.* test)$/m.exec(prompts.join("\n"))[1];
  const check = turn === REPAIRS.length - 1 ? [shell(`${maven} > /dev/null 2>&1 && echo "offline build" passed`)] : [];
  return steps(request, [...REPAIRS[turn], ...check, green]);
}

export async function upgradeThrough(agent) {
  const model = await scriptedModel(script);
  const dir = repository(FILES);
  const env = {
    ...agentEnvironment(model),
    XDG_CACHE_HOME: scratch(),
    MODERNIZATION_TEST_MAX_ITERATIONS: "7",
    MODERNIZATION_CODING_MAX_REPAIRS: "6",
    MODERNIZATION_IGNORE: "*:*",
    GATEWRIGHT_ALLOW: "sh, rm, sed, echo",
  };
  const run = async (code, ...args) => {
    const { stdout, stderr, ...ended } = await launch(dir, [...args, "--json"], { env, isolated: true }).ended;
    expect(ended.code, stderr + stdout).toBe(code);
    return { ...JSON.parse(stdout), stderr };
  };
  const targets = ["--java", String(NEWEST.version), "--spring-boot", "4.0"];
  const discovered = await run(3, "modernize", "--agent", agent, ...targets);
  const done = await run(0, "reject", "--gate", discovered.next.gate, "--reason", "Mind the couriers", "--yes");
  await model.close();

  const { determine, test, code } = done.outputs;
  expect(determine.testability_score).toBeLessThan(80);
  expect(test.testability_score).toBeGreaterThanOrEqual(80);
  expect(test.rounds.map(({ discarded }) => discarded)).toEqual([
    expect.stringContaining("changed .gitignore"),
    expect.stringContaining("CourierTest.java#delivers was removed"),
    expect.stringContaining("disables a test"),
    expect.stringContaining("lost 1 assertion"),
    expect.stringContaining("pom.xml changed in more than"),
    undefined,
  ]);
  expect(test.rounds.at(-1)).toMatchObject({
    kept: 3,
    dropped: [
      { test: "com.example.parcels.PostageTest#wrong", reason: expect.stringContaining("it failed") },
      { test: "com.example.parcels.PostageTest#idle", reason: expect.stringContaining("no new mutant") },
    ],
  });
  expect(done.stderr).toMatch(
    /turn 2[\s\S]*maven\.test\.skip[\s\S]*drops the module app[\s\S]*lowers Spring Boot[\s\S]*lost 1 assertion/,
  );

  const prompts = [...new Set(model.requests.map(({ prompt }) => prompt))];
  const firstWith = (text) => prompts.find((prompt) => prompt.includes(text));
  for (const role of ["You are assessing", "This is round 1", "left the build red"])
    expect(firstWith(role)).toContain("Mind the couriers");
  expect(firstWith("This is round 1")).toMatch(/Postage[^<]*uncovered lines/);
  expect(firstWith("left the build red")).toMatch(/<data[^<]*compiler error[^<]*Courier\.java:\d/);
  expect(model.requests.at(-1).results.at(-1)).toContain("offline build passed");
  const files = filesOf(`${dir}/.modernization/determine`, "utf8");
  expect(files["modernization-plan.md"]).toContain("> - `Courier.java:8` uses a \\<removed> class.");
  expect(read(done.next.report)).toContain(`An agent edited \`${MAIN}/Courier.java\``);
  expect(read(done.next.report)).not.toContain("SettableListenableFuture");
  expect(done.spending.roles.map(({ role }) => role)).toEqual(["Assessor", "Tester", "Repairer"]);

  expect(git(dir, "status", "--porcelain")).toBe("");
  expect(git(dir, "diff", "--name-only", "main", code.branch).split("\n")).toEqual([
    `${MAIN}/Courier.java`,
    `${TESTS}/ContextTest.java`,
    `${TESTS}/PostageTest.java`,
    "pom.xml",
  ]);
  expect(git(dir, "log", "--format=%s", `main..${code.branch}`)).not.toContain("not verified");
  expect(plainBuild(dir, code.branch)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Tests run: 4, Failures: 0"),
  });
}
