/** The real Claude Code, Codex and Maven. Only the model is scripted. */
import { describe, expect, it } from "vitest";
import { requireSandbox, requireTools } from "../support/tools.ts";
import { numbers } from "./chance.ts";
import { loop, upgrade } from "./subjects.ts";
import { finish } from "./user.ts";

const twoPrograms = (first, second) => () =>
  loop({
    agents: [
      "--agent",
      first,
      "--set",
      `VDD_PLAN_REVIEWER_AGENT=${second}`,
      "--set",
      `VDD_CODE_REVIEWER_AGENT=${second}`,
    ],
  });

describe.runIf(requireTools("gh", "java", "mvn") && requireSandbox())(
  "a run whose drivers are killed at any time",
  () => {
    it.each([
      ["vdd, by Claude Code and reviewed by Codex", twoPrograms("claude", "codex")],
      ["vdd, by Codex and reviewed by Claude Code", twoPrograms("codex", "claude")],
      ["modernize, by Claude Code", () => upgrade("claude")],
    ])("ends as an undisturbed one does: %s", async (name, subject) => {
      const calm = await finish(await subject());
      const delay = numbers(100, 2000);
      // Every fourth driver lives longer, and longer each time, so that a slow machine's steps get done too.
      const killAfter = (count) => delay() * (count % 4 === 3 ? 2 + count / 8 : 1);
      expect(calm.outcome.outcome).toBe("finished");
      let kills = 0;
      // A fast machine ends a run after few kills, so it gets more runs.
      for (let run = 0; run < 3 && kills < 30; run++) {
        const disturbed = await finish(await subject(), { killAfter });
        expect(disturbed.outcome).toEqual(calm.outcome);
        kills += disturbed.kills;
      }
      console.log(`${name}: ${kills} kills`);
      expect(kills).toBeGreaterThan(10);
    });
  },
);
