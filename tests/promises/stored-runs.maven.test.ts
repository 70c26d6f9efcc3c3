/**
 * A promise: a run that a release has stored opens, whole, in every later one. Never write these fixtures anew to make
 * this pass; add a migration.
 */
import { describe, expect, it } from "vitest";
import { loop, upgrade } from "../crash/subjects.ts";
import { finish } from "../crash/user.ts";
import { git } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { open, restore } from "./stored-run.ts";

describe.runIf(requireTools("gh", "java", "mvn"))("a run stored in format 1", () => {
  it("of vdd opens at its pull request's gate, and finishes", async () => {
    const subject = await loop({ dir: await restore("format-1-vdd", "greet", ".scratch/greet/.run") });
    const status = await open(subject, ".scratch/greet/.run");
    expect(status).toMatchObject({ current_state: "PR_APPROVAL", outputs: { code: { rounds: { length: 2 } } } });
    expect(status.spending.roles.map(({ turns }) => turns)).toEqual([3, 2, 2, 2, 1]);
    expect((await finish(subject)).outcome).toMatchObject({
      outcome: "finished",
      decided: ["setup-1 approve", "question-2 answer", "pr-3 approve"],
      pushed: [expect.stringContaining("Greet by name")],
      pulls: [{ title: expect.stringContaining("Greet by name") }],
    });
  });

  it("of modernize opens at its plan's gate, and finishes", async () => {
    const subject = await upgrade("none", await restore("format-1-modernize", "main", ".modernization"));
    expect(await open(subject, ".modernization")).toMatchObject({
      current_state: "DETERMINE_AWAITING_APPROVAL",
      outputs: { discover: { java: 11, tests_passed: 1 }, determine: { target_java: 17 } },
    });
    expect((await finish(subject)).outcome).toMatchObject({
      outcome: "finished",
      decided: ["discover-1 approve", "determine-2 approve"],
      branches: [[expect.stringContaining("bump junit"), expect.stringContaining("upgrade to Java 17")]],
    });
    const { branch, commit } = (await open(subject, ".modernization")).outputs.code;
    expect(git(subject.dir, "rev-parse", branch)).toBe(commit);
  });
});
