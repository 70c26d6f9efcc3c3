import * as z from "zod/mini";
import { AGENT_SETTINGS, roleSettings } from "../../agents/settings.ts";
import { optionalText, RUN_SETTINGS, valuesOf, type Work, whole } from "../../engine/index.ts";
import { described } from "../../system/described.ts";

export const SETTINGS = {
  ...AGENT_SETTINGS,
  ...RUN_SETTINGS,
  ...roleSettings("VDD_PLANNER", "the Planner's"),
  ...roleSettings("VDD_PLAN_REVIEWER", "the Plan-Reviewer's"),
  ...roleSettings("VDD_CODER", "the Coder's"),
  ...roleSettings("VDD_CODE_REVIEWER", "the Code-Reviewer's"),
  ...roleSettings("PR_AUTHOR", "the PR-Author's"),
  VDD_PLANNER: described(
    z._default(z.enum(["hosted", "external"]), "hosted"),
    '"hosted", or "external" for a conversation of your own',
  ),
  VDD_APPROVE_PLAN: described(
    z._default(z.enum(["yes", "no"]), "no"),
    '"yes" to be asked before the signed-off plan is built, or "no"',
  ),
  VDD_VERIFY: described(optionalText(/\S/), 'the shell command that has to pass before code is reviewed, or "none"'),
  VDD_VERIFY_TIMEOUT: described(
    z._default(whole(1, 86_400), 1800),
    "the whole seconds that the verify command may take, from 1 to 86400",
  ),
  VDD_MAX_ROUNDS: described(
    z._default(whole(1, 100), 5),
    "the rounds of one loop before a person is asked, from 1 to 100",
  ),
  VDD_MAX_REPAIRS: described(
    z._default(whole(0, 100), 3),
    "how often in a round a failed verify command goes back to the Coder, from 0 to 100",
  ),
  VDD_MAX_ATTEMPTS: described(
    z._default(whole(1, 100), 2),
    "how often a role's crashed program is started before a person is asked, from 1 to 100",
  ),
  VDD_RESPAWN: described(
    optionalText(/^((planner|plan-reviewer|coder|code-reviewer)([\s,]+|$))+$/),
    "the roles that start a new conversation in every round, separated by commas: any of planner, plan-reviewer, coder and code-reviewer",
  ),
};

const Schema = z.object(SETTINGS);
export type VddSettings = z.infer<typeof Schema>;

export function settingsOf(work: Work): VddSettings {
  return Schema.parse(valuesOf(work.state.settings));
}
