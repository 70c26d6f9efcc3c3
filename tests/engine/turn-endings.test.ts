/** What becomes of each way in which a role's program can end. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { start } from "../../src/engine/driving.ts";
import { NeedsPerson, stateOf } from "../../src/engine/index.ts";
import { snapshotFile } from "../../src/engine/run-lock.ts";
import { updatePhase } from "../../src/engine/store.ts";
import { filesOf, git, read, repository, write } from "../support/repository.ts";
import { NO_INPUT, options, toyRun } from "../support/toy-workflow.ts";
import { entryIn, standIn, turnOf } from "./entry.ts";
import { building, invocation, storedRun } from "./stored-run.ts";

const nothing = () => undefined;
const spend = (turn, input, dollars) => turn.report({ type: "usage", usage: { input, cached: 0, output: 0, dollars } });
const judged = (turn, command) => turn.judge({ kind: "shell", command, sandboxed: false }).allowed;

/** `earlier` are the invocations that the entry already has. */
function setUp(behaviours, earlier = []) {
  const entry = entryIn(repository());
  const stored = earlier.map((more, index) =>
    invocation({ number: index + 1, entry: building().entry, role: "Tester", agent: "stand-in", ...more }),
  );
  updatePhase(entry.folder, "build", (phase) => phase.agent_invocations.push(...stored));
  const { role, turns } = standIn(behaviours);
  return { ...entry, role, turns, turn: (state, signal) => entry.work(state, signal).turn(turnOf(role)) };
}

describe("a turn that finishes", () => {
  it("is on the record with what it used and was denied, and gives the end of a long message", async () => {
    const tail = "x".repeat(64 * 1024);
    const long = `git push ${"y".repeat(100)}`;
    const { turn, work, told, host } = setUp([
      (each) => {
        spend(each, 5, 0.25);
        expect([each.conversation, each.signal.aborted]).toEqual([undefined, false]);
        judged(each, long);
        return { kind: "finished", text: `start${tail}` };
      },
    ]);
    const before = performance.now();
    expect(await turn()).toEqual({ text: tail, faults: [] });
    const named = { phase: "build", role: "Tester", folder: "build/turns/1" };
    expect(told("turn-started")).toMatchObject([{ ...named, agent: "stand-in" }]);
    expect(told("turn-ended")).toMatchObject([{ ...named, usage: { input: 5 }, ending: "finished" }]);
    expect(told("turn-ended")[0].seconds).toBeLessThan((performance.now() - before) / 1000);
    expect(told("step-progress")[0].activity).toContain("5 tokens, $0.25");
    expect(told("step-ended")).toMatchObject([{ note: "5 tokens, $0.25 so far", problem: false }]);
    expect(told("warning")).toMatchObject([{ message: `The Tester was denied: ${long.slice(0, 80)}` }]);
    expect(work().invocations()).toMatchObject([{ number: 1, denied: [long] }]);
    expect(existsSync(host.snapshotFile)).toBe(false);
  });

  it("leaves the next one its conversation, the rest of the budget, and what its own role was granted", async () => {
    const earlier = (more, dollars) => ({
      ...more,
      usage: { input: dollars * 40, cached: 0, output: 0, dollars },
      ending: { kind: "finished", text: "earlier" },
    });
    let rulings = [];
    const tries = (each) => {
      rulings = ["curl mine", "git commit -m x", "curl theirs"].map((command) => judged(each, command));
      return { kind: "failed", cause: "auth", message: "Log in." };
    };
    const { work, role, turns } = setUp(
      [tries],
      [
        earlier({ step: "other", conversation: "c", answers: { "curl mine": true } }, 0.25),
        earlier({ entry: 1, conversation: "d", answers: { "curl theirs": true }, role: "Coder" }, 0.5),
      ],
    );
    await expect(work().turn(turnOf(role, { env: { OWN: "o" } }, { followUp: "More" }))).rejects.toThrow("Log in.");
    expect(turns).toMatchObject([
      { prompt: "More", dollarsLeft: 0.25, conversation: { id: "c", usage: { input: 10 } }, env: { OWN: "o" } },
    ]);
    expect(rulings).toEqual([true, false, false]);
    expect(work().invocations()).toHaveLength(3);
  });

  it("is not started again when the person refuses all that it asked for", async () => {
    const { turn, turns, work, told } = setUp([(each) => void judged(each, "curl a")]);
    const { question } = await turn().catch((suspension) => suspension);
    expect(await turn({ answers: { [question.id]: "deny" } })).toEqual({ text: "done", faults: [] });
    expect([turns.length, work().invocations()[0].answers, told("warning")]).toEqual([1, { "curl a": false }, []]);
    expect(question.id).toMatch(/^permission-1-\w{12}$/);
  });
});

describe("a turn that does not finish", () => {
  it.each([
    ["stops at a limit of its own", { kind: "over-budget" }, "a spending limit of its own", true],
    ["cancels it unasked", { kind: "cancelled" }, "It cancelled the turn", false],
    ["loses a conversation that it never had", { kind: "failed", cause: "lost-conversation", message: "?" }, "?", true],
  ])("fails when its program %s", async (_, ending, message, needsPerson) => {
    const { turn, folder } = setUp([() => ending]);
    const error = await turn().catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(error.message).toContain(join(folder, "build/turns/1"));
    expect(error instanceof NeedsPerson).toBe(needsPerson);
  });

  it("is not started afresh when a resumed conversation fails for another reason", async () => {
    const loggedOut = () => ({ kind: "failed", cause: "auth", message: "Log in." });
    const { turn } = setUp([loggedOut], [{ conversation: "c", ending: { kind: "interrupted" } }]);
    await expect(turn()).rejects.toThrow("Log in.");
  });

  it.each([
    [0, undefined, 30],
    [2, undefined, 120],
    [9, undefined, 1800],
    [0, 5, 1],
  ])("after %i rate limits, and told to wait until %s, waits %i s", async (count, until, seconds) => {
    const pause = new AbortController();
    const past = { ending: { kind: "rate-limited", until: "2020-01-01T00:00:00Z" } };
    const { turn, work, host, events, told } = setUp(
      [() => ({ kind: "rate-limited", until, message: "429" })],
      [{ ending: { kind: "interrupted" } }, ...Array(count).fill(past)],
    );
    host.emit = (event) => events.push(event) && event.type === "turn-ended" && pause.abort();
    const before = Date.now();
    await expect(turn({}, pause.signal)).rejects.toThrow("aborted");
    const waitsFrom = Date.parse(work().invocations().at(-1).ending.until) - seconds * 1000;
    expect(waitsFrom).toBeGreaterThanOrEqual(before);
    expect(waitsFrom).toBeLessThanOrEqual(Date.now());
    expect(told("warning")).toMatchObject([{ message: expect.stringMatching(/rate-limited.*429$/) }]);
  });
});

it("a turn shows how long a stored rate limit still holds, and a pause ends the wait", async () => {
  const pause = new AbortController();
  const until = new Date(Date.now() + 150 * 60_000).toISOString();
  const { turn, host, events, told, turns } = setUp([], [{ ending: { kind: "rate-limited", until } }]);
  host.emit = (event) => events.push(event) && event.type === "step-progress" && pause.abort();
  await expect(turn({}, pause.signal)).rejects.toThrow("aborted");
  expect([told("step-progress")[0].activity, turns]).toEqual([expect.stringMatching(/^rate limit: 2 h \d+ min/), []]);
});

describe("after a crash", () => {
  it("before the program started, the turn starts it, with the program's own leftovers tidied", async () => {
    const { turn, role, root, work } = setUp([nothing], [{}]);
    const tidied = [];
    role.agent.tidy = async (folders) => tidied.push(...folders);
    expect(await turn()).toEqual({ text: "done", faults: [] });
    expect(tidied).toEqual([root, root, join(root, ".git")]);
    expect(work().invocations()).toMatchObject([{ ending: { kind: "interrupted" } }, { ending: { kind: "finished" } }]);
  });

  it.each([
    ["test/a.txt", []],
    ["README.md", ["changed README.md"]],
  ])("of git by Ctrl-C, just after the check of a change to %s, the turn keeps its verdict", async (path, faults) => {
    const act = (turn) => {
      write(turn.cwd, { [path]: "changed" });
      judged(turn, "curl a");
    };
    const [{ role }, pause, results] = [standIn([act, nothing]), new AbortController(), []];
    const BUILD = async (work) => {
      const own = await work.worktree({ commit: "main" });
      const keep = own.keep.bind(own);
      if (!pause.signal.aborted)
        own.keep = (...args) => keep(...args).then(() => pause.abort() ?? Promise.reject(new Error("SIGINT")));
      results.push(await work.turn(turnOf(role, { worktree: { own, tree: await own.treeOf("main") } })));
      return { outcome: "built" };
    };
    const run = storedRun(building(), repository(), { BUILD });
    for (const more of [{ signal: pause.signal }, {}]) await start(run, NO_INPUT, options(more));
    expect(results).toMatchObject([{ faults }]);
  });

  it("during a turn, forged state is put back before it is read, and the turn fails on its first baseline", async () => {
    const dir = repository();
    const results = [];
    let disk = {};
    const forge = () => {
      write(dir, { "README.md": "out of scope", ".toy/build/state.json": "{" });
      disk = filesOf(dir, null);
    };
    const { role, turns } = standIn([forge]);
    const run = toyRun(dir, {
      BUILD: async (work) => results.push(await work.turn(turnOf(role))) && { outcome: "built" },
    });
    await start(run, NO_INPUT, options({ yes: true }));
    // The run's files and the snapshot go back to how a kill -9 in the turn would have left them.
    const snapshot = snapshotFile(run, { dir, commonDir: join(dir, ".git") }).slice(dir.length + 1);
    write(
      dir,
      Object.fromEntries(Object.entries(disk).filter(([name]) => name === snapshot || name.startsWith(".toy/"))),
    );
    expect(stateOf(run).current_state).toBe("BUILD");

    await start(run, NO_INPUT, options());
    expect([turns.length, results[1].faults]).toEqual([1, ["changed the run's build/state.json", "changed README.md"]]);
    expect([stateOf(run).outcome, read(dir, "README.md")]).toEqual(["finished", "out of scope"]);
  });
});

it("a turn that waits for a person goes on from the files that it left, which a ref keeps", async () => {
  const asks = (turn) => {
    write(turn.cwd, { "test/half.txt": "half" });
    judged(turn, "curl a");
  };
  const { work, role, root } = setUp([asks, nothing]);
  const own = await work().worktree({ commit: "HEAD" });
  const request = turnOf(role, { worktree: { own, tree: await own.treeOf("HEAD") } });
  const { question } = await work()
    .turn(request)
    .catch((suspension) => suspension);
  await work({ answers: { [question.id]: "allow" } }).turn(request);
  expect(read(own.dir, "test/half.txt")).toBe("half");
  const kept = git(root, "for-each-ref", "--format=%(refname)", "refs/gatewright");
  expect(kept).toMatch(/^\S+\/invocation-1$/);
  expect(git(root, "show", `${kept}:test/half.txt`)).toBe("half");
});
