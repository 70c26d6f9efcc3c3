/** Finds the processes that run on this machine: in `/proc` on Linux, and with `ps` on macOS. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { errorCode } from "./errors.ts";

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  /** Milliseconds since the epoch, to the second. With the pid, it identifies a process. */
  started: number;
}

interface ProcessTable {
  /** Every live process. A zombie has ended, so it is left out. */
  list(): Promise<ProcessInfo[]>;
  /** The `pids` whose environment or command line contains `marker`. Nothing else that is read there is kept. */
  findMarked(marker: string, pids: readonly number[]): Promise<number[]>;
}

/** `USER_HZ`. It has this value whatever the kernel's own tick rate is. */
const TICKS_PER_SECOND = 100;

/** Empty for a process that has ended meanwhile, or that belongs to another user. */
function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

async function listFromProc(): Promise<ProcessInfo[]> {
  const booted = Number(/^btime (\d+)/m.exec(readFileSync("/proc/stat", "utf8"))?.[1]);
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const line = readProcFile(pid, "stat");
    // The program's name comes first, in parentheses, and may itself hold spaces and parentheses.
    const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
    const [status, parent, group] = fields;
    const started = (booted + Math.floor(Number(fields[19]) / TICKS_PER_SECOND)) * 1000;
    return !status || status === "Z" ? [] : [{ pid, parent: Number(parent), group: Number(group), started }];
  });
}

async function findMarkedInProc(marker: string, pids: readonly number[]): Promise<number[]> {
  return pids.filter((pid) => ["environ", "cmdline"].some((name) => readProcFile(pid, name).includes(marker)));
}

/** The file formats are described in proc(5). */
export const procTable: ProcessTable = { list: listFromProc, findMarked: findMarkedInProc };

function ps(args: string[]): Promise<string[]> {
  const options = { env: { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" }, maxBuffer: 256 * 2 ** 20, detached: true };
  return new Promise((resolve, reject) => {
    execFile("ps", args, options, (error, stdout) => {
      // Exit code 1 means that none of the named processes is left.
      if (error && error.code !== 1) reject(new Error(`Cannot list processes with ps: ${error.message}`));
      else resolve(stdout.split("\n").filter((line) => line.trim() !== ""));
    });
  });
}

async function listFromPs(): Promise<ProcessInfo[]> {
  const lines = await ps(["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat=", "-o", "lstart="]);
  return lines.flatMap((line) => {
    const [pid, parent, group, status = "", ...date] = line.trim().split(/\s+/);
    const started = Date.parse(`${date.join(" ")} UTC`);
    return status.startsWith("Z") ? [] : [{ pid: Number(pid), parent: Number(parent), group: Number(group), started }];
  });
}

async function findMarkedWithPs(marker: string, pids: readonly number[]): Promise<number[]> {
  if (pids.length === 0) return [];
  const withEnvironment = process.platform === "darwin" ? "-Eww" : "eww";
  const lines = await ps([withEnvironment, "-o", "pid=", "-o", "command=", "-p", pids.join(",")]);
  return lines.filter((line) => line.includes(marker)).map((line) => Number.parseInt(line, 10));
}

export const psTable: ProcessTable = { list: listFromPs, findMarked: findMarkedWithPs };

// Linux has `ps` too. But the table is read after every child, and starting `ps` would be 40% of the cost of a turn.
export const { list: listProcesses, findMarked: findMarkedProcesses } =
  process.platform === "linux" ? procTable : psTable;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
