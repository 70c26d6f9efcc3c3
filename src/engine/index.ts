/** The engine's one entry module, for workflows and front ends alike. */
export type * from "./agent.ts";
export { defineTable } from "./check-table.ts";
export type { RunEvent } from "./events.ts";
export { withLastSettings } from "./last-settings.ts";
export type { Next } from "./next.ts";
export { acceptedItems, ITEM_KEYWORDS } from "./question-items.ts";
export type { RunRecord } from "./record.ts";
export { isByProduct } from "./rule/file-kinds.ts";
export type { DriveOptions } from "./run-loop.ts";
export { RUN_SETTINGS } from "./run-settings.ts";
export {
  ARCHIVE,
  archivedRuns,
  DRIVEN_ELSEWHERE,
  enclosingRun,
  findRuns,
  openProject,
  type Run,
  runOf,
  selectRun,
  stateOf,
} from "./runs.ts";
export { type OptionalText, optionalText, whole } from "./setting-shapes.ts";
export { describeSource, readSettings, type SettingInput, valuesOf } from "./settings.ts";
export {
  type AllowList,
  DECIDED,
  type Question,
  type QuestionItem,
  type Settings,
  type Usage,
  Verdict,
} from "./state.ts";
export { failureCauseOf, type Status, statusOf } from "./status.ts";
export { stepIn } from "./step-trailer.ts";
export { drawTable, edgesOf, type Table } from "./table.ts";
export { describeSpending, type RoleSpending, type Spending, spendingByRole, spendingOf } from "./turns/spending.ts";
export type { Role, Scope } from "./turns/turn-request.ts";
export type { Progress, Work } from "./work.ts";
export { causeOf, genericCause, NeedsPerson, Suspension, WorkError } from "./work-errors.ts";
export {
  type Diagnosis,
  type Display,
  defineWorkflow,
  type EditReason,
  type FleetSupport,
  type FleetValues,
  type GradedFindings,
  type Project,
  type ReviewRound,
  type SettingField,
  type SettingShapes,
  type SettingValues,
  type Workflow,
  type WorkflowCode,
  type WorkOf,
  type WorkResult,
} from "./workflow.ts";
export {
  type AnswerCommand,
  type AnswerRequest,
  type Ask,
  answerCommandFor,
  type Flag,
  type FollowUp,
  type PreparedRun,
  type SettingFlag,
  type StartQuestion,
  type StartRequest,
  type WorkflowCommand,
} from "./workflow-command.ts";
export type { Worktree } from "./worktree.ts";

/** Loads the part of the engine that writes, and the event log. `status` starts faster without it. */
export function loadDriver(): Promise<typeof import("./driving.ts")> {
  return import("./driving.ts");
}
