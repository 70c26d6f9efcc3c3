/** What people and programs may give to Gatewright. */
import { Command } from "commander";
import { it, vi } from "vitest";
import { settingsSchema } from "../../scripts/settings-schema.ts";
import { WORKFLOWS } from "../../src/app/workflows.ts";
import { runProgram } from "../../src/cli/program.ts";
import { routes } from "../../src/web/routes.ts";
import { conversation } from "../support/mcp-client.ts";
import { scratch } from "../support/repository.ts";
import { expectKept, inputLines } from "./promise.ts";

// The page's files lie beside the bundle, and not beside the source.
vi.mock("../../src/web/assets.ts", async (original) => ({ ...(await original()), readAsset: () => "" }));

function commandLines(path, { registeredArguments, options, commands }) {
  const required = [
    ...registeredArguments.flatMap(({ required }, index) => (required ? [`argument ${index + 1}`] : [])),
    ...options.filter(({ mandatory }) => mandatory).map(({ long }) => long),
  ];
  return [
    `${path} requires: ${required.join(", ") || "nothing"}`,
    ...registeredArguments.map((_, index) => `${path} argument ${index + 1}`),
    ...options.flatMap(({ short, long, required }) =>
      [short, long].filter(Boolean).map((flag) => `${path} ${flag}${required ? " VALUE" : ""}`),
    ),
    ...commands.flatMap((each) =>
      [each.name(), ...each.aliases()].flatMap((name) => commandLines(`${path} ${name}`, each)),
    ),
  ];
}

it("keeps its commands and flags", async () => {
  const parse = vi.spyOn(Command.prototype, "parseAsync").mockResolvedValue(undefined);
  await runProgram([]);
  await expectKept("commands", commandLines("gatewright", parse.mock.contexts[0]));
});

it("keeps its settings, in each workflow that has them", async () => {
  const lines = inputLines("settings", settingsSchema());
  for (const { name, load } of WORKFLOWS)
    lines.push(...Object.keys((await load()).settings).map((key) => `${name} takes ${key}`));
  await expectKept("settings", lines);
});

it("keeps the names of its states, which status prints", async () => {
  await expectKept(
    "states",
    WORKFLOWS.flatMap(({ name, table }) => Object.keys(table.states).map((state) => `${name} ${state}`)),
  );
});

it("keeps the dashboard's routes", async () => {
  const served = routes({ port: 0 }).routes.filter(({ method }) => method !== "ALL");
  await expectKept(
    "routes",
    served.map(({ method, path }) => `${method} ${path}`),
  );
});

it("keeps its MCP tools, with their arguments", async () => {
  const { client } = await conversation(scratch(), {});
  const { tools } = await client.listTools();
  await expectKept(
    "mcp-tools",
    tools.flatMap(({ name, inputSchema, annotations }) => [
      `${name} ${annotations.readOnlyHint ? "only reads" : "may write"}`,
      ...inputLines(name, inputSchema),
    ]),
  );
});
