/** Upgrades a scratch copy of the example. Arguments are passed on to `gatewright modernize`. */

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { scratchRepository } from "./scratch-repository.ts";

const dir = scratchRepository("examples/library-service", "demo");
const command = resolve("dist/gatewright.js");
console.log(`Upgrading a copy of examples/library-service in ${dir}\n`);
const args = [command, "-C", dir, "modernize", "--agent", "none", "--yes", ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
console.log(`\nThe git commands above work in ${dir}\nUntil it is installed, gatewright is ${command}`);
