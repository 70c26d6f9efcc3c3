/** A run folder's state files. Anyone may read them; only the holder of the run's lock writes them. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { writeAtomic } from "../system/atomic-file.ts";
import { InputError } from "../system/errors.ts";
import { parseAs, readJson, writeJson } from "../system/json-file.ts";
import { FORMAT_MIGRATIONS, type StoredData, type StoredKind } from "./format-migrations.ts";
import { FORMAT_VERSION, PhaseState, RunState } from "./state.ts";
import { phasesOf, type Table } from "./table.ts";

export const STATE_FILE = "state.json";
export const IGNORE_FILE = ".gitignore";

const Versioned = z.looseObject({ format_version: z.int() });

const ADVICE =
  "Restore it from a backup, or move the run's folder aside to start again. The run's branches are kept in both cases.";

function withAdvice<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${error.message} ${ADVICE}`) : error;
  }
}

/** Converts a file's data from its own format version to ours, one version at a time. */
function migrate(kind: StoredKind, stored: unknown, path: string): StoredData {
  let data: StoredData & { format_version: number } = withAdvice(() => parseAs(Versioned, stored, path));
  if (data.format_version > FORMAT_VERSION) {
    throw new InputError(
      `${path} has format version ${data.format_version}, which is newer than this Gatewright reads (${FORMAT_VERSION}). ` +
        "It was left untouched. Upgrade Gatewright to open this run.",
    );
  }
  while (data.format_version < FORMAT_VERSION) {
    const version = data.format_version;
    const migration = FORMAT_MIGRATIONS[version];
    if (!migration)
      throw new InputError(
        `${path} is damaged (no release has format version ${version}). It was left untouched. ${ADVICE}`,
      );
    data = { ...(migration[kind]?.(data) ?? data), format_version: version + 1 };
    // A run's state holds a copy of each decision.
    if (kind === "run" && Array.isArray(data.decisions))
      data.decisions = data.decisions.map((decision: unknown) => migrate("decision", decision, path));
  }
  return data;
}

/** Reads a file of any format version up to ours. An older file stays as it is until the driver next writes it. */
export function readVersioned<T>(kind: StoredKind, schema: z.ZodMiniType<T>, path: string): T | undefined {
  const stored = withAdvice(() => readJson(path));
  if (stored === undefined) return undefined;
  const data = migrate(kind, stored, path);
  return withAdvice(() => parseAs(schema, data, path));
}

function fitsTable({ current_state, gate, outcome }: RunState, table: Table): boolean {
  const kind = table.states[current_state]?.kind;
  if (kind === "done") return outcome !== undefined;
  if (outcome) return false;
  if (kind === "work") return !gate || gate.kind === "question";
  if (gate?.kind === "mitigation" && table.states[gate.failed_state]?.kind !== "work") return false;
  return kind !== undefined && kind === gate?.kind;
}

export function readState(folder: string, table: Table): RunState | undefined {
  const path = join(folder, STATE_FILE);
  const state = readVersioned("run", RunState, path);
  if (state && !fitsTable(state, table)) {
    throw new InputError(
      `${path} is damaged (its state ${state.current_state} does not fit the workflow). It was left untouched. ${ADVICE}`,
    );
  }
  return state;
}

/** Stops a driver whose run folder is gone. If it went on writing, it would leave a partial run that looks complete. */
export function requireRunFolder(folder: string): void {
  if ([STATE_FILE, IGNORE_FILE].some((name) => existsSync(join(folder, name)))) return;
  throw new InputError(
    `The run's folder ${folder} is gone. If you moved the repository, continue in its new location: gatewright resume\n` +
      "If it was deleted, as git clean -x does, start a new run. Every commit so far is still on the run's branches: git branch",
  );
}

export function writeState(folder: string, state: RunState): void {
  const ignore = join(folder, IGNORE_FILE);
  if (!existsSync(ignore)) writeAtomic(ignore, "*\n");
  writeJson(join(folder, STATE_FILE), { ...state, updated_at: new Date().toISOString() });
}

export function phaseFile(folder: string, phase: string): string {
  return join(folder, phase, STATE_FILE);
}

export function readPhase(folder: string, phase: string): PhaseState {
  const stored = readVersioned("phase", PhaseState, phaseFile(folder, phase));
  return stored ?? { format_version: FORMAT_VERSION, steps: {}, outputs: {}, errors: [], agent_invocations: [] };
}

/** Reads every phase's file, so that a damaged one is named before anything is written. */
export function checkPhases(folder: string, table: Table): void {
  for (const phase of phasesOf(table)) readPhase(folder, phase);
}

export function updatePhase(folder: string, phase: string, update: (state: PhaseState) => void): void {
  requireRunFolder(folder);
  const state = readPhase(folder, phase);
  update(state);
  writeJson(phaseFile(folder, phase), state);
}
