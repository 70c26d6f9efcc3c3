/**
 * What the server sends to its page. Fields may be added, and are never renamed or removed. The browser uses this file,
 * so it must not import from Node.
 */
import type { Tone } from "../system/chart.ts";

export interface Badge {
  text: string;
  tone: Tone;
}

export interface RunSummary {
  id: string;
  workflow: string;
  project: string;
  state: string;
  standing: "waiting" | "working" | "paused" | "ended";
  badge: Badge;
  /** The id of the open gate. */
  gate: string | undefined;
  isArchived: boolean;
  createdAt: string;
  updatedAt: string;
}

export interface FleetView {
  header: string[];
  /** `run` is the id of the repository's run, once it has one. */
  rows: { run: string | undefined; cells: string[] }[];
  totals: string;
  causes: { cause: string; repositories: string[] }[];
}

export interface AssessmentView {
  assessedAt: string;
  /** The verdicts that a repository has, the easiest first. */
  verdicts: (Badge & { count: number })[];
  /** The titles of `cells`. */
  columns: string[];
  /** The easiest comes first. */
  repositories: { id: string; source: string; verdict: Badge; reasons: string[]; cells: string[] }[];
  /** The one that holds back the most repositories comes first. */
  blockers: { cause: string; builtBy: string | undefined; repositories: string[] }[];
}

export interface RunList {
  /** When the dashboard was started in a fleet's folder. */
  fleet?: FleetView | undefined;
  runs: RunSummary[];
  /** Why a run's folder cannot be read. */
  unreadable: string[];
  /** The commands that start a run, to suggest when there is none. */
  starts: string[];
}

export const PROSE_TAGS = [
  ...(["h1", "h2", "h3", "h4", "h5", "h6", "p", "ul", "ol", "li"] as const),
  ...(["blockquote", "pre", "code", "em", "strong", "del", "hr", "br"] as const),
  ...(["table", "thead", "tbody", "tr", "th", "td", "sup", "section"] as const),
];
export type ProseTag = (typeof PROSE_TAGS)[number];

/** Markdown as a tree of the few elements that we show. The server never sends HTML, so the page never parses any. */
export type Prose =
  | string
  | { tag: ProseTag; start?: number | undefined; children: Prose[] }
  | { url: string; children: Prose[] }
  /** A link to another file of the run. */
  | { file: string; children: Prose[] };

export interface Draft {
  text: string;
  sha256: string;
}

export interface Field {
  key: string;
  value: string;
  label: string;
  placeholder: string | undefined;
  /** Completes the sentence "It must be …". */
  meaning: string;
}

/** One of several things that a question asks to accept. A side is absent when it has no such value. */
export interface Item {
  id: string;
  title: string;
  /** The title without the values that `changes` has. */
  heading?: string | undefined;
  facts: { label: string; text: string }[];
  changes: { name: string; before?: string | undefined; after?: string | undefined }[];
}

export type GateView = { id: string } & (
  | {
      kind: "approval";
      caution: string | undefined;
      choices: string[];
      draft: Draft | undefined;
      /** The person's edit of a draft that they then rejected. */
      rejectedDraft: string | undefined;
      settings: Field[];
    }
  | {
      kind: "question";
      text: string;
      prose: Prose[];
      items: Item[] | undefined;
      from: string | undefined;
      suggested: string | undefined;
      choices: string[];
      keywords: string[];
    }
  | { kind: "mitigation"; failedState: string; error: string; prose: Prose[]; settings: Field[] }
);

export interface StateGraph {
  width: number;
  height: number;
  states: {
    name: string;
    label: string;
    kind: string;
    x: number;
    y: number;
    width: number;
    height: number;
    isCurrent: boolean;
  }[];
  edges: { title: string; path: string; isFailure: boolean }[];
}

interface RoleView {
  role: string;
  tokens: number;
  cost: string;
  seconds: number;
}

export interface ReviewView {
  title: string;
  note?: string | undefined;
  files: { title: string; path: string }[];
}

export interface FindingPlace {
  file: string;
  line?: number | undefined;
  /** What holds for this place alone. */
  detail?: string | undefined;
}

export interface FindingsView {
  verdict: Badge;
  note: string;
  /** Only those that have a finding. The gravest comes first. */
  grades: {
    badge: Badge;
    meaning: string;
    findings: { message: string; link: string | undefined; places: FindingPlace[] }[];
  }[];
}

export interface RunView extends RunSummary {
  open: GateView | undefined;
  /** The report at the gate, or the one that closed the run. */
  report: string | undefined;
  /** A text that the finished run left for the person to use. */
  draft: string | undefined;
  steps: { title: string; startedAt: string }[];
  /** Why resuming would not take the run far. */
  heldBy: string | undefined;
  /** The latest comes first. */
  reviews: ReviewView[];
  /** The verdict, and how many findings there are of each grade. Empty until the run has a verdict. */
  findings: Badge[];
  graph: StateGraph;
  roles: RoleView[];
  spent: string;
}

/** A part of a file that may be too large to send, in bytes. */
export interface Span {
  start: number;
  end: number;
  size: number;
}

export interface TimelineRow {
  kind: "state" | "step" | "turn" | "gate" | "note";
  at: string;
  title: string;
  detail?: string | undefined;
  /** Absent while it is running, and for a row that has no duration. */
  seconds?: number | undefined;
  status: "running" | "done" | "problem" | "failed" | "cut short";
  transcript?: string;
  /** For a gate: whether `at` is the time of its decision, and the question that was answered. */
  isDecided?: boolean;
  question?: string | undefined;
}

export interface Timeline extends Span {
  rows: TimelineRow[];
}

export interface Reason {
  summary: string;
  evidence?: string | undefined;
  rule?: string | undefined;
}

export interface DiffLine {
  kind: "hunk" | "same" | "added" | "removed";
  before?: number | undefined;
  after?: number | undefined;
  text: string;
  /** Why the changed lines that end with this one were changed. */
  reasons?: Reason[];
}

export interface Patch {
  lines: DiffLine[];
  /** The reasons that fit no particular lines. */
  reasons: Reason[];
  isCut: boolean;
}

export interface ChangedFile {
  path: string;
  renamedFrom: string | undefined;
  /** Such as "new", "binary" or a change of mode. */
  remarks: string[];
  added: number;
  removed: number;
  /** Absent when the page has to request it separately. */
  patch: Patch | undefined;
}

export interface Changes {
  base: string;
  tree: string;
  files: ChangedFile[];
}

export interface FileEntry {
  path: string;
  kind: "report" | "transcript" | "log";
  size: number;
  changedAt: number;
}

export interface Activity {
  at: string;
  kind: string;
  text: string;
}

export type FileView = Span & ({ prose: Prose[] } | { activity: Activity[] } | { text: string });

export interface DecisionBody {
  verdict: "approve" | "reject" | "answer" | "retry" | "abort";
  gate?: string | undefined;
  text?: string | undefined;
  /** The draft as the person edited it, with the hash of the draft that they started from. */
  draft?: Draft | undefined;
  settings?: Record<string, string> | undefined;
}
