import { describe, expect, it } from "vitest";
import { behaviourFault, compareBehaviour } from "../../../src/behaviour/compare-behaviour.ts";
import { coverageFault, missedTargets } from "../../../src/workflows/modernize/code/final-checks.ts";
import { compareTests, mergeRuns } from "../../../src/workflows/modernize/verify/compare-tests.ts";
import { redReason } from "../../../src/workflows/modernize/verify/verify.ts";

/** `A#x` passed; `A#x failed` did not. */
const tests = (...lines) =>
  lines.map((line) => {
    const [, className, name, status = "passed"] = /^(.+?)#(.+?)(?: (failed|skipped))?$/.exec(line);
    return { module: "m", suite: className.replace(/\$.*/, ""), className, name, status, message: "boom" };
  });
const reasonFor = (before, after) => redReason({}, compareTests(tests(...before), tests(...after)));

describe("green means that the tests really ran", () => {
  it.each([
    ["a test vanished, though the total is the same", ["A#x", "A#y"], ["A#x", "B#z"], /did not run: A#y/],
    ["a test is now skipped", ["A#x"], ["A#x skipped"], /did not run: A#x/],
    ["no test ran", ["A#x"], [], /did not run/],
    [
      "one of two cases of a test is gone",
      ["A#x(int)[1]", "A#x(int)[2]"],
      ["A#x(int)[1]"],
      /did not run: A#x\(int\)\[2\]/,
    ],
    ["one of two tests of one name is gone", ["A#x", "A#x"], ["A#x"], /1 test that passed/],
    ["another class has a test of that name", ["A#x"], ["B#x"], /did not run/],
    ["a test fails", ["A#x"], ["A#x failed"], /1 test failed, first A#x: boom/],
    ["a new test fails", ["A#x"], ["A#x", "A#y failed"], /first A#y/],
  ])("red when %s", (_, before, after, reason) => {
    expect(reasonFor(before, after)).toMatch(reason);
  });

  it.each([
    ["a test that was red still is", ["A#x", "A#y failed"], ["A#x", "A#y failed"]],
    ["a class that reported nothing now reports skips", ["A#x"], ["A#x", "Docker#y skipped"]],
  ])("green when %s", (_, before, after) => {
    expect(reasonFor(before, after)).toBeUndefined();
  });

  it("matches and lists a test that a newer Surefire names differently", () => {
    const { lost, renamed } = compareTests(tests("A#x{int}[1]", "A#y"), tests("A#x(int)[1]", "A$Inner#y"));
    expect([lost, renamed.map(({ to }) => to.name)]).toEqual([[], ["x(int)[1]", "y"]]);
  });

  it("calls a test flaky when only one of two runs fails it", () => {
    const merged = mergeRuns(tests("A#x failed", "A#y failed", "A#z"), tests("A#x", "A#y failed", "A#z"));
    expect(merged.map(({ status }) => status)).toEqual(["flaky", "failed", "passed"]);
  });
});

describe("after the last build", () => {
  const covering = (covered) => ({ value: [{ name: "Shop", covered, missedLines: Array(100 - covered).fill(1) }] });

  it("line coverage may fall by five points, and not stop being measurable", () => {
    expect(coverageFault(covering(90), covering(85))).toBeUndefined();
    expect(coverageFault(covering(90), covering(84))).toMatch(/fell from 90\.0% to 84\.0%.*less of Shop/);
    expect(coverageFault(covering(90), { reason: "no data" })).toMatch(/cannot be measured now: no data/);
    expect(coverageFault({ reason: "no test ran" }, { reason: "no test ran" })).toBeUndefined();
  });

  it("the targets must show in the effective POM and the class files", () => {
    const module = (boot) => ({
      name: "m",
      buildFile: "pom.xml",
      boot,
      plugins: [],
      properties: { "maven.compiler.release": "25" },
    });
    const target = { java: 25, boot: "4.0.1" };
    expect(missedTargets(target, [module("4.0.1")], { m: 25 })).toEqual([]);
    expect(missedTargets(target, [module("3.5.6")], { m: 17 }).join()).toMatch(
      /compiled for Java 17, not 25.*Spring Boot 3\.5\.6, not 4\.0\.1/,
    );
  });
});

describe("the behaviour check", () => {
  const resolved = (name, via = [], scope = "compile") => ({
    name: `g:${name}`,
    scope,
    via: via.map((each) => `b:${each}`),
  });
  const modules = [
    {
      name: "m",
      resolved: [
        resolved("flyway-core"),
        resolved("spring-batch-core", ["spring-boot-starter-batch"]),
        resolved("gson", ["client"]),
        resolved("jsonb", [], "test"),
      ],
    },
  ];
  const recorded = (configurations, routes = []) => ({
    routes: routes.map((route) => ({ module: "m", route, handler: "H" })),
    configurations: configurations.map((line) => ({
      module: "m",
      name: `${line.split(" ")[0]}AutoConfiguration`,
      libraries: line.split(" ").slice(1),
    })),
  });
  const faultOf = (before, after, accept) => behaviourFault(compareBehaviour(before, after, modules, accept));

  it.each([
    [["old.Flyway flyway-core"], [], /no longer configures flyway-core \(FlywayAutoConfiguration\)/],
    [["old.Batch spring-batch-core"], [], /spring-batch-core/],
    [["old.Flyway flyway-core"], ["new.Flyway flyway-core"], undefined],
    [["old.Batch spring-batch-core"], ["new.BatchJdbc"], undefined],
    [["old.Flyway flyway-core"], ["new.Migrations flyway-core"], undefined],
    [["old.Gson gson", "old.Jsonb jsonb"], [], undefined],
  ])("%j to %j", (before, after, fault) => {
    expect(faultOf(recorded(before), recorded(after))).toEqual(fault && expect.stringMatching(fault));
  });

  it.each([
    ["Boot's", "org.springframework.boot.actuate.endpoint.web.servlet.Handler", undefined],
    ["the project's own", "com.example.Dumps", /heapdump/],
  ])("accepts a lost heapdump route only from Boot: %s", (_, handler, fault) => {
    const before = { ...recorded([]), routes: [{ module: "m", route: "GET /actuator/heapdump", handler }] };
    expect(faultOf(before, recorded([]))).toEqual(fault && expect.stringMatching(fault));
  });

  it("is red for a lost route, unless the user accepts the loss", () => {
    const [before, after] = [
      recorded([], ["GET /a/{id}", "GET /b/**", "POST /c"]),
      recorded([], ["GET /a/{key}", "GET /b/{*rest}"]),
    ];
    expect(faultOf(before, after)).toMatch(/1 route no longer served: POST \/c$/);
    expect(faultOf(before, after, "GET /x, post /c*")).toBeUndefined();
  });
});
