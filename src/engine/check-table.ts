import { type Edge, pathFrom, type StateSpec, type Table, writtenEdges } from "./table.ts";

function reachable(starts: readonly string[], edges: readonly Edge[]): Set<string> {
  const found = new Set(starts);
  for (const state of found) for (const edge of edges) if (edge.from === state) found.add(edge.to);
  return found;
}

/** Every fault of a table, each naming its state. */
export function checkTable(table: Table): string[] {
  const states = Object.keys(table.states);
  const edges = writtenEdges(table);
  const start = { from: "The table", label: "initial", to: table.initial };
  const unknown = [start, ...edges]
    .filter(({ to }) => !states.includes(to))
    .map(
      ({ from, label, to }) =>
        `${from} leads to the unknown state ${to} on "${label}". Add that state, or fix its name`,
    );
  if (unknown.length > 0) return unknown;

  const ends = states.filter((state) => table.states[state]?.kind === "done");
  const fromStart = reachable([table.initial], edges);
  // Failing and then aborting does not count as a way to finish.
  const forward = edges.filter(({ from, label }) => label !== "failed" || table.states[from]?.kind !== "work");
  const finishing = reachable(
    ends,
    forward.map(({ from, label, to }) => ({ from: to, label, to: from })),
  );
  const restsAt = (state: string): string | undefined => table.states[pathFrom(table, state).at(-1) ?? state]?.kind;
  // A gate shows what some work left behind: a report to approve, or an error. A decision or the start leaves neither.
  const gatesWithoutWork = [start, ...edges]
    .filter(({ from }) => !["work", "pass"].includes(table.states[from]?.kind ?? ""))
    .filter(({ to }) => ["approval", "mitigation"].includes(restsAt(to) ?? ""))
    .map(
      ({ from, label, to }) =>
        `${from} leads to the gate ${pathFrom(table, to).at(-1)} on "${label}", with no work between them. Put a "work" state there`,
    );
  const stateFaults = Object.entries(table.states).flatMap(([state, spec]) => [
    ...(fromStart.has(state) ? [] : [`${state} cannot be reached from ${table.initial}. Lead to it, or remove it`]),
    ...(finishing.has(state) ? [] : [`${state} has no way to finish. Lead from it to a "done" state`]),
    ...(spec.kind === "work" && restsAt(spec.on.failed) !== "mitigation"
      ? [`${state} fails to ${spec.on.failed}, which leads to no "mitigation" state`]
      : []),
  ]);
  return [...stateFaults, ...gatesWithoutWork];
}

/** Keeps the exact names of states and outcomes in the table's type, and refuses a table with a fault. */
export function defineTable<const States extends Record<string, StateSpec<keyof States & string>>>(table: {
  initial: keyof States & string;
  states: States;
}): { initial: string; states: States } {
  const faults = checkTable(table);
  if (faults.length > 0) throw new Error(`The workflow's table is wrong:\n${faults.join("\n")}`);
  return table;
}
