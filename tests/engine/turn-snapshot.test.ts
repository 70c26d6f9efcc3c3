import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readSnapshot, restoreRun, takeSnapshot } from "../../src/engine/turns/turn-snapshot.ts";
import { filesOf, read, scratch, write } from "../support/repository.ts";

const BASELINE = { head: "h", branch: "b", files: {}, ignored: [], refs: {}, control: {} };
const TURN = "build/turns/1";

function snapshotted(files) {
  const [folder, record] = [scratch(), join(scratch(), "turn.json")];
  write(folder, files);
  return { folder, record, snapshot: takeSnapshot(record, folder, TURN, BASELINE) };
}

it("puts back state and decisions, takes other changed data away, and keeps what the agent wrote", () => {
  const whole = { "state.json": "run", "build/state.json": "phase", "decisions/a.json": "yes" };
  const { folder, record, snapshot } = snapshotted({ ...whole, "build/score.json": "40" });
  const forged = { "state.json": "x", "decisions/a.json": "x", "decisions/b.json": "x", "build/score.json": "99" };
  write(folder, forged);
  rmSync(join(folder, "build/state.json"));
  const restored = restoreRun(record, snapshot, folder);
  expect(restored.tampered.toSorted()).toEqual([...Object.keys(forged), "build/state.json"].sort());
  expect(filesOf(join(folder, TURN, "tampered"))).toEqual(forged);
  rmSync(join(folder, TURN), { recursive: true });
  expect(filesOf(folder)).toEqual(whole);

  write(folder, { "state.json": "the engine's next" });
  expect([restoreRun(record, restored, folder), read(folder, "state.json")]).toEqual([restored, "the engine's next"]);
});

it("still knows what was changed after a crash that came once it was put back", () => {
  const { folder, record, snapshot } = snapshotted({ "state.json": "run" });
  write(folder, { "state.json": "forged" });
  restoreRun(record, snapshot, folder);
  expect(restoreRun(record, readSnapshot(record, folder), folder).tampered).toEqual(["state.json"]);
});

it("holds an abort, logs, transcripts, worktrees and earlier runs against nobody", () => {
  const { folder, record, snapshot } = snapshotted({});
  const free = [
    "decisions/abort-1.json",
    "events.jsonl",
    `${TURN}/live.json`,
    "build/worktree/a.json",
    "archive/a.json",
  ];
  for (const name of free) write(folder, { [name]: "" });
  expect(restoreRun(record, snapshot, folder).tampered).toEqual([]);
});

it("finds the snapshot of a turn that was cut short, and not that of an earlier run", () => {
  const { folder, record, snapshot } = snapshotted({ [`${TURN}/live.json`]: "" });
  expect(readSnapshot(record, folder)).toEqual(snapshot);
  expect([readSnapshot(record, scratch()), readSnapshot(`${record}.absent`, folder)]).toEqual([undefined, undefined]);
});
