/** Charts as plain data. A workflow says what to show, and a front end draws it. */

export type Tone = "plain" | "quiet" | "good" | "note" | "warning" | "bad" | "worst";

interface Titled {
  title: string;
  /** What the figures mean, or why there are none. */
  note?: string | undefined;
}

export interface LineChart extends Titled {
  kind: "line";
  points: { label: string; value: number }[];
  max: number;
  threshold: number;
}

/** Each row is one stacked bar, with one value for each series. */
export interface BarChart extends Titled {
  kind: "bars";
  series: { name: string; tone: Tone }[];
  /** `text` is shown instead of the row's sum. */
  rows: { label: string; values: number[]; text?: string | undefined }[];
  /** The value of a full bar. By default it is the largest row's sum. With "row", every bar is full. */
  max?: number | "row";
  threshold?: number;
}

export interface ChangeChart extends Titled {
  kind: "changes";
  rows: { label: string; before: string; after: string; status?: { text: string; tone: Tone } }[];
}

export type Chart = LineChart | BarChart | ChangeChart;
