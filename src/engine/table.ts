/** A workflow's states and the transitions between them, as data. A run takes no step that is not written here. */
export interface Table {
  initial: string;
  states: Record<string, StateSpec>;
}

/** What one state does, and where each of its outcomes leads. */
export type StateSpec<State extends string = string> =
  | WorkSpec<State>
  | ApprovalSpec<State>
  /** The run leaves it as soon as it enters it. */
  | { kind: "pass"; on: { next: State } }
  /** A retry returns to the state that failed. */
  | { kind: "mitigation"; on: { aborted: State } }
  | { kind: "done" };

interface WorkSpec<State extends string> {
  kind: "work";
  /** The folder of the run that holds this work's steps and files. */
  phase: string;
  /** Work that throws has the outcome `failed`. */
  on: { failed: State } & Record<string, State>;
  /** The name of the setting that says how often the work is tried before the run follows `failed`. */
  attempts?: string;
  /** Settings that can no longer be changed, because the work so far depends on them. */
  fixed?: readonly string[];
}

interface ApprovalSpec<State extends string> {
  kind: "approval";
  /** Any further outcome is a choice, which a person takes by answering with its name. */
  on: { approved: State; rejected: State } & Record<string, State>;
  /** Settings that the report was written for. Changing one rejects the report. */
  shows?: readonly string[];
  fixed?: readonly string[];
}

/** The names of a table's `work` states. */
export type WorkStateOf<T extends Table> = {
  [State in keyof T["states"]]: T["states"][State] extends { kind: "work" } ? State : never;
}[keyof T["states"]];

/** The outcomes that a state's work may return. To fail, work throws. */
export type OutcomeOf<Spec> = Spec extends { on: infer Edges } ? Exclude<keyof Edges & string, "failed"> : never;

export interface Edge {
  from: string;
  label: string;
  to: string;
}

export const RETRY = "retry";
export const ATTEMPTS_LEFT = "failed, attempts left";

export function specOf(table: Table, state: string): StateSpec {
  const spec = table.states[state];
  if (!spec) throw new Error(`The workflow has no state ${state}`);
  return spec;
}

export function writtenEdges(table: Table): Edge[] {
  return Object.entries(table.states).flatMap(([from, spec]) =>
    spec.kind === "done" ? [] : Object.entries(spec.on).map(([label, to]) => ({ from, label, to })),
  );
}

/** Follows `pass` states, and gives every state on the way. */
export function pathFrom(table: Table, state: string): string[] {
  const path = [state];
  for (
    let spec = table.states[state];
    spec?.kind === "pass" && !path.includes(spec.on.next);
    spec = table.states[spec.on.next]
  ) {
    path.push(spec.on.next);
  }
  return path;
}

/** The written edges, and those that attempts and retries imply. Aborting, which works anywhere, is left out. */
export function edgesOf(table: Table): Edge[] {
  const implied = Object.entries(table.states).flatMap(([state, spec]): Edge[] => {
    if (spec.kind !== "work") return [];
    const gate = pathFrom(table, spec.on.failed).find((each) => table.states[each]?.kind === "mitigation");
    return [
      ...(spec.attempts ? [{ from: state, label: ATTEMPTS_LEFT, to: state }] : []),
      ...(gate ? [{ from: gate, label: RETRY, to: state }] : []),
    ];
  });
  return [...writtenEdges(table), ...implied];
}

export function phasesOf(table: Table): string[] {
  return [...new Set(Object.values(table.states).flatMap((spec) => (spec.kind === "work" ? [spec.phase] : [])))];
}

/** The table as a Mermaid state diagram. */
export function drawTable(table: Table): string {
  const order = Object.keys(table.states);
  const edges = edgesOf(table)
    .sort((a, b) => order.indexOf(a.from) - order.indexOf(b.from))
    .map(({ from, label, to }) => `${from} --> ${to}${table.states[from]?.kind === "pass" ? "" : `: ${label}`}`);
  const ends = order.filter((state) => table.states[state]?.kind === "done").map((state) => `${state} --> [*]`);
  return ["stateDiagram-v2", ...[`[*] --> ${table.initial}`, ...edges, ...ends].map((line) => `    ${line}`)].join(
    "\n",
  );
}
