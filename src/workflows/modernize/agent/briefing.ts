/** What every role of modernize is told, and given to work with. */
import { delimiter, dirname, join } from "node:path";
import { fillPrompt } from "../../../agents/prompt.ts";
import type { Work } from "../../../engine/index.ts";
import type { Module } from "../../../maven/effective-pom.ts";
import { worktreeArgs } from "../../../maven/worktree-args.ts";
import { typed } from "../../../system/wording.ts";
import { mavenArgs, settingsOf } from "../settings.ts";
import type { Bench } from "../toolchain.ts";

export function prompt(name: string, values: Record<string, string | number>): string {
  return fillPrompt(new URL(`./prompts/modernize-${name}.md`, import.meta.url), values);
}

/** The reason of every rejection so far. One that was given for an earlier phase may well be meant for this one. */
export function userWishes({ state }: Work): string {
  const reasons = state.decisions
    .filter(({ verdict }) => verdict === "reject")
    .map(({ gate, text }) => `- On the report of ${gate?.split("-")[0]}: ${JSON.stringify(text)}`);
  return reasons.length === 0 ? "" : prompt("wishes", { reasons: reasons.join("\n") });
}

export function offlineMaven({ work, launcher, jdk }: Bench, modules: readonly Module[]): string {
  const plugins = modules.flatMap(({ plugins }) => plugins.map(({ name, version }) => `${name}:${version}`));
  const args = ["-o", "-B", "-q", ...mavenArgs(settingsOf(work)), ...worktreeArgs(plugins.join(" "))];
  return `JAVA_HOME=${[jdk.home, ...launcher, ...args].map(typed).join(" ")}`;
}

export function jdkEnvironment({ jdk }: Bench): Record<string, string> {
  return { JAVA_HOME: jdk.home, PATH: join(jdk.home, "bin") + delimiter + process.env.PATH };
}

/** `src/test/java` has its resources beside it. */
export function testFoldersOf(modules: readonly Module[]): string[] {
  return modules.map(({ testSourceDir: dir }) => (/(^|\/)test\/[^/]+$/.test(dir) ? dirname(dir) : dir));
}
