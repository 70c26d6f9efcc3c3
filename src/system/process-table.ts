import * as proc from "./proc-table.ts";
import type { ProcessInfo } from "./process-info.ts";
import * as ps from "./ps-table.ts";

interface ProcessTable {
  /** Every live process. A zombie has ended, and is left out. */
  list(): Promise<ProcessInfo[]>;
  /** Those of `pids` whose environment or command line holds `marker`. Nothing else of either is kept. */
  carrying(marker: string, pids: readonly number[]): Promise<number[]>;
}

/** It is read after every child, and starting `ps` twice for that would be two fifths of the cost of a turn. */
const table: ProcessTable = process.platform === "linux" ? proc : ps;

export const { list: listProcesses, carrying } = table;
