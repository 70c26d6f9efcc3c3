/** Which role gets a message from the user. The agent program is the in-process stand-in of loop.ts. */
import { expect, it } from "vitest";
import { read } from "../../support/repository.ts";
import { loopFrom, project } from "./loop.ts";

// After loop.ts, so that they get its stand-in.
const { tell } = await import("../../../src/engine/driving.ts");
const { runOf } = await import("../../../src/engine/index.ts");
const { vdd } = await import("../../../src/workflows/vdd/index.ts");

const told = (turns) => turns.map(({ role, prompt }) => [role, prompt.includes("Use tabs")]);

it("gives a message that comes as the role finishes to that role, and to no later one", async () => {
  const dir = project();
  const { turns, next } = await loopFrom(
    { Coder: [({ best }) => tell(runOf(vdd, dir), "Use tabs") && best()] },
    { dir },
  );
  expect(told(turns)).toEqual([
    ["Coder", false],
    ["Coder", true],
    ["Code-Reviewer", false],
    ["PR-Author", false],
  ]);
  expect([turns[1].isResumed, next().outcome]).toEqual([true, "finished"]);
});

it("keeps a message while no driver runs, and repeats it after the program has crashed", async () => {
  const crashes = () => ({ kind: "failed", cause: "crash", message: "It crashed" });
  const { run, turns, decide } = await loopFrom({ Coder: [() => "QUESTION: Which?", crashes] });
  expect(tell(run, "Use tabs").role).toBeNull();
  await decide("answer", "That one");
  expect(told(turns).slice(1, 4)).toEqual([
    ["Coder", true],
    ["Coder", true],
    ["Code-Reviewer", false],
  ]);
});

it("warns when the run finishes before any role gets the message", async () => {
  const dir = project();
  const onEvent = ({ type, state }) =>
    type === "work-started" && state === "CLOSING" && tell(runOf(vdd, dir), "Use tabs");
  const { run } = await loopFrom({}, { dir, driving: { onEvent } });
  expect(read(run.folder, "events.jsonl")).toContain("before any role got your message: Use tabs");
});
