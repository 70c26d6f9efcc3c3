/** What other ACP agents do and OpenCode does not, against an agent made with the protocol's own SDK. */
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { shellWord } from "../../src/system/shell-words.ts";
import { scratch } from "../support/repository.ts";
import { directTurn } from "./direct-turn.ts";

const AGENT = `acp:${[process.execPath, join(import.meta.dirname, "plain-acp-agent.mjs")].map(shellWord).join(" ")}`;

test("chooses the asking mode, waits for a late input, fails closed, and continues after a rejection", async () => {
  const judge = ({ path }) => ({ allowed: path !== ".env", reason: "A secret." });
  const { ending, calls, usage } = await directTurn(AGENT, scratch(), { judge });
  expect(calls).toEqual([
    { kind: "shell", command: "'echo' 'a b'", sandboxed: false },
    { kind: "read", path: ".env" },
  ]);
  expect(ending).toEqual({ kind: "finished", text: "default: yes no no" });
  expect(usage).toEqual({ input: 30, cached: 0, output: 4, dollars: 0.75 });
});

test("ignores the replay of a loaded conversation, and counts only the new cost", async () => {
  const conversation = { id: "only", usage: { input: 1, cached: 0, output: 1, dollars: 0.5 } };
  const { news, usage } = await directTurn(AGENT, scratch(), { conversation });
  expect(news.filter(({ kind }) => kind === "message").map(({ text }) => text)).toEqual(["default: yes yes no"]);
  expect(usage.dollars).toBe(0.25);
});

test("refuses a model that the agent gives no way to choose", async () => {
  const { ending } = await directTurn(AGENT, scratch(), { model: "large" });
  expect(ending).toMatchObject({ kind: "failed", message: expect.stringContaining("no choice of model") });
});

test("calls it a crash, in the program's words, when it exits while its child keeps the pipe open", async () => {
  const script = "echo not JSON; echo out of luck >&2; (while echo noise; do sleep 0.1; done) & exit 3";
  const { ending } = await directTurn(`acp:sh -c ${shellWord(script)}`, scratch());
  expect(ending).toMatchObject({ cause: "crash", message: expect.stringMatching(/code 3.*out of luck/s) });
});

test("ignores log lines and unknown updates in silence, and takes the last answer of an agent that exits at once", async () => {
  const printed = vi.spyOn(console, "error");
  onTestFinished(() => printed.mockRestore());
  const update = (fields) => ({ method: "session/update", params: { sessionId: "only", update: fields } });
  const agent = scriptedAgent({
    initialize: [{ id: "a log entry" }, { result: { protocolVersion: 1 } }],
    "session/new": [{ result: { sessionId: "only" } }],
    "session/prompt": [
      update({ sessionUpdate: "from_a_later_version" }),
      update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Done." } }),
      { result: { stopReason: "end_turn" } },
    ],
  });
  expect((await directTurn(agent, scratch())).ending).toEqual({ kind: "finished", text: "Done." });
  expect(printed).not.toHaveBeenCalled();
});

test("fails an agent that speaks another version of the protocol", async () => {
  const { ending } = await directTurn(scriptedAgent({ initialize: [{ result: { protocolVersion: 2 } }] }), scratch());
  expect(ending).toMatchObject({ cause: "crash", message: expect.stringContaining("its answer to initialize") });
});

const SESSION = {
  initialize: [{ result: { protocolVersion: 1, agentCapabilities: { loadSession: true } } }],
  "session/new": [{ result: { sessionId: "only" } }],
  "session/load": [{ result: {} }],
};

test.each(["refusal", "max_tokens", "max_turn_requests"])(
  "does not count %s as a finished turn",
  async (stopReason) => {
    const agent = scriptedAgent({ ...SESSION, "session/prompt": [{ result: { stopReason } }] });
    expect((await directTurn(agent, scratch())).ending).toMatchObject({ kind: "failed", cause: "unfinished" });
  },
);

test.each([
  ["the whole session", { inputTokens: 130, outputTokens: 14 }],
  ["a count that started again", { inputTokens: 30, outputTokens: 4 }],
])("counts only the new tokens of a resumed session, when it reports %s", async (_, usage) => {
  const agent = scriptedAgent({ ...SESSION, "session/prompt": [{ result: { stopReason: "end_turn", usage } }] });
  const conversation = { id: "only", usage: { input: 100, cached: 0, output: 10 } };
  expect((await directTurn(agent, scratch(), { conversation })).usage).toEqual({ input: 30, cached: 0, output: 4 });
});

test("keeps only the end of a message of 200 MB, and puts the instructions before the prompt", async () => {
  const script = `const say = (message) => new Promise((done) => process.stdout.write(JSON.stringify(message) + "\\n", done));
  const chunk = (text) => say({ method: "session/update", params: { sessionId: "only", update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text } } } });
  require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method !== "session/prompt") return say({ id, ...${JSON.stringify(SESSION)}[method][0] });
    for (let count = 0; count < 200; count++) await chunk("a".repeat(2 ** 20));
    await chunk(params.prompt[0].text);
    say({ id, result: { stopReason: "end_turn" } });
  });`;
  const before = process.resourceUsage().maxRSS;
  const agent = `acp:${[process.execPath, "-e", script].map(shellWord).join(" ")}`;
  const { ending } = await directTurn(agent, scratch(), { instructions: "You are the Tester." });
  expect(ending.text).toHaveLength(2 ** 20);
  expect(ending.text.slice(-1000)).toMatch(/aYou are the Tester.*have no sandbox.*Go\.$/s);
  expect((process.resourceUsage().maxRSS - before) / 1024).toBeLessThan(200);
});

/** Writes the listed messages for each method, and exits after the prompt. */
function scriptedAgent(replies) {
  const script = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    for (const reply of ${JSON.stringify(replies)}[method]) console.log(JSON.stringify(reply.result ? { id, ...reply } : reply));
    if (method === "session/prompt") process.exit();
  });`;
  return `acp:${[process.execPath, "-e", script].map(shellWord).join(" ")}`;
}
