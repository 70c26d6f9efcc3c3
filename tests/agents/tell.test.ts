/** A message from the user reaches a working role of each real program. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { start, tell } from "../../src/engine/driving.ts";
import { AGENTS } from "../support/agent-programs.ts";
import { repository, until } from "../support/repository.ts";
import { steps } from "../support/scripted-model.ts";
import { requireSandbox } from "../support/tools.ts";
import { NO_INPUT, options } from "../support/toy-workflow.ts";
import { useModel } from "./direct-turn.ts";
import { oneTurnRun } from "./one-turn-run.ts";

describe.runIf(requireSandbox()).each(AGENTS)("a turn of %s", { timeout: 180_000 }, (agent) => {
  test("goes on in the same conversation with the user's message, and keeps its edits", async () => {
    const { run, results, worktree } = oneTurnRun(repository({ "test/a.txt": "a\n" }), agent);
    const model = await useModel((request) =>
      request.prompt.includes("Use tabs")
        ? { say: "Tabs it is." }
        : steps(request, [{ write: "test/b.txt", content: "b\n" }, { hang: true }]),
    );
    const driving = start(run, NO_INPUT, options({ yes: true }));
    await until(() => model.requests.length === 2, "the second request", 150);
    expect(tell(run, "Use tabs").role).toBe("Tester");
    await driving;
    expect(results).toEqual([{ text: "Tabs it is.", faults: [] }]);
    expect(JSON.stringify(model.requests.at(-1).raw)).toContain("test/b.txt");
    expect(existsSync(join(worktree, "test/b.txt"))).toBe(true);
  });
});
