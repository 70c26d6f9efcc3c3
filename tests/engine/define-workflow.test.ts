/** What the compiler says about a workflow's work. */
import { resolve } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

const source = (work, target = "DONE") => `
import { defineTable, defineWorkflow } from "../../src/engine/index.ts";
const table = defineTable({
  initial: "BUILD",
  states: {
    BUILD: { kind: "work", phase: "build", on: { built: "${target}", failed: "HELP" } },
    HELP: { kind: "mitigation", on: { aborted: "DONE" } },
    DONE: { kind: "done" },
  },
});
defineWorkflow({
  name: "toy",
  table,
  folder: (dir) => dir,
  command: { help: "", purpose: "", followUps: { finished: [], aborted: [] } },
  load: async () => ({ settings: {}, check: async () => [], diagnose: async () => [], work: ${work} }),
});`;

const BUILDS = '{ BUILD: async () => ({ outcome: "built" }) }';
const CASES = {
  fitting: source(BUILDS),
  missingWork: source("{}"),
  unknownOutcome: source('{ BUILD: async () => ({ outcome: "biult" }) }'),
  returnedFailure: source('{ BUILD: async () => ({ outcome: "failed" }) }'),
  unknownTarget: source(BUILDS, "DOME"),
};

it("compiles only with work for each state, which returns that state's outcomes", () => {
  const pathOf = (name) => resolve(`tests/engine/${name}.ts`);
  const texts = new Map(Object.entries(CASES).map(([name, text]) => [pathOf(name), text]));
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...texts.keys()], options, host);
  const errorsIn = (name) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(pathOf(name)))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))
      .join("\n");
  expect(Object.fromEntries(Object.keys(CASES).map((name) => [name, errorsIn(name)]))).toEqual({
    fitting: "",
    missingWork: expect.stringContaining("'BUILD' is missing"),
    unknownOutcome: expect.stringContaining(`'"biult"' is not assignable to type '"built"'`),
    returnedFailure: expect.stringContaining(`'"failed"' is not assignable to type '"built"'`),
    unknownTarget: expect.stringContaining("DOME"),
  });
});
