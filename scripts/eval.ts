/** `npm run eval -- [FLAGS OF modernize]`: your own agent program and login, on a weakened copy of the example. It costs money. */

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { modernize } from "../src/app/workflows.ts";
import { describeSpending, runOf, statusOf } from "../src/engine/index.ts";
import { decimal } from "../src/system/markdown.ts";
import { count, duration } from "../src/system/wording.ts";
import { scratchRepository } from "./scratch-repository.ts";

const dir = scratchRepository("examples/library-service", "eval");
for (const name of ["LibraryApplication", "LendingService", "LoanRules", "LibraryController"])
  rmSync(join(dir, `src/test/java/com/example/library/${name}Test.java`));
// Spring Framework 7 has removed the class that this uses, and names no drop-in successor.
cpSync("scripts/eval/Reminders.java", join(dir, "src/main/java/com/example/library/Reminders.java"));
const git = (...args: string[]): Buffer =>
  execFileSync("git", ["-C", dir, "-c", "user.name=Gatewright", "-c", "user.email=gatewright@localhost", ...args]);
git("add", "-A");
git("commit", "-qm", "Weaken the tests, and use a class that the upgrade removes");

const command = [
  resolve("dist/gatewright.js"),
  "-C",
  dir,
  "modernize",
  "--yes",
  "--spring-boot",
  "4.0",
  ...process.argv.slice(2),
];
// npm puts the dev dependencies first, and the agent programs among those are the tests', not the user's.
const PATH = process.env.PATH?.split(delimiter)
  .filter((folder) => folder !== resolve("node_modules/.bin"))
  .join(delimiter);
const { status } = spawnSync(process.execPath, command, {
  stdio: "inherit",
  env: { VULN_SCANNER: "none", ...process.env, PATH },
});
if (status === 2) process.exit(status);

const { current_state, outputs, spending } = statusOf(runOf(modernize, dir));
function score(phase: string): string {
  const value = outputs[phase]?.testability_score ?? outputs.determine?.testability_score;
  return typeof value === "number" ? decimal(value) : "not assessed";
}
console.log(`\nSuccess: ${status === 0 ? "yes" : `no, the run stands at ${current_state}`}`);
console.log(`Score: ${score("determine")} to ${score("test")}`);
for (const role of spending.roles)
  console.log(`${role.role}: ${count(role.turns, "turn")}, ${duration(role.seconds)}, ${describeSpending(role)}`);
console.log(`In all: ${describeSpending(spending)}\nThe run is in ${dir}`);
process.exitCode = status ?? 1;
