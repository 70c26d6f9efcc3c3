/** What a workflow declares about itself. The engine and the front ends know a workflow only through this. */
import type * as z from "zod/mini";
import type { Chart, Tone } from "../system/chart.ts";
import type { Repository } from "../system/git.ts";
import type { RunRecord } from "./record.ts";
import type { Run } from "./runs.ts";
import type { Status } from "./status.ts";
import type { OutcomeOf, Table, WorkStateOf } from "./table.ts";
import type { Work } from "./work.ts";
import type { WorkflowCommand } from "./workflow-command.ts";

/** Every command loads this part, so it has to stay small. The code that does the work is behind `load`. */
export interface Workflow<Code = WorkflowCode> {
  name: string;
  table: Table;
  /** The folder of a project's current run. Gives nothing when the project's files do not name a run yet. */
  folder(projectDir: string): string | undefined;
  /** Folders inside a project that have runs of their own. Commands in the outer project find those runs too. */
  nestedProjects?(projectDir: string): string[];
  /** Folders that may hold a project's earlier runs, besides the current run's archive. */
  earlierRunFolders?(projectDir: string): string[];
  /** A short label for this run in lists, such as its feature's name. */
  label?(runFolder: string): string | undefined;
  /** Headings for phases. By default a phase's heading is its name. */
  phaseTitles?: Record<string, string>;
  /** Extra lines for the short status that a coding assistant gets. */
  statusLines?(outputs: Status["outputs"]): string[];
  /**
   * What has happened in the repository since the run did its work, that its user should know. `status` shows it.
   * A caller that has just read the status passes it, so that the state files are read once.
   */
  notices?(run: Run, status?: Status): Promise<string[]>;
  /** Names of files at the top of the repository that configure this workflow. No role may write one. */
  protectedFiles?: readonly string[];
  command: WorkflowCommand;
  /**
   * Reduces an error's text to its cause, which is the same in every project that fails in this way. By default
   * that is `genericCause`.
   */
  causeOf?(error: string): string;
  fleet?: FleetSupport;
  load(): Promise<Code>;
}

/** The compiler checks that the code has work for each `work` state, and that the work returns only that state's outcomes. */
export function defineWorkflow<T extends Table>(
  workflow: Workflow<WorkflowCode<WorkOf<NoInfer<T>>>> & { table: T },
): Workflow {
  return workflow;
}

export interface Project extends Repository {
  dir: string;
}

/** Each setting's schema, with its default. Its description completes the sentence "It must be …". */
export type SettingShapes = Record<string, z.ZodMiniType<string | number | undefined>>;

export type SettingValues = Record<string, string | number | undefined>;

/** One state's work. After a crash or a question, the engine calls it again for the same entry. */
type WorkFunction<Outcome extends string = string> = (work: Work) => Promise<WorkResult<Outcome>>;

/** The work that a table needs, by state. */
export type WorkOf<T extends Table> = { [State in WorkStateOf<T>]: WorkFunction<OutcomeOf<T["states"][State]>> };

export interface WorkflowCode<AllWork = Record<string, WorkFunction>> {
  settings: SettingShapes;
  /**
   * Called before a run starts, and before its settings are amended. It changes nothing. It throws `InputError` when
   * the run cannot work, and otherwise returns any warnings.
   */
  check(project: Project, settings: SettingValues): Promise<string[]>;
  /** For `doctor`: tries the tools that the workflow needs in `dir`, which need not be a project. */
  diagnose(dir: string, settings: SettingValues): Promise<Diagnosis[]>;
  /** For `clean`: removes the worktrees that the workflow itself made for a finished run, and returns their paths. */
  clean?(project: Project): Promise<string[]>;
  work: AllWork;
  display?: Display;
}

/** What the dashboard shows of a run besides its reports. The methods only read, and may be called at any time. */
export interface Display {
  charts(record: RunRecord): Chart[];
  /**
   * The run's changes so far are those of `head` since it branched from `base`. Both are git revisions. While `branch`
   * exists, its tip is shown in place of `head`.
   */
  changes(record: RunRecord): { base: string; head?: string | undefined; branch?: string | undefined } | undefined;
  /** Why the run made its changes. */
  reasons?(record: RunRecord): EditReason[];
  /** What the run noticed and leaves to a person. */
  findings?(record: RunRecord): GradedFindings | undefined;
  /** What was written in each round of review, oldest first. */
  reviews?(record: RunRecord): ReviewRound[];
  /** How to show the settings that gates offer, by name. */
  settings?(record: RunRecord): Record<string, SettingField>;
}

export interface EditReason {
  /** Relative to the project's folder. */
  file: string;
  /** The line when the edit was made. Edits before and after it may have moved that line. */
  line?: number | undefined;
  summary: string;
  evidence?: string | undefined;
  /** The id of the rule that made the edit. */
  rule?: string | undefined;
}

export interface GradedFindings {
  /** What the findings add up to, in a few words. */
  verdict: { text: string; tone: Tone };
  /** Where the findings come from. */
  note: string;
  /** The gravest comes first. A `title` is read after a number, as in "3 blocking". */
  grades: {
    title: string;
    meaning: string;
    tone: Tone;
    /** A message is plain text, with code in backticks. */
    findings: {
      message: string;
      link?: string | undefined;
      /** `detail` is what holds for this place alone. */
      places: { file: string; line?: number | undefined; detail?: string | undefined }[];
    }[];
  }[];
}

export interface ReviewRound {
  title: string;
  note?: string | undefined;
  /** The most important comes first. Paths are relative to the run folder. */
  files: { title: string; path: string }[];
}

export interface SettingField {
  label: string;
  /** What the run uses, if that is not the setting's own value, such as the answer to a question. */
  inUse?: string | number | undefined;
  /** What an empty field means. */
  placeholder?: string;
}

export interface WorkResult<Outcome extends string = string> {
  /** One of the state's outcomes in the table. */
  outcome: Outcome;
  /** The report that the next gate shows, or that closes the run. */
  report?: string;
  /** A text that is shown in full beside the report. At a gate a person may edit it, and the approval records it. */
  draft?: string | undefined;
  /** What a person is asked to approve. Required when the outcome leads to an approval. */
  review?: { tree: string; branch?: string; needsPerson?: string | undefined };
}

export interface Diagnosis {
  name: string;
  status: "ok" | "note" | "problem";
  /** What was found. For a note or a problem, also how to fix it. */
  detail: string;
}

export type FleetValues = Record<string, string | number | undefined>;

/** What a fleet needs to run this workflow on many repositories, and to show them as a table. */
export interface FleetSupport<Values extends FleetValues = FleetValues> {
  /** The names of the values, in the order in which JSON and CSV have them. */
  fields: readonly string[];
  /** Picks one repository's values, and the branch with its result, from its run's outputs. */
  read(outputs: Status["outputs"]): {
    values: Values;
    branch: string | undefined;
    /** The artifacts that the repository builds, and one that it needs a new release of. */
    builds?: string[] | undefined;
    waitsFor?: string | undefined;
  };
  /** The columns that people see. */
  columns: readonly { title: string; cell(values: Values): string }[];
  /** A few words to show beside a repository when a person is about to decide for many at once. */
  remark?(values: Values): string | undefined;
  /** Called once in each process that will drive several runs at the same time. */
  prepareProcess?(): Promise<void>;
}
