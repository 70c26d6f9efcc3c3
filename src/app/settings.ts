/** Every workflow's settings, and how a front end's input becomes settings. */

import * as z from "zod/mini";
import type { SettingInput } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { settingsWith } from "../workflows/modernize/settings.ts";
import { SETTINGS as PR } from "../workflows/pr/settings.ts";
import { SETTINGS as VDD } from "../workflows/vdd/settings.ts";
import { BUILD_TOOLS } from "./build-tools.ts";
import type { GivenFlag } from "./flags.ts";

/** What `gatewright.json` may hold. */
export const ALL_SETTINGS = { ...settingsWith(BUILD_TOOLS), ...VDD, ...PR };

export function meaningOf(key: string): string {
  const schema = Object.entries(ALL_SETTINGS).find(([name]) => name === key)?.[1];
  return (schema && z.globalRegistry.get(schema)?.description) ?? "";
}

interface GivenSettings {
  /** Each is `NAME=VALUE`, as `--set` takes it. */
  assignments?: readonly string[] | undefined;
  /** A flag wins over an assignment to the same setting. */
  flags?: readonly GivenFlag[];
  configFile?: string | undefined;
}

export function settingInput({ assignments = [], flags = [], configFile }: GivenSettings = {}): SettingInput {
  const given: SettingInput["flags"] = Object.fromEntries(
    assignments.map((assignment) => {
      const [, name, value] = /^(\w+)=(.*)$/s.exec(assignment) ?? [];
      if (!name) throw new InputError(`--set takes NAME=VALUE, not ${JSON.stringify(assignment)}.`);
      return [name.toUpperCase(), { flag: `--set ${name.toUpperCase()}=`, value: value ?? "" }];
    }),
  );
  for (const { flag, value } of flags) if (flag.setting) given[flag.setting] = { flag: flag.name, value };
  return { flags: given, configFile, env: process.env, knownKeys: Object.keys(ALL_SETTINGS) };
}
