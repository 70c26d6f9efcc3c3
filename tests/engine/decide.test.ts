import { existsSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { amendmentsFor } from "../../src/engine/amendments.ts";
import { decide, requireOpenGate } from "../../src/engine/driving.ts";
import { statusOf } from "../../src/engine/index.ts";
import { git, read, repository, write } from "../support/repository.ts";
import { flag, NO_INPUT } from "../support/toy-workflow.ts";
import { asking, building, decided, decisionAt, drafting, failed, RUN_ID, reviewing, storedRun } from "./stored-run.ts";

const say = (run, verdict, more = {}) => decide(run, { verdict, settings: NO_INPUT, ...more });
const answer = (question, text) => say(storedRun(asking(question)), "answer", { text }).then((made) => made.text);
const LONGEST = "x".repeat(64 * 1024);

describe("a decision", () => {
  it("is stored under its gate's id, with who made it and what they saw", async () => {
    const run = storedRun(reviewing());
    await say(run, "approve", { gate: "draft-1-abcd", text: "fine" });
    expect(JSON.parse(read(run.folder, "decisions/draft-1-abcd.json"))).toEqual({
      ...decisionAt(reviewing(), "approve", { text: "fine", by: userInfo().username, at: expect.any(String) }),
      report_sha256: reviewing().gate.review.report_sha256,
      tree: "tree",
    });
  });

  it("is refused, and can be known to be, where its gate is not the open one", async () => {
    const refusal = (state, verdict, gate) => () => requireOpenGate(storedRun(state), { verdict, gate });
    expect(refusal(drafting(), "approve")).toThrow("No gate is open: the run is in DRAFT");
    expect(refusal(drafting(), "abort", "old")).toThrow(/"old" is not a gate .* No gate is open/);
    expect(refusal(reviewing(), "approve", "old")).toThrow("The open gate is draft-1-abcd");
    expect(refusal(building(), "approve", "draft-1-abcd")).toThrow("already decided: approve, by ann at noon");
    expect(refusal(decided(drafting(), "abort"), "retry")).toThrow("has ended (aborted)");
    expect(refusal(reviewing(), "answer")).toThrow("takes approve or reject (or abort), not answer");
    expect(refusal(failed(building()), "retry", "failure-2-abcd")).not.toThrow();
  });

  it("is made once when two people decide together", async () => {
    const run = storedRun(reviewing());
    const [first, second] = await Promise.allSettled(["first", "second"].map((text) => say(run, "approve", { text })));
    expect([first.status, second.reason.message]).toEqual(["fulfilled", expect.stringContaining("already decided")]);
    expect(JSON.parse(read(run.folder, "decisions/draft-1-abcd.json")).text).toBe("first");
  });

  it("to abort overtakes one that no driver has acted on, unless it names that gate", async () => {
    const run = storedRun(reviewing());
    await say(run, "approve");
    await expect(say(run, "abort", { gate: "draft-1-abcd" })).rejects.toThrow("already decided: approve");
    expect((await say(run, "abort")).gate).toBeUndefined();
    expect(statusOf(run).next).toEqual({ action: "DONE", outcome: "aborted" });
    await expect(say(run, "abort")).rejects.toThrow("The run was aborted by");
  });

  it("to abort at a gate needs no fresh report, and amends nothing", async () => {
    const run = storedRun(reviewing({ report_sha256: "other", draft: "gone.md" }));
    const decision = await say(run, "abort", { settings: flag("COLOUR", "plaid") });
    expect([decision.gate, decision.settings]).toEqual(["draft-1-abcd", {}]);
    expect(existsSync(join(run.folder, `decisions/abort-${RUN_ID}.json`))).toBe(true);
  });

  it.each([
    ["another gate", { gate: "draft-9-abcd" }],
    ["a verdict that the gate does not take", { verdict: "retry" }],
  ])("on disk for %s is named as damaged", (_, more) => {
    const run = storedRun(reviewing());
    write(run.folder, { "decisions/draft-1-abcd.json": JSON.stringify(decisionAt(reviewing(), "approve", more)) });
    expect(() => statusOf(run)).toThrow(/draft-1-abcd\.json is damaged/);
  });

  it("is not recorded beside a damaged phase", async () => {
    const run = storedRun(reviewing());
    write(run.folder, { "build/state.json": "{" });
    await expect(say(run, "approve")).rejects.toThrow(/build\/state\.json/);
    expect(existsSync(join(run.folder, "decisions"))).toBe(false);
  });
});

describe("an answer", () => {
  it("is kept as it was typed, up to its limit, and is never empty", async () => {
    expect(await answer({}, " as typed\n")).toBe(" as typed\n");
    expect(await answer({}, LONGEST)).toBe(LONGEST);
    await expect(answer({}, `${LONGEST}x`)).rejects.toThrow("at most 65536 characters");
    for (const text of [undefined, " \n"]) await expect(answer({}, text)).rejects.toThrow("The answer is empty");
    await expect(say(storedRun(reviewing()), "reject")).rejects.toThrow("needs its reason");
  });

  it("is stored as the choice is spelled", async () => {
    expect(await answer({ choices: ["No", "Yes"] }, " yES ")).toBe("Yes");
    await expect(answer({ choices: ["No", "Yes"] }, "y")).rejects.toThrow("not one of the answers: No, Yes");
  });

  it("has to hold a keyword as a whole word", async () => {
    const keywords = ["keep", "drop"];
    expect(await answer({ keywords }, "Well: DROP, I say")).toBe("Well: DROP, I say");
    await expect(answer({ keywords }, "the dropdown")).rejects.toThrow("one of these words: keep, drop");
  });
});

describe("an approval", () => {
  it("records the draft as the person left it, and needs one", async () => {
    const run = storedRun(reviewing({ draft: "pr.md" }));
    await expect(say(run, "approve")).rejects.toThrow("is empty or gone");
    write(run.folder, { "pr.md": " \n" });
    await expect(say(run, "approve")).rejects.toThrow("is empty or gone");
    write(run.folder, { "pr.md": `${LONGEST}x` });
    await expect(say(run, "approve")).rejects.toThrow("is longer than");
    write(run.folder, { "pr.md": `\ufeff${LONGEST}` });
    expect((await say(run, "approve")).draft).toBe(LONGEST);
  });

  it("is stale once the report is gone", async () => {
    const run = storedRun(reviewing());
    rmSync(join(run.folder, "draft.md"));
    await expect(say(run, "approve")).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining("gatewright reject --gate draft-1-abcd"),
    });
  });

  it("holds for a branch that still has the tree that was shown", async () => {
    const dir = repository();
    const tree = git(dir, "rev-parse", "main^{tree}");
    expect(await say(storedRun(reviewing({ branch: "main", tree }), dir), "approve")).toMatchObject({ tree });
  });
});

describe("a later command's settings", () => {
  const dir = repository({ "gatewright.json": '{"COLOUR":"green","TRIES":5}', "other.json": '{"COLOUR":"sky blue"}' });
  const run = storedRun(drafting(), dir);
  const amended = (state, input, reread = false) => amendmentsFor(run, state, input, reread);
  const flagged = (value, from) => ({ value, source: "flag", from });

  it("outdate a report only when they change what it shows", async () => {
    expect(await amended(reviewing(), flag("TRIES", "3"))).toEqual({
      changes: { TRIES: flagged(3, "--tries") },
      outdatedBy: [],
    });
    expect((await amended(reviewing(), flag("COLOUR", "red"))).outdatedBy).toEqual([]);
    expect((await amended(drafting(), flag("COLOUR", "blue"))).outdatedBy).toEqual([]);
  });

  it("are named as they would be typed", async () => {
    const set = { flags: { COLOUR: { flag: "--set COLOUR=", value: "blue" } }, env: {} };
    expect((await amended(reviewing(), set)).outdatedBy).toEqual(["--set COLOUR=blue"]);
    const file = { ...NO_INPUT, configFile: join(dir, "other.json") };
    expect((await amended(reviewing(), file)).outdatedBy).toEqual(["COLOUR 'sky blue'"]);
  });

  it("may repeat a fixed value, and leave it alone when only a file has another", async () => {
    expect((await amended(building(), flag("COLOUR", "red"))).changes).toEqual({});
    expect(Object.keys((await amended(building(), NO_INPUT, true)).changes)).toEqual(["TRIES"]);
    await expect(amended(building(), flag("COLOUR", "blue"))).rejects.toThrow("too late for --colour blue");
  });

  it("have the workflow check the project again only for a rejection or a change", async () => {
    const settings = { COLOUR: flagged("plaid", "--colour"), TRIES: flagged(2, "--tries") };
    const state = { ...reviewing(), settings };
    expect((await amended(state, flag("TRIES", "2"))).changes).toEqual({});
    await expect(amended(state, flag("TRIES", "3"))).rejects.toThrow("no colour");
    await expect(amended(state, NO_INPUT, true)).rejects.toThrow("no colour");
  });
});
