import { InputError } from "../system/errors.ts";
import { typed } from "../system/wording.ts";
import { openProject, type Run } from "./runs.ts";
import { changedSettings, readFlags, readSettings, type SettingInput, valuesOf } from "./settings.ts";
import type { RunState, Settings } from "./state.ts";
import { specOf } from "./table.ts";

interface Amendments {
  changes: Settings;
  /** The changes that make the report at the open gate out of date, each written like `--java 21`. */
  outdatedBy: string[];
}

/**
 * Finds and checks what a later command changes in a run's settings. It reads the command's flags, or with `reread`
 * every source.
 */
export async function amendmentsFor(
  run: Run,
  state: RunState,
  input: SettingInput,
  reread: boolean,
): Promise<Amendments> {
  if (!reread && !input.configFile && Object.keys(input.flags).length === 0) return { changes: {}, outdatedBy: [] };
  const [code, project] = await Promise.all([run.workflow.load(), openProject(run.projectDir)]);
  const flags = readFlags(code.settings, project, input);
  const all = reread ? readSettings(code.settings, project, input, state.settings) : {};
  const spec = specOf(
    run.workflow.table,
    state.gate?.kind === "mitigation" ? state.gate.failed_state : state.current_state,
  );
  const fixed = "fixed" in spec ? (spec.fixed ?? []) : [];
  const changes = changedSettings(state.settings, { ...all, ...flags });
  const differs = (key: string): boolean => key in changes && changes[key]?.value !== state.settings[key]?.value;
  const describe = (key: string): string => {
    const name = (changes[key]?.source === "flag" && changes[key].from) || key;
    const value = changes[key]?.value;
    if (value === undefined) return `--set ${key}=`;
    return `${name}${name.endsWith("=") ? "" : " "}${typed(String(value))}`;
  };

  const late = fixed.find((key) => key in flags && differs(key));
  if (late) {
    throw new InputError(
      `It is too late for ${describe(late)}: this run's work is built on its approved plan. ` +
        `To start over with it, run "gatewright abort" and then "gatewright ${run.workflow.name}".`,
    );
  }
  for (const key of fixed) delete changes[key];
  if (reread || Object.keys(changes).length > 0) await code.check(project, valuesOf({ ...state.settings, ...changes }));
  return { changes, outdatedBy: (spec.kind === "approval" ? (spec.shows ?? []) : []).filter(differs).map(describe) };
}
