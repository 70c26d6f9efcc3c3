import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { Suspension, spendingByRole } from "../../src/engine/index.ts";
import { repository, scratch } from "../support/repository.ts";
import { entryIn, standIn, turnOf } from "./entry.ts";

const STEP = { id: "count", title: "Count", result: z.int(), describe: (n) => ({ note: `${n} found` }) };
const NAMED = { phase: "build", step: "count", title: "Count" };

describe("a step", () => {
  it("tells of its start, its progress and its result, and not again within the entry", async () => {
    const { work, events } = entryIn(scratch());
    const count = async (progress) => {
      progress("halfway");
      return 7;
    };
    const before = performance.now();
    await work().step(STEP, count);
    const passed = (performance.now() - before) / 1000;
    expect(await work().step(STEP, async () => 8)).toBe(7);
    expect(events).toEqual([
      { type: "step-started", ...NAMED },
      { type: "step-progress", ...NAMED, activity: "halfway" },
      { type: "step-ended", ...NAMED, status: "finished", seconds: expect.any(Number), note: "7 found" },
    ]);
    expect(events[2].seconds).toBeLessThanOrEqual(passed + 0.001);
  });

  it("with inputs says once in a later entry that it is reused", async () => {
    const { work, events } = entryIn(scratch());
    const keyed = { ...STEP, inputs: { tree: "a" }, keep: (n) => n === 7 };
    await work().step(keyed, async () => 7);
    events.length = 0;
    for (const _ of [1, 2]) expect(await work({ entry: 9 }).step(keyed, async () => 8)).toBe(7);
    expect(events).toEqual([{ type: "step-ended", ...NAMED, status: "reused", seconds: 0, note: "7 found" }]);
  });

  it("that throws is recorded as failed, and runs again", async () => {
    const { work, events } = entryIn(scratch());
    await expect(work().step(STEP, () => Promise.reject(new Error("boom")))).rejects.toThrow("boom");
    expect([work().recordOf("count").status, events.at(-1).status]).toEqual(["failed", "failed"]);
    expect(await work().step(STEP, async () => 8)).toBe(8);
  });

  it("that asks a question has not failed", async () => {
    const { work, told } = entryIn(scratch());
    const ask = (each) => each.step(STEP, async () => Number(each.ask({ id: "q", text: "How many?" })));
    await expect(ask(work())).rejects.toThrow(Suspension);
    expect([work().recordOf("count").status, told("step-ended")]).toEqual(["running", []]);
    expect(await ask(work({ answers: { q: "3" } }))).toBe(3);
  });

  it("does not start once the run is paused", async () => {
    const { work } = entryIn(scratch());
    await expect(work({}, AbortSignal.abort()).step(STEP, async () => 7)).rejects.toThrow("aborted");
    expect(work().recordOf("count")).toBeUndefined();
  });

  it.each([
    ["of another shape", z.int(), "seven"],
    ["that JSON would change", z.date(), new Date()],
  ])("fails at once with a result %s", async (_, result, value) => {
    const { work } = entryIn(scratch());
    await expect(work().step({ ...STEP, result }, async () => value)).rejects.toThrow(/"count" gave a result that/);
    expect(work().recordOf("count").status).toBe("failed");
  });

  it("does not hand back a stored result of another shape", async () => {
    const { work } = entryIn(scratch());
    await work().step({ ...STEP, result: z.string() }, async () => "seven");
    await expect(work().step(STEP, async () => 7)).rejects.toThrow(/build\/state\.json is damaged/);
  });
});

describe("a state's work", () => {
  it("gives a notice once in an entry, and a warning each time", async () => {
    const { work, events } = entryIn(scratch());
    for (const message of ["first", "again"]) {
      await work().tell("hello", message);
      work().warn(message);
    }
    expect(events.map(({ type, message }) => `${type} ${message}`)).toEqual([
      "notice first",
      "warning first",
      "warning again",
    ]);
  });

  it("cannot reach a phase that the table lacks", () => {
    expect(() => entryIn(scratch()).work().in("biuld")).toThrow('no phase "biuld". It has: draft, build');
  });

  it("keeps the turns of two phases apart when they have one id", async () => {
    const { work } = entryIn(repository());
    const { role } = standIn(["first", "second"].map((text) => () => ({ kind: "finished", text })));
    expect((await work().turn(turnOf(role))).text).toBe("first");
    expect((await work().in("draft").turn(turnOf(role))).text).toBe("second");
    expect(spendingByRole(work().invocations())).toMatchObject([{ turns: 2 }]);
  });

  it("adds to its phase's outputs, which later entries and other phases can read", () => {
    const { work, folder } = entryIn(scratch());
    work().setOutputs({ a: 1, b: 1 });
    work({ entry: 9 }).setOutputs({ b: 2 });
    const other = work().in("draft");
    const all = z.record(z.string(), z.int());
    expect([other.dir, other.outputs(all)]).toEqual([join(folder, "draft"), {}]);
    expect(other.in("build").outputs(all)).toEqual({ a: 1, b: 2 });
  });
});
