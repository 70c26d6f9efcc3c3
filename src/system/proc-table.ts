/** The processes as Linux lists them in `/proc`. The formats are those of proc(5). */
import { readdirSync, readFileSync } from "node:fs";
import type { ProcessInfo } from "./process-info.ts";

/** `USER_HZ`, which Linux keeps at this value whatever its own clock does. */
const TICKS_PER_SECOND = 100;

/** Empty for a process that has ended meanwhile, or that belongs to another user. */
function fileOf(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

export async function list(): Promise<ProcessInfo[]> {
  const booted = Number(/^btime (\d+)/m.exec(readFileSync("/proc/stat", "utf8"))?.[1]);
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const line = fileOf(pid, "stat");
    // The program's name comes first, in parentheses, and may itself hold spaces and parentheses.
    const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
    const [status, parent, group] = fields;
    const started = (booted + Math.floor(Number(fields[19]) / TICKS_PER_SECOND)) * 1000;
    return !status || status === "Z" ? [] : [{ pid, parent: Number(parent), group: Number(group), started }];
  });
}

export async function carrying(marker: string, pids: readonly number[]): Promise<number[]> {
  return pids.filter((pid) => ["environ", "cmdline"].some((name) => fileOf(pid, name).includes(marker)));
}
