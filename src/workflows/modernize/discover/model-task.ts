/** Reads the project's modules, its dependency tree and its SBOM, in one start of the build tool. */

import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import type { BuildFiles } from "../../../jvm/build/build-files.ts";
import type { Module } from "../../../jvm/build/module.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { type PhaseContext, runnerFor, toolInputs } from "../setup/phase-context.ts";
import { describeModules, Modules } from "../tasks/inventory.ts";
import { runTask } from "../tasks/task.ts";
import { MODEL_TASK } from "./facts.ts";

export const SBOM_FILE = "sbom/bom.json";

function treeText(modules: readonly Module[]): string {
  return modules
    .flatMap((module) => [
      `${module.name}:${module.version}`,
      ...module.resolved.map(
        ({ name, version, scope, via }) => `${"  ".repeat(via.length + 1)}${name}:${version} (${scope})`,
      ),
      "",
    ])
    .join("\n");
}

export async function modelTask(phase: PhaseContext, buildFiles: BuildFiles): Promise<Module[]> {
  const { work, worktree, tool } = phase;
  const launchFiles = await Promise.all(
    tool.launchFiles.map((file) => worktree.git.resolve(`HEAD:${join(work.project.subfolder, file)}`)),
  );
  const task = {
    id: MODEL_TASK,
    title: `Read the ${tool.modelFile.title}, dependency tree and SBOM`,
    data: Modules,
    inputs: [[...buildFiles.texts], launchFiles, toolInputs(phase)],
    describe: (modules: Module[]) => ({ note: describeModules(modules) }),
  };
  return runTask(work, task, async (dir, progress) => {
    const files = { model: join(dir, tool.modelFile.name), sbom: join(work.dir, SBOM_FILE) };
    const { modules, log } = await runnerFor(phase, dir, progress).readModel(tool.id, files);
    for (const other of ["dependency-tree", "sbom"]) cpSync(log, join(work.dir, other, "logs", basename(log)));
    writeAtomic(join(work.dir, "dependency-tree/tree.txt"), treeText(modules));
    return modules;
  });
}
