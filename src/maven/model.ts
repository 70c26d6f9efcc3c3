import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { readDependencyTree } from "./dependency-tree.ts";
import { BOOT_CORE, type Module, readEffectivePom } from "./effective-pom.ts";
import type { Maven } from "./maven.ts";
import { DEPENDENCY_PLUGIN, HELP_PLUGIN } from "./plugins.ts";
import { filesIn, readPoms } from "./pom.ts";
import { quickHashing } from "./shortcuts.ts";

const TREE_FILE = ".gatewright-tree.json";

export interface Model {
  modules: Module[];
  log: string;
}

/**
 * Asks Maven, in one start, for the effective POM and every module's dependency tree. Nothing is compiled.
 * `sbomGoals` share that start. Throws `MavenError`.
 */
export async function readModel(
  maven: Maven,
  name: string,
  effectivePom: string,
  sbomGoals: readonly string[] = [],
): Promise<Model> {
  const { projectDir } = maven;
  const poms = await readPoms(filesIn(projectDir));
  const treeOf = (pom: string): string => join(projectDir, dirname(pom), TREE_FILE);
  mkdirSync(dirname(effectivePom), { recursive: true });
  try {
    const goals = [
      `${HELP_PLUGIN}:effective-pom`,
      "-Dverbose",
      `-Doutput=${effectivePom}`,
      `${DEPENDENCY_PLUGIN}:tree`,
      "-DoutputType=json",
      `-DoutputFile=${TREE_FILE}`,
      ...sbomGoals,
    ];
    const log = await maven.require(name, goals, {
      mavenOptions: sbomGoals.length > 0 ? quickHashing(maven.setup.jdk) : [],
    });
    const modules = (await readEffectivePom(effectivePom, projectDir, poms)).map((module) => {
      const resolved = readDependencyTree(treeOf(module.pom));
      return { ...module, resolved, boot: resolved.find((each) => each.name === BOOT_CORE)?.version ?? module.boot };
    });
    return { modules, log };
  } finally {
    for (const { path } of poms) rmSync(treeOf(path), { force: true });
  }
}
