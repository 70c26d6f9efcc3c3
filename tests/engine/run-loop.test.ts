/** The driver, taking up runs that were stored at a given point. */
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { DRIVEN_ELSEWHERE, loadDriver, openProject, stateOf, statusOf } from "../../src/engine/index.ts";
import { lockRun } from "../../src/engine/run-lock.ts";
import { filesOf, git, read, repository, write } from "../support/repository.ts";
import { draft, flag, NO_INPUT, options, toyRun } from "../support/toy-workflow.ts";
import { entryIn } from "./entry.ts";
import { asking, building, decided, decisionAt, drafting, RUN_ID, reviewing, storedRun } from "./stored-run.ts";

const { actOnDecision, cleanRun, DriverAttached, decide, resume, start } = await loadDriver();

const at = (state, work) => storedRun(state, repository(), work);
const say = (run, verdict, more = {}) => decide(run, { verdict, settings: NO_INPUT, ...more });
const typesOf = (events) => events.map(({ type }) => type);
async function go(run, more, input = NO_INPUT) {
  const driving = options(more);
  await resume(run, input, driving);
  return driving.events;
}
async function amendCode(run, more) {
  Object.assign(await run.workflow.load(), more);
  return run;
}
/** As another process leaves it. */
function record(run, verdict, name = stateOf(run).gate.id) {
  write(run.folder, { [`decisions/${name}.json`]: JSON.stringify(decisionAt(stateOf(run), verdict)) });
}

describe("a driver", () => {
  it("starts a run with the workflow's warnings, and logs every event but progress", async () => {
    const DRAFT = async (work) => {
      await work.step({ id: "s", title: "S", result: z.unknown() }, async (progress) => progress("half"));
      return { ...(await draft(work)), draft: join(work.runFolder, "pr.md") };
    };
    const run = await amendCode(toyRun(repository(), { DRAFT }), { check: async () => ["Careful."] });
    const drivers = [];
    const driving = options({ onAttached: () => drivers.push(statusOf(run).driver_pid) });
    await start(run, NO_INPUT, driving);
    expect(typesOf(driving.events).join(" ")).toBe(
      "run-started state-entered state-entered warning work-started step-started step-progress step-ended state-entered gate-opened",
    );
    const logged = read(run.folder, "events.jsonl").trim().split("\n").map(JSON.parse);
    expect(logged).toEqual(driving.events.filter(({ type }) => type !== "step-progress"));
    expect(drivers).toEqual([process.pid]);
    expect(statusOf(run)).toMatchObject({
      run_id: expect.stringMatching(/^\d{8}-\d{6}-[0-9a-f]{4}$/),
      driver_pid: null,
      next: { draft: join(run.folder, "pr.md") },
    });
    expect(existsSync(join(run.folder, "archive"))).toBe(false);
  });

  it("continues an unfinished run without checking the project anew, also one that began during the check", async () => {
    const unfinished = await amendCode(at(reviewing()), { check: () => Promise.reject(new Error("dirty")) });
    const raced = toyRun(repository());
    await amendCode(raced, { check: async ({ dir }) => storedRun(reviewing(), dir) && [] });
    for (const run of [unfinished, raced]) {
      await start(run, NO_INPUT, options());
      expect(stateOf(run)).toMatchObject({ run_id: RUN_ID, current_state: "REVIEW" });
    }
  });

  it("takes no result from a step whose worktree was deleted, and says that it starts again", async () => {
    let tries = 0;
    const BUILD = async (work) => {
      const { dir } = await work.worktree({ commit: "main" });
      await work.step({ id: "s", title: "", result: z.unknown() }, async () => {
        if (++tries === 1) rmSync(dir, { recursive: true });
      });
      return { outcome: "built" };
    };
    const events = await go(at(building(), { BUILD }));
    expect([tries, events[1].message]).toEqual([2, expect.stringContaining("it is made again")]);
  });

  it("records each failed attempt, and tells of it", async () => {
    const run = at(building(), { BUILD: () => Promise.reject(new Error("boom")) });
    const events = await go(run, { yes: true });
    const failure = { type: "work-failed", phase: "build", error: "boom" };
    expect(events.filter(({ type }) => /^(work-|warning)/.test(type))).toMatchObject([
      { attempt: 1 },
      failure,
      { attempt: 2 },
      failure,
    ]);
    expect(JSON.parse(read(run.folder, "build/state.json")).errors).toMatchObject([
      { entry: 3, message: "boom" },
      { entry: 4, message: "boom" },
    ]);
  });

  it("stops at a full disk, which costs no attempt", async () => {
    const run = at(building(), { BUILD: () => Promise.reject(Object.assign(new Error("full"), { code: "ENOSPC" })) });
    await expect(go(run)).rejects.toThrow("full");
    expect(stateOf(run)).toMatchObject({ current_state: "BUILD", attempt: 1 });
  });

  it("names a state that the workflow has no work for", async () => {
    await expect(go(at(building(), { BUILD: undefined }))).rejects.toThrow("no work for BUILD");
  });

  it("does not write on into a run folder that was deleted under it", async () => {
    const BUILD = async ({ runFolder }) => rmSync(runFolder, { recursive: true }) ?? { outcome: "built" };
    const run = at(building(), { BUILD });
    await expect(go(run)).rejects.toThrow(/The run's folder .* is gone/);
    expect(existsSync(run.folder)).toBe(false);
  });

  it("that is paused says so, and starts no work", async () => {
    expect(typesOf(await go(at(building()), { signal: AbortSignal.abort() }))).toEqual(["paused"]);
  });

  it("lets an abort win over work that finishes at the same moment", async () => {
    const run = at(building(), { BUILD: () => say(run, "abort").then(() => ({ outcome: "built" })) });
    expect((await go(run)).at(-1)).toMatchObject({ type: "run-ended", outcome: "aborted" });
  });

  it("leaves a run that has ended as it is, and one that is driven elsewhere", async () => {
    const [ended, mirrored] = [at(decided(drafting(), "abort")), at(drafting())];
    const before = filesOf(ended.folder);
    await go(ended);
    expect(filesOf(ended.folder)).toEqual(before);
    write(mirrored.folder, { [DRIVEN_ELSEWHERE]: "A fleet drives it.\n" });
    await expect(go(mirrored)).rejects.toThrow(/^A fleet drives it\.$/);
  });

  it("does not keep another project of the repository from being driven", async () => {
    const dir = repository({ "a/pom.xml": "", "b/pom.xml": "" });
    const lock = async (name) => lockRun(toyRun(join(dir, name)), await openProject(join(dir, name)));
    const held = [await lock("a"), await lock("b")];
    await expect(lock("a")).rejects.toThrow(DriverAttached);
    for (const each of held) each.release();
  });
});

describe("a driver at a gate", () => {
  it("takes no default without --yes, and shows the person what is due", async () => {
    const [run, shown] = [at(asking({ default: "a" })), []];
    await go(run, { attend: async (next) => shown.push(next) });
    expect(shown).toEqual([expect.objectContaining({ action: "AWAIT_ANSWER", default: "a" })]);
    expect(stateOf(run).decisions).toEqual([]);
  });

  it("says why --yes does not approve, and only to one who gave it", async () => {
    const run = at(reviewing({ needs_person: "the score is low" }));
    expect(await go(run)).toEqual([]);
    expect(await go(run, { yes: true })).toMatchObject([{ message: "--yes does not approve this: the score is low" }]);
  });

  it("with --yes does not approve a report that has changed", async () => {
    const run = at(reviewing());
    writeFileSync(join(run.folder, "draft.md"), "edited");
    await expect(go(run, { yes: true })).rejects.toThrow("would be stale");
  });

  it("goes on as soon as the person who attends has decided", async () => {
    const run = at(reviewing());
    let attached = 0;
    await go(run, { attend: () => say(run, "approve"), onAttached: () => attached++ });
    expect([stateOf(run).outcome, attached]).toEqual(["finished", 1]);
  });

  it("with --yes gives way to a person who decides first", async () => {
    const run = at(drafting(), { DRAFT: (work) => draft(work, { branch: "main" }) });
    const person = ({ type }) => type === "gate-opened" && setImmediate(() => record(run, "approve"));
    await go(run, { yes: true, onEvent: person });
    expect(stateOf(run)).toMatchObject({ outcome: "finished", decisions: [{ by: "ann" }] });
  });

  it("leaves a decision that came as it left to whoever took the run, but hides no other error", async () => {
    const leaving = (run, files) => ({
      attend: async () =>
        void setImmediate(() => {
          record(run, "approve");
          write(run.folder, files);
        }),
    });
    const [taken, damaged] = [at(reviewing()), at(reviewing())];
    await go(taken, leaving(taken, { [DRIVEN_ELSEWHERE]: "" }));
    expect(stateOf(taken).current_state).toBe("REVIEW");
    await expect(go(damaged, leaving(damaged, { "build/state.json": "{" }))).rejects.toThrow("cannot be read");
  });

  it("acts on a recorded decision, and amends settings on the record", async () => {
    const run = at(reviewing(), { BUILD: async (work) => work.ask({ id: "q", text: "?" }) });
    record(run, "approve");
    await actOnDecision(run, {}, options());
    expect(statusOf(run).next.action).toBe("AWAIT_ANSWER");
    expect(await go(run, {}, flag("TRIES", "5"))).toMatchObject([{ type: "setting-amended", key: "TRIES" }]);
    expect(stateOf(run).settings.TRIES.value).toBe(5);
  });
});

describe("the end of a run", () => {
  async function abortedWithBranch() {
    const { root, work } = entryIn(repository());
    const { dir } = await work().worktree({ commit: "main", branch: "toy" });
    const run = toyRun(root);
    record(run, "abort", `abort-${RUN_ID}`);
    return { run, dir };
  }

  it("by an abort that no driver saw frees its branch, whatever flags come with it", async () => {
    const { run, dir } = await abortedWithBranch();
    expect(typesOf(await go(run, {}, flag("COLOUR", "plaid")))).toEqual(["decided", "state-entered", "run-ended"]);
    expect(git(dir, "branch", "--show-current")).toBe("");
  });

  it("is written before the next run archives it, which tells only of the edits that it saved", async () => {
    const { run, dir } = await abortedWithBranch();
    write(dir, { "mine.txt": "mine" });
    const driving = options();
    await start(run, NO_INPUT, driving);
    const archive = join(run.folder, "archive", RUN_ID);
    expect(JSON.parse(read(archive, "state.json")).outcome).toBe("aborted");
    expect(readdirSync(archive).sort()).toEqual(["build", "decisions", "draft.md", "events.jsonl", "state.json"]);
    expect(typesOf(driving.events)).not.toContain("run-ended");
    const { ref } = driving.events.find(({ type }) => type === "work-saved");
    expect([git(run.projectDir, "show", `${ref}:mine.txt`), existsSync(join(archive, "build/worktree"))]).toEqual([
      "mine",
      false,
    ]);
  });

  it("lets the workflow clean up worktrees of its own, and leaves the run free", async () => {
    const run = await amendCode(at(decided(drafting(), "abort")), { clean: async ({ dir }) => [join(dir, "own")] });
    expect(await cleanRun(run, () => undefined)).toEqual([join(run.projectDir, "own")]);
    expect(readdirSync(join(run.projectDir, ".git/gatewright"))).toEqual([expect.stringMatching(/\.lock$/)]);
    (await lockRun(run, await openProject(run.projectDir))).release();
  });
});
