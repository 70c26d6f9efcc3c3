/** Records what the application contexts of a project's own tests contain. The application itself is never started. */

import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import type { Assessed } from "../jvm/assessed.ts";
import type { BuildOptions, RunnerSetup } from "../jvm/build/build-runner.ts";
import type { Module } from "../jvm/build/module.ts";
import { folderOf } from "../jvm/build/module.ts";
import { runJdkTool } from "../jvm/build/run-program.ts";
import { writeAtomic } from "../system/atomic-file.ts";

export const Route = z.object({ module: z.string(), route: z.string(), handler: z.string() });
export type Route = z.infer<typeof Route>;

/** `libraries` are the artifact ids whose presence switches it on. */
export const AutoConfiguration = z.object({ module: z.string(), name: z.string(), libraries: z.array(z.string()) });
export type AutoConfiguration = z.infer<typeof AutoConfiguration>;

export const Behaviour = z.object({
  contexts: z.int(),
  routes: z.array(Route),
  configurations: z.array(AutoConfiguration),
});
export type Behaviour = z.infer<typeof Behaviour>;

/** Gatewright's build copies this file next to the bundle. */
export const RECORDER_SOURCE = fileURLToPath(new URL("./BehaviourRecorder.java", import.meta.url));

/** Just enough of Spring to compile against. At run time the project's own Spring classes are used. */
const SIGNATURES = {
  ApplicationEvent: "public abstract class ApplicationEvent {}",
  ApplicationListener:
    "public interface ApplicationListener<E extends ApplicationEvent> { void onApplicationEvent(E event); }",
};

/** Compiles the recorder into `classesDir`, with the oldest JDK of the run so that every later one can load it. */
export async function compileRecorder(setup: RunnerSetup, classesDir: string): Promise<void> {
  const signatures = join(dirname(classesDir), "signatures");
  for (const [name, source] of Object.entries(SIGNATURES)) {
    writeAtomic(
      join(signatures, `org/springframework/context/${name}.java`),
      `package org.springframework.context;\n${source}\n`,
    );
  }
  writeAtomic(
    join(classesDir, "META-INF/spring.factories"),
    "org.springframework.context.ApplicationListener=gatewright.BehaviourRecorder\n",
  );
  await runJdkTool(setup, "javac", "recorder", [
    "-proc:none",
    "-implicit:none",
    "-sourcepath",
    signatures,
    "-d",
    classesDir,
    RECORDER_SOURCE,
  ]);
  rmSync(signatures, { recursive: true });
}

/** Empties `outputDir`, and returns the build options that make the tests record into it. */
export function startRecording(classesDir: string, outputDir: string): BuildOptions["testExtras"] {
  rmSync(outputDir, { recursive: true, force: true });
  mkdirSync(outputDir, { recursive: true });
  return { classesDir, properties: { "gatewright.behaviour": outputDir } };
}

export function readRecording(outputDir: string, projectDir: string, modules: readonly Module[]): Assessed<Behaviour> {
  const files = readdirSync(outputDir);
  if (files.length === 0) return { reason: "no test starts an application context" };
  const [routes, configurations] = [new Map<string, Route>(), new Map<string, AutoConfiguration>()];
  for (const file of files) {
    const [head, ...rows] = readFileSync(join(outputDir, file), "utf8")
      .split("\n")
      .map((line) => line.split("\t"));
    const module = modules.find((each) => resolve(projectDir, folderOf(each)) === head?.[1])?.name ?? "";
    for (const [kind, name = "", detail = ""] of rows) {
      if (kind === "error") return { reason: `a context could not be read: ${name}` };
      if (kind === "route") routes.set(`${module} ${name}`, { module, route: name, handler: detail });
      if (kind === "configuration")
        configurations.set(`${module} ${name}`, { module, name, libraries: detail.split(",").filter(Boolean) });
    }
  }
  const sorted = <T>(map: Map<string, T>): T[] =>
    [...map].sort(([a], [b]) => a.localeCompare(b)).map(([, value]) => value);
  return { value: { contexts: files.length, routes: sorted(routes), configurations: sorted(configurations) } };
}
