/** The workflows whose pull request `gatewright follow-up` can work on. */
import { runOf, type Workflow } from "../engine/index.ts";
import type { FollowUpSupport } from "../pull-request/index.ts";
import { followUpSupport } from "../workflows/modernize/refresh/follow-up-support.ts";
import { vdd } from "../workflows/vdd/index.ts";
import { FOLLOW_UP_SUPPORT } from "../workflows/vdd/start/follow-up.ts";
import { FLEET_WORKFLOWS, modernize } from "./workflows.ts";

interface FollowedUp {
  workflow: Workflow;
  support: FollowUpSupport;
  /** The work starts as `gatewright refresh` does, and not with the workflow's own command. */
  isRefresh: boolean;
}

export function followedUp(workflow: Workflow): FollowedUp {
  if (workflow === modernize || workflow === FLEET_WORKFLOWS.pullRequest)
    return { workflow: modernize, support: followUpSupport((dir) => runOf(modernize, dir)), isRefresh: true };
  return { workflow: vdd, support: FOLLOW_UP_SUPPORT, isRefresh: false };
}
