import { expect, it } from "vitest";
import { confirmProgram } from "../../../src/workflows/modernize/agent/roles.ts";
import { useModel } from "../../agents/direct-turn.ts";
import { entryIn } from "../../engine/entry.ts";
import { repository } from "../../support/repository.ts";

const LINE = "the repository's MCP server docs in .mcp.json: serve --docs";

it("shows what Claude Code would run from the repository, before its first turn", async () => {
  await useModel(() => ({ say: "Hello." }));
  const servers = { mcpServers: { docs: { command: "serve", args: ["--docs"] } } };
  const { work, told } = entryIn(repository({ ".mcp.json": JSON.stringify(servers) }));
  const asked = await confirmProgram(work({ settings: {} })).catch(({ question }) => question.text);
  expect(asked).toContain(LINE);
  for (const value of ["codex", "claude"])
    await confirmProgram(work({ settings: { GATEWRIGHT_AGENT: { value, source: "flag" } } }));
  expect(told("warning")).toMatchObject([{ message: expect.stringContaining(LINE) }]);
});
