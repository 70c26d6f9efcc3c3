/** The VDD commands as they are typed. No role gets a turn here, so the real Claude Code is only asked for its version. */
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { agentEnvironment } from "../support/agent-programs.ts";
import { commandIn } from "../support/command.ts";
import { git, read, repository, scratch, until, write } from "../support/repository.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { terminal } from "../support/terminal.ts";
import { requireTools } from "../support/tools.ts";

const model = await scriptedModel(() => ({ status: 500 }));
afterAll(model.close);
const env = agentEnvironment(model, { without: ["mvn"] });
const SHARED = { VDD_VERIFY: "true", VDD_PLANNER: "external", MODERNIZATION_TESTABILITY_THRESHOLD: 70 };

function project(settings = SHARED) {
  const dir = repository({ "gatewright.json": JSON.stringify(settings) });
  return { dir, ...commandIn(dir, { isolated: true, env }) };
}

describe("gatewright vdd", () => {
  it("takes a task from a file, and Doorbells for loops that wait side by side", async () => {
    const { dir, ending, json } = project();
    const task = join(scratch(), "task.md");
    write("/", { [task]: "\uFEFFGreet\r\npeople" });
    expect(await ending(3, "vdd", "--task-file", task, "--worktree", "--yes")).toContain(
      ".loops/greet vdd ring 'VDD Planner:",
    );
    await ending(3, "vdd", "Wave", "--worktree", "--yes");
    expect(await ending(2, "next")).toMatch(/several runs.*loops\/wave.*loops\/greet/s);
    expect(await ending(2, "vdd")).toContain("To continue the loop in a worktree");

    expect(await ending(0, "status")).toMatch(
      /greet +vdd +\S+ +PLANNING +waits for an answer\n +wave +vdd +\S+ +PLANNING +waits for an answer/,
    );
    expect(JSON.parse(await ending(2, "status", "--json"))).toMatchObject({
      error: expect.stringContaining("several runs"),
      runs: [{ current_state: "PLANNING" }, { current_state: "PLANNING" }],
    });

    const { details } = await json("next", "--run", "greet");
    expect((await json("vdd", "ring", details.ring)).error).toContain("spec.md is missing");
    write(`${dir}.loops/greet/.scratch/greet`, { "spec.md": "Spec", "issues/01-a.md": "" });
    expect((await json("vdd", "ring", details.ring, "--no-resume")).next).toEqual({
      action: "RUN_AGENT",
      state: "PLANNING",
    });
    const { run_id } = await json("status", "--run", "greet");
    expect(await ending(0, "status", "--run", "greet")).toContain(`gatewright resume --run ${run_id}`);
    expect(await ending(0, "clean")).toContain(`gatewright abort --run ${run_id}`);

    expect(await ending(1, "abort", "--gate", (await json("next", "--run", "wave")).gate)).toContain(
      "continue the loop from its files",
    );
    write(`${dir}.loops`, { "wave/mine.txt": "" });
    expect(await ending(2, "clean")).toContain("not committed: mine.txt");
    git(`${dir}.loops/wave`, "clean", "-fq");
    expect((await json("clean")).removed).toEqual([`${dir}.loops/wave`]);
    expect([read(dir, ".scratch/wave/task.md"), git(dir, "worktree", "list").split("\n").length]).toEqual([
      "Wave\n",
      2,
    ]);
    expect(model.requests).toEqual([]);
  });

  it.each([
    [["vdd"], SHARED, "There is no LOOP.md"],
    [["vdd", "--slug", "greet"], SHARED, "--slug belongs to a new loop"],
    [["vdd", "Greet", "--task-file", "a"], SHARED, "not both"],
    [["vdd", "--task-file", "gone.md"], SHARED, "gone.md cannot be read"],
    [["vdd", "Greet", "--set", "VDD_CODER"], SHARED, "NAME=VALUE"],
    [["vdd", "Greet", "--set", "MVN=mvn"], SHARED, "sets nothing in this workflow"],
    [["vdd", "Greet"], { VDD_ROUNDS: 1 }, 'unknown setting "VDD_ROUNDS"'],
    [["pr"], SHARED, "no finished modernize run"],
  ])("refuses %j", async (args, settings, fault) => {
    const { dir, ending } = project(settings);
    expect(await ending(2, ...args)).toContain(fault);
    expect(git(dir, "status", "--porcelain", "--ignored")).toBe("");
  });

  it("gives bad usage as JSON too", async () => {
    const { json } = project();
    expect(await json("vdd", "--java", "21")).toEqual({ error: expect.stringMatching(/^unknown option '--java'/) });
    expect(await json()).toEqual({ error: "Name a command. See: gatewright --help" });
  });

  it("needs no Maven to pass doctor, unless modernize is asked about", async () => {
    const { json } = project();
    const { ok, checks } = await json("doctor");
    expect([ok, checks.find(({ name }) => name === "gh").status]).toEqual([true, "note"]);
    expect((await json("doctor", "modernize")).ok).toBe(false);
  });
});

describe.runIf(requireTools("tmux"))("gatewright vdd in a terminal", () => {
  function typing(dir, ...args) {
    const session = terminal(dir, ["vdd", ...args], { isolated: true, env });
    const answer = async (question, ...keys) => {
      await session.shows(question);
      session.type(...keys, "Enter");
    };
    return { ...session, answer };
  }

  it("asks for what no flag gives, and takes a changed setting at Model approval", async () => {
    const { dir, json } = project();
    write(dir, { ".scratch/greet-all/spec.md": "Earlier" });
    const { answer, shows, screen, type } = typing(dir, "Greet", "--base", "main");
    await answer("A short name for the feature", "--", "-all");
    await answer("The feature branch");
    await answer("What about minor findings?", "Down");
    await answer("What happens after sign-off?", "Down");
    await answer("An earlier loop left .scratch/greet-all/", "Down");
    await shows("What do you decide?");
    expect(screen("-S", "-")).not.toContain("The base branch");
    expect(read(dir, "LOOP.md")).toContain(
      "Feature branch: greet-all\nTracker: .scratch/greet-all/\nMinors: fix\nPR: manual",
    );
    expect(read(dir, ".scratch/greet-all.1/spec.md")).toBe("Earlier");

    type("Up", "Up", "Enter");
    await answer("Which?", "Down");
    await answer("GATEWRIGHT_MODEL: every role's model", "sonnet");
    await shows("Coder: claude, model sonnet");
    await until(() => /model sonnet.*Approve, and go on/s.test(screen()));
    type("C-c");
    await shows("exit code 3");
    expect((await json("status")).current_state).toBe("MODEL_APPROVAL");
  });

  it("starts nothing when the person leaves a prompt", async () => {
    const { dir } = project();
    const { answer, shows, screen, type } = typing(dir, "Greet");
    await answer("A short name for the feature");
    await shows("The base branch");
    type("C-c");
    await shows("exit code 2");
    expect(screen()).toContain("No run was started.");
    expect([git(dir, "status", "--porcelain", "--ignored"), git(dir, "branch")]).toEqual(["", "* main"]);
  });
});
