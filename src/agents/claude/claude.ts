/** Runs Claude Code as `claude --print`, with stream-json input and output. */
import type { Agent, AgentTurn } from "../../engine/index.ts";
import { inspectProgram } from "../inspect.ts";
import { closeInputAndWait } from "../json-lines.ts";
import { Conversation } from "./conversation.ts";
import { CLAUDE_CODE } from "./endings.ts";
import { removePlaceholders } from "./placeholders.ts";
import { sandboxProblem, sandboxSettings } from "./sandbox.ts";
import { writeShellSetup } from "./shell-setup.ts";
import { TOOLS_TURNED_OFF } from "./tools.ts";

/** Uses `--flag=value`, so that a value cannot be mistaken for a flag. */
function argumentsOf(turn: AgentTurn, sandbox: object | undefined): string[] {
  const flags = {
    "input-format": "stream-json",
    "output-format": "stream-json",
    "permission-mode": "default",
    "permission-prompt-tool": "stdio",
    "setting-sources": turn.trustsProject ? undefined : "user",
    "disallowed-tools": TOOLS_TURNED_OFF.join(","),
    settings: sandbox ? JSON.stringify({ sandbox }) : undefined,
    "max-budget-usd": Number.isFinite(turn.dollarsLeft) ? Math.max(turn.dollarsLeft, 1e-6).toFixed(6) : undefined,
    model: turn.model,
    effort: turn.thinking,
    resume: turn.conversation?.id,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) => (value ? `--${flag}=${value}` : []));
  return ["--print", "--verbose", "--include-partial-messages", ...given];
}

export const claude: Omit<Agent, "name"> = {
  inspect: () =>
    inspectProgram(CLAUDE_CODE, async () => {
      const problem = await sandboxProblem();
      return problem ? [`Claude Code has no OS sandbox here: ${problem}.`] : [];
    }),

  tidy: async (folders) => removePlaceholders(folders),

  async run(turn) {
    const sandboxed = (await sandboxProblem()) === undefined;
    const sandbox = sandboxed ? await sandboxSettings(turn) : undefined;
    const env = {
      CLAUDE_ENV_FILE: await writeShellSetup(turn, sandboxed),
      // A background task would still be running after the turn has ended.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
      CLAUDE_CODE_STARTUP_FAILURE_RESULTS: "1",
    };
    if (turn.signal.aborted) return { kind: "cancelled" };
    const child = turn.start(CLAUDE_CODE.command, argumentsOf(turn, sandbox), env);
    try {
      return await new Conversation(turn, child, sandboxed).run();
    } finally {
      await closeInputAndWait(child);
      removePlaceholders([turn.cwd, ...turn.sandbox.writable]);
    }
  },
};
