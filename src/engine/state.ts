/** The stored formats. A change that an older Gatewright would misread raises `FORMAT_VERSION`: see `format-migrations.ts`. */
import * as z from "zod/mini";

export const FORMAT_VERSION = 1;

export const Setting = z.object({
  /** Absent for a setting that nothing sets and that has no default. */
  value: z.optional(z.union([z.string(), z.number()])),
  source: z.enum(["flag", "environment", "file", "claude-settings", "default"]),
  /** The flag or the file. */
  from: z.optional(z.string()),
});
export type Setting = z.infer<typeof Setting>;

export const Settings = z.record(z.string(), Setting);
export type Settings = z.infer<typeof Settings>;

/** One of several things that a question asks a person to accept. All its text may come from outside. */
export const QuestionItem = z.object({
  /** Equal items have the same id, also in other runs. */
  id: z.string(),
  title: z.string(),
  facts: z.array(z.object({ label: z.string(), text: z.string() })),
  /** A side is absent when it has no such value. */
  changes: z.array(z.object({ name: z.string(), before: z.optional(z.string()), after: z.optional(z.string()) })),
});
export type QuestionItem = z.infer<typeof QuestionItem>;

export const Question = z.object({
  /** Stable within one entry into a state. */
  id: z.string(),
  /** The first part of its gate's id. By default that is "question". */
  topic: z.optional(z.string()),
  text: z.string(),
  default: z.optional(z.string()),
  /** The only answers that are accepted, in any letter case. */
  choices: z.optional(z.array(z.string())),
  /** The answer is free text, and has to hold one of these words. */
  keywords: z.optional(z.array(z.string())),
  /** The role that wrote `text`. */
  from: z.optional(z.string()),
  /** For a program that answers, so that it need not parse `text`. */
  details: z.optional(z.record(z.string(), z.string())),
  /** With items, the answer says which of them are accepted. See `acceptedItems`. */
  items: z.optional(z.array(QuestionItem)),
});
export type Question = z.infer<typeof Question>;

/** What a person is asked to approve. */
export const Review = z.object({
  /** Relative to the run folder. */
  report: z.string(),
  report_sha256: z.string(),
  tree: z.string(),
  /** A branch that must still hold `tree` when the approval is given. */
  branch: z.optional(z.string()),
  /** Why `--yes` may not approve this. */
  needs_person: z.optional(z.string()),
  /** A text that the person may edit before they approve it. Relative to the run folder. */
  draft: z.optional(z.string()),
});
export type Review = z.infer<typeof Review>;

const gateId = z.string().check(z.regex(/^[\w-]+$/));

export const Gate = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("approval"), id: gateId, review: Review, choices: z.optional(z.array(z.string())) }),
  z.object({ kind: z.literal("question"), id: gateId, question: Question }),
  z.object({
    kind: z.literal("mitigation"),
    id: gateId,
    failed_state: z.string(),
    error: z.string(),
    /** The error without what is particular to this project. Runs of release 0.1.0 did not store it. */
    cause: z.optional(z.string()),
  }),
]);
export type Gate = z.infer<typeof Gate>;

export function choicesAt(gate: Gate): string[] | undefined {
  return gate.kind === "question" ? gate.question.choices : gate.kind === "approval" ? gate.choices : undefined;
}

export const Verdict = z.enum(["approve", "reject", "answer", "retry", "abort"]);
export type Verdict = z.infer<typeof Verdict>;

/** The word that logs and timelines use for each verdict. */
export const DECIDED: Record<Verdict, string> = {
  approve: "Approved",
  reject: "Rejected",
  answer: "Answered",
  retry: "Retry ordered",
  abort: "Aborted",
};

export const Decision = z.object({
  format_version: z.literal(FORMAT_VERSION),
  /** Absent for an abort between gates. */
  gate: z.optional(z.string()),
  verdict: Verdict,
  /** The reason, or the answer. */
  text: z.optional(z.string()),
  by: z.string(),
  at: z.string(),
  automatic: z.boolean(),
  report_sha256: z.optional(z.string()),
  tree: z.optional(z.string()),
  /** The draft, as it read when it was approved. */
  draft: z.optional(z.string()),
  /** The draft as the person had edited it when they rejected it. The work that follows writes a new one. */
  rejected_draft: z.optional(z.string()),
  /** The text of the question that this answers. Runs of release 0.1.0 did not store it. */
  question: z.optional(z.string()),
  /** Amendments to the run's settings that came with it. */
  settings: Settings,
});
export type Decision = z.infer<typeof Decision>;

const Amendment = z.object({
  at: z.string(),
  by: z.string(),
  key: z.string(),
  before: z.optional(Setting),
  after: Setting,
});

export const RunState = z.object({
  format_version: z.literal(FORMAT_VERSION),
  workflow: z.string(),
  run_id: z.string().check(z.regex(/^[\w-]+$/)),
  created_at: z.string(),
  updated_at: z.string(),
  current_state: z.string(),
  /** Counts entries into states. A crash continues an entry; a transition starts the next. */
  entry: z.int(),
  /** How many times in a row the current state has been entered. */
  attempt: z.int(),
  /** The answers given in this entry, by question. */
  answers: z.record(z.string(), z.string()),
  /** The reason that a person gave for a rejection. The current work has to act on it. */
  rejection: z.optional(z.string()),
  gate: z.optional(Gate),
  outcome: z.optional(z.enum(["finished", "aborted"])),
  /** The closing report, relative to the run folder. */
  report: z.optional(z.string()),
  /** A text that the run leaves for the person to use, relative to the run folder. */
  draft: z.optional(z.string()),
  settings: Settings,
  amendments: z.array(Amendment),
  decisions: z.array(Decision),
  /** For display only: the lock says who drives. */
  driver_pid: z.optional(z.int()),
});
export type RunState = z.infer<typeof RunState>;

export const StepRecord = z.object({
  title: z.string(),
  status: z.enum(["running", "finished", "failed"]),
  entry: z.int(),
  inputs_sha256: z.optional(z.string()),
  started_at: z.string(),
  seconds: z.optional(z.number()),
  result: z.optional(z.unknown()),
});
export type StepRecord = z.infer<typeof StepRecord>;

export const Usage = z.object({
  /** Tokens that the model read, not counting those that came from its cache. */
  input: z.number(),
  cached: z.number(),
  output: z.number(),
  /** Absent when the program does not report it. */
  dollars: z.optional(z.number()),
});
export type Usage = z.infer<typeof Usage>;

const Patterns = z.readonly(z.array(z.string()));

/** What a person has allowed. In each entry, `*` stands for any characters. */
export const AllowList = z.object({
  /** Simple commands with their arguments. `npm test *` also allows `npm test` alone. */
  commands: Patterns,
  tools: Patterns,
  hosts: Patterns,
});
export type AllowList = z.infer<typeof AllowList>;

/** One run of an agent program. A turn takes several when it waits, asks or is interrupted. */
export const AgentInvocation = z.object({
  /** Its position among all of the run's invocations, from 1. */
  number: z.int(),
  step: z.string(),
  entry: z.int(),
  /** Holds its transcript. Relative to the run folder. */
  folder: z.string(),
  role: z.string(),
  agent: z.string(),
  model: z.optional(z.string()),
  thinking: z.optional(z.string()),
  started_at: z.string(),
  seconds: z.optional(z.number()),
  conversation: z.optional(z.string()),
  usage: Usage,
  /** Absent until the after-turn check is done. */
  ending: z.optional(
    z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("finished"), text: z.string() }),
      z.object({ kind: z.literal("rate-limited"), until: z.string() }),
      z.object({ kind: z.literal(["interrupted", "lost-conversation"]) }),
      z.object({ kind: z.literal("failed"), cause: z.string(), message: z.string() }),
    ]),
  ),
  /** Tool calls that need a person's permission. `answers` says whether they allowed each. */
  asks: z.array(z.string()),
  answers: z.record(z.string(), z.boolean()),
  /** For each of `asks`, what would allow all calls like it. `granted` is the part of that which a person allowed. */
  missing: z.optional(z.record(z.string(), AllowList)),
  granted: z.optional(AllowList),
  denied: z.array(z.string()),
  /** The git tree that it left in one of the engine's worktrees. Stored only when the turn continues later. */
  tree: z.optional(z.string()),
  /** The files of the user's messages that its prompt carried. */
  messages: z.optional(z.array(z.string())),
  /** What it changed outside its scope. */
  faults: z.array(z.string()),
});
export type AgentInvocation = z.infer<typeof AgentInvocation>;

export const PhaseState = z.object({
  format_version: z.literal(FORMAT_VERSION),
  steps: z.record(z.string(), StepRecord),
  outputs: z.record(z.string(), z.unknown()),
  errors: z.array(z.object({ at: z.string(), entry: z.int(), message: z.string() })),
  agent_invocations: z.array(AgentInvocation),
});
export type PhaseState = z.infer<typeof PhaseState>;
