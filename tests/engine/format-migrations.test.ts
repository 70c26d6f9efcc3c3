import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { pendingDecision } from "../../src/engine/decision-files.ts";
import { FORMAT_VERSION } from "../../src/engine/state.ts";
import { readPhase, readState, writeState } from "../../src/engine/store.ts";
import { scratch, write } from "../support/repository.ts";
import { TOY_TABLE } from "../support/toy-workflow.ts";
import { building } from "./stored-run.ts";

// Two made-up formats before the first real one, in which three fields had other names.
vi.mock("../../src/engine/format-migrations.ts", () => ({
  FORMAT_MIGRATIONS: {
    [-1]: { run: ({ at, ...rest }) => ({ ...rest, position: at }) },
    0: {
      run: ({ position, ...rest }) => ({ ...rest, current_state: position }),
      decision: ({ who, ...rest }) => ({ ...rest, by: who }),
    },
  },
}));

const DECISION = { format_version: -1, verdict: "abort", who: "me", at: "now", automatic: false, settings: {} };

function oldRun(format_version = -1) {
  const { current_state, ...state } = building();
  const folder = scratch();
  write(folder, {
    "state.json": JSON.stringify({ ...state, format_version, at: current_state, decisions: [DECISION] }),
    "build/state.json": JSON.stringify({
      format_version,
      steps: {},
      outputs: { a: 1 },
      errors: [],
      agent_invocations: [],
    }),
    [`decisions/abort-${state.run_id}.json`]: JSON.stringify(DECISION),
  });
  return { folder, stored: () => readFileSync(join(folder, "state.json"), "utf8") };
}

it("reads each file of an older run through every migration since, in order", () => {
  const { folder } = oldRun();
  const state = readState(folder, TOY_TABLE);
  expect(state).toMatchObject({ format_version: FORMAT_VERSION, current_state: "BUILD", decisions: [{ by: "me" }] });
  expect(readPhase(folder, "build")).toMatchObject({ format_version: FORMAT_VERSION, outputs: { a: 1 } });
  expect(pendingDecision(folder, state)).toMatchObject({ format_version: FORMAT_VERSION, by: "me" });
});

it("leaves an older file as it is until the driver writes it", () => {
  const { folder, stored } = oldRun();
  const before = stored();
  const state = readState(folder, TOY_TABLE);
  expect(stored()).toBe(before);
  writeState(folder, state);
  expect(JSON.parse(stored())).toMatchObject({ format_version: FORMAT_VERSION, current_state: "BUILD" });
});

it("names a file whose version has no migration", () => {
  expect(() => readState(oldRun(-2).folder, TOY_TABLE)).toThrow(
    /state\.json is damaged \(no release has format version -2/,
  );
});
