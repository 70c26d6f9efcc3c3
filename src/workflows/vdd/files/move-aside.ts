import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";

/** Moves a file or folder without overwriting anything: if `to` exists, a number is added. Returns the new path. */
export function moveAside(from: string, to: string): string {
  let target = to;
  for (let number = 1; existsSync(target); number++) target = `${to}.${number}`;
  mkdirSync(dirname(target), { recursive: true });
  renameSync(from, target);
  return target;
}
