/** The workflows that every front end offers. */
import type { Workflow } from "../engine/index.ts";
import { InputError } from "../system/errors.ts";
import { modernizeWith } from "../workflows/modernize/index.ts";
import { pullRequestFor } from "../workflows/pr/index.ts";
import { vdd } from "../workflows/vdd/index.ts";

export const modernize = modernizeWith(async () => (await import("./build-tools.ts")).BUILD_TOOLS);

const pr = pullRequestFor(modernize);

/** Those that start from a project, and not from another workflow's run. `doctor` checks these by default. */
export const STANDALONE_WORKFLOWS: readonly Workflow[] = [modernize, vdd];

export const WORKFLOWS: readonly Workflow[] = [...STANDALONE_WORKFLOWS, pr];

/** For a command whose workflow argument is left out. */
export const DEFAULT_WORKFLOW: Workflow = modernize;

/** What a fleet runs on each repository, and what then opens that run's pull request. */
export const FLEET_WORKFLOWS: Record<"main" | "pullRequest", Workflow> = { main: modernize, pullRequest: pr };

export function workflowNamed(name: string): Workflow {
  const workflow = WORKFLOWS.find((each) => each.name === name);
  if (workflow) return workflow;
  throw new InputError(`There is no workflow "${name}". There is: ${WORKFLOWS.map((each) => each.name).join(", ")}`);
}
