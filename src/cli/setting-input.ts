import { resolve } from "node:path";
import { settingInput } from "../app/settings.ts";
import type { SettingInput } from "../engine/index.ts";
import type { Invocation } from "./invocation.ts";

/** What a command's flags set. It is apart from `Invocation`, so that `status` loads no workflow's settings. */
export function settingsGivenTo({ options, dir, flags }: Pick<Invocation, "options" | "dir" | "flags">): SettingInput {
  const configFile = options.config === undefined ? undefined : resolve(dir, options.config);
  return settingInput({ assignments: options.set, flags, configFile });
}
