/** Checks that the agent programs of a run are installed, and which protections each one lacks on this machine. */
import type { Diagnosis, SettingValues } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { agentNamed, firstInstalled } from "./programs.ts";
import { namedPrograms } from "./roles.ts";

async function diagnoseProgram(name: string): Promise<Diagnosis> {
  const found = await agentNamed(name).inspect();
  if (!found.installed) return { name, status: "problem", detail: found.advice };
  if (found.outdated) return { name, status: "problem", detail: found.outdated };
  if (found.gaps.length > 0) return { name, status: "note", detail: `${found.version}. ${found.gaps.join(" ")}` };
  return { name, status: "ok", detail: `${found.version}, under all three layers of least privilege` };
}

/** For `doctor`. Checks the programs that the settings name, and the one that a run would propose if none is set. */
export async function diagnosePrograms(values: SettingValues): Promise<Diagnosis[]> {
  const proposed = values.GATEWRIGHT_AGENT === undefined ? firstInstalled() : undefined;
  const names = new Set([...namedPrograms(values), ...(proposed ? [proposed] : [])]);
  if (names.size > 0) return Promise.all([...names].map(diagnoseProgram));
  const detail = values.GATEWRIGHT_AGENT
    ? "none, because GATEWRIGHT_AGENT turns agents off"
    : "Neither claude nor codex is on the PATH. Install one, or name an ACP agent with --agent acp:COMMAND.";
  return [{ name: "Agent", status: "note", detail }];
}

/** Throws if a program is missing or too old. Returns a warning for each one that lacks a layer of least privilege. */
export async function checkPrograms(names: readonly string[]): Promise<string[]> {
  const found = await Promise.all(names.map(diagnoseProgram));
  const missing = found.find(({ status }) => status === "problem");
  if (missing) throw new InputError(missing.detail);
  return found.filter(({ status }) => status === "note").map(({ name, detail }) => `${name} ${detail}`);
}
