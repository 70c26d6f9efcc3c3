import { expect, test } from "vitest";
import { agentNamed, firstInstalled } from "../../src/agents/programs.ts";
import { useModel } from "./direct-turn.ts";

test.each([
  ["gemini", "Use claude, codex or acp:COMMAND"],
  ["acp: ", "needs the command"],
  ["acp:agent 'open", "not closed"],
])("refuses the agent %s", (name, message) => {
  expect(() => agentNamed(name)).toThrow(message);
});

test.each([
  [[], "claude"],
  [["claude"], "codex"],
  [["claude", "codex"], undefined],
])("with %j off the PATH, proposes %s", async (without, expected) => {
  await useModel(() => ({ say: "Hello." }), { without });
  expect(firstInstalled()).toBe(expected);
});
