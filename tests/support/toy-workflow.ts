/** A small workflow for testing the engine, which knows nothing of it. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { defineTable, runOf } from "../../src/engine/index.ts";
import { InputError } from "../../src/system/errors.ts";

export const TOY_TABLE = defineTable({
  initial: "INIT",
  states: {
    INIT: { kind: "pass", on: { next: "DRAFT" } },
    DRAFT: { kind: "work", phase: "draft", on: { written: "REVIEW", failed: "FAILED" } },
    REVIEW: { kind: "approval", shows: ["COLOUR"], on: { approved: "BUILD", rejected: "DRAFT" } },
    BUILD: {
      kind: "work",
      phase: "build",
      attempts: "TRIES",
      fixed: ["COLOUR"],
      on: { built: "DONE", failed: "HELP" },
    },
    FAILED: { kind: "pass", on: { next: "HELP" } },
    HELP: { kind: "mitigation", on: { aborted: "DONE" } },
    DONE: { kind: "done" },
  },
});

export const TOY_SETTINGS = { COLOUR: z._default(z.string(), "red"), TRIES: z._default(z.int().check(z.gte(1)), 2) };

export async function draft(work, review = {}) {
  const report = join(work.runFolder, "draft.md");
  writeFileSync(report, `# Draft in ${work.state.settings.COLOUR.value}\n`);
  return { outcome: "written", report, review: { tree: await work.git.run(["rev-parse", "HEAD^{tree}"]), ...review } };
}

export function toyRun(dir, work = {}) {
  const code = {
    settings: TOY_SETTINGS,
    check: async (_, { COLOUR }) => {
      if (COLOUR === "plaid") throw new InputError("plaid is no colour");
      return [];
    },
    diagnose: async () => [],
    work: { DRAFT: (each) => draft(each), BUILD: async () => ({ outcome: "built" }), ...work },
  };
  return runOf(
    { name: "toy", table: TOY_TABLE, command: {}, folder: (project) => join(project, ".toy"), load: async () => code },
    dir,
  );
}

export const NO_INPUT = { flags: {}, env: {} };

export function options(more = {}) {
  const events = [];
  return { signal: new AbortController().signal, onEvent: (event) => events.push(event), yes: false, events, ...more };
}

export function flag(key, value) {
  return { flags: { [key]: { flag: `--${key.toLowerCase()}`, value } }, env: {} };
}
