/** The information that every role of modernize gets in its prompt. */

import { dirname } from "node:path";
import { fillPrompt } from "../../../agents/prompt.ts";
import type { Work } from "../../../engine/index.ts";
import { type Module, testDirsOf } from "../../../jvm/build/module.ts";
import { typed } from "../../../system/wording.ts";
import type { PhaseContext } from "../setup/phase-context.ts";
import { runnerFor } from "../setup/phase-context.ts";
import { isBelow } from "./integrity/changed-files.ts";

/** Fills in the template `prompts/modernize-NAME.md`. */
export function prompt(name: string, values: Record<string, string | number>): string {
  return fillPrompt(new URL(`./prompts/modernize-${name}.md`, import.meta.url), values);
}

/** The reasons of all rejections so far. A reason that was given in an earlier phase may also apply to this one. */
export function userWishes({ state }: Work): string {
  const reasons = state.decisions
    .filter(({ verdict }) => verdict === "reject")
    .map(({ gate, text }) => `- On the report of ${gate?.split("-")[0]}: ${JSON.stringify(text)}`);
  return reasons.length === 0 ? "" : prompt("wishes", { reasons: reasons.join("\n") });
}

/** The command line with which an agent runs all tests, or one test class, without a network. */
export function offlineTests(phase: PhaseContext, modules: readonly Module[], testClass?: string): string {
  const command = runnerFor(phase, phase.work.dir, () => undefined).offlineTestCommand(modules, testClass);
  return `JAVA_HOME=${[phase.jdk.home, ...command].map(typed).join(" ")}`;
}

/** The folders that hold tests and their resources, such as `src/test`. */
export function testFoldersOf(modules: readonly Module[]): string[] {
  return modules
    .flatMap(testDirsOf)
    .map((dir) => (/(^|\/)(test|src\/(?!main\/)[^/]+)\/[^/]+$/.test(dir) ? dirname(dir) : dir));
}

/** The test folders, and those of test resources elsewhere. A deployment may read the latter too, so the Tester leaves them alone. */
export function guardedFoldersOf(modules: readonly Module[]): string[] {
  const folders = testFoldersOf(modules);
  const resources = modules.flatMap(({ testResourceDirs = [] }) => testResourceDirs);
  return [...folders, ...resources.filter((dir) => !isBelow(`${dir}/`, folders))];
}
