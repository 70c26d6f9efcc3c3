/** Chooses the agent program for modernize's roles. A run may have none. */

import * as z from "zod/mini";
import { projectCommands } from "../../../agents/claude/project-commands.ts";
import { checkPrograms } from "../../../agents/diagnose.ts";
import { firstInstalled } from "../../../agents/programs.ts";
import { NO_AGENT, projectCommandLines, roleOf } from "../../../agents/roles.ts";
import { type Role, valuesOf, type Work } from "../../../engine/index.ts";
import { settingsOf } from "../settings.ts";

const Confirmed = z.object({ agent: z.optional(z.string()) });

const NAMES = ["Assessor", "Tester", "Repairer"] as const;
type RoleName = (typeof NAMES)[number];

function roleUnder(program: string, work: Work, name: RoleName): Role | undefined {
  return roleOf(name, `MODERNIZATION_${name.toUpperCase()}`, valuesOf(work.state.settings), program);
}

/**
 * If no setting names a program, asks whether to use the first one that is installed. The answer applies to the whole
 * run.
 */
export async function confirmProgram(determine: Work): Promise<void> {
  const { GATEWRIGHT_AGENT, GATEWRIGHT_BUDGET_USD, GATEWRIGHT_BUDGET_TOKENS } = settingsOf(determine);
  const commandsUnder = (program: string): string[] => {
    const roles = NAMES.flatMap((name) => roleUnder(program, determine, name) ?? []);
    return projectCommandLines(roles, projectCommands(determine.project.dir));
  };
  if (determine.outputs(Confirmed).agent !== undefined) return;
  if (GATEWRIGHT_AGENT !== undefined) {
    for (const line of commandsUnder(GATEWRIGHT_AGENT)) determine.warn(line);
    return;
  }
  const found = firstInstalled();
  if (!found) determine.warn("Neither claude nor codex is on the PATH, so the run goes on with no agent.");
  const gaps = found ? [...(await checkPrograms([found])), ...commandsUnder(found)] : [];
  const agent =
    found &&
    determine.ask({
      id: "agent",
      text: [
        `Should ${found} assess the plan, write missing tests and repair the build? It runs on your own login, and asks before it uses more than $${GATEWRIGHT_BUDGET_USD} or ${GATEWRIGHT_BUDGET_TOKENS} tokens.`,
        ...gaps,
      ].join("\n"),
      choices: [found, NO_AGENT],
      default: found,
    });
  // With --yes nobody has read the question, so repeat its warnings.
  if (agent === found) for (const gap of gaps) determine.warn(gap);
  determine.setOutputs({ agent: agent ?? NO_AGENT });
}

export function roleFor(work: Work, name: RoleName): Role | undefined {
  const { agent = NO_AGENT } = work.in("determine").outputs(Confirmed);
  return roleUnder(agent, work, name);
}
