import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { filesIn } from "../../jvm/build/build-files.ts";
import type { Module, Resolved } from "../../jvm/build/module.ts";
import { BOOT_CORE } from "../../jvm/stack.ts";
import { readJsonAs } from "../../system/json-file.ts";
import { readEffectivePom } from "./effective-pom.ts";
import type { Maven } from "./maven.ts";
import { DEPENDENCY_PLUGIN, HELP_PLUGIN } from "./plugins.ts";
import { readPoms } from "./pom.ts";
import { collectSbom, sbomGoals } from "./sbom.ts";

const TREE_FILE = ".gatewright-tree.json";

/** Asks Maven, in one start, for the effective POM, every module's dependency tree, and the SBOM if one is wanted. */
export async function readModel(
  maven: Maven,
  name: string,
  files: { model: string; sbom?: string },
): Promise<{ modules: Module[]; log: string }> {
  const { projectDir, args } = maven.setup;
  const poms = await readPoms(filesIn(projectDir));
  const treeOf = (pom: string): string => join(projectDir, dirname(pom), TREE_FILE);
  mkdirSync(dirname(files.model), { recursive: true });
  try {
    const log = await maven.require(name, [
      `${HELP_PLUGIN}:effective-pom`,
      "-Dverbose",
      `-Doutput=${files.model}`,
      `${DEPENDENCY_PLUGIN}:tree`,
      "-DoutputType=json",
      `-DoutputFile=${TREE_FILE}`,
      ...(files.sbom ? sbomGoals(args) : []),
    ]);
    const modules = (await readEffectivePom(files.model, projectDir, poms)).map((module) => {
      const resolved = readDependencyTree(treeOf(module.buildFile));
      return { ...module, resolved, boot: resolved.find((each) => each.name === BOOT_CORE)?.version ?? module.boot };
    });
    if (files.sbom) collectSbom(log, modules, files.sbom);
    return { modules, log };
  } finally {
    for (const { path } of poms) rmSync(treeOf(path), { force: true });
  }
}

const TreeNode = z.object({
  groupId: z.string(),
  artifactId: z.string(),
  version: z.string(),
  scope: z.string(),
  type: z.optional(z.string()),
  classifier: z.optional(z.string()),
  get children() {
    return z.optional(z.array(TreeNode));
  },
});

function flatten(node: z.infer<typeof TreeNode>, via: string[]): Resolved[] {
  return (node.children ?? []).flatMap((each) => {
    const name = `${each.groupId}:${each.artifactId}`;
    const variant = { type: each.type === "jar" ? undefined : each.type, classifier: each.classifier || undefined };
    return [{ name, version: each.version, scope: each.scope, ...variant, via }, ...flatten(each, [...via, name])];
  });
}

/** Reads the JSON form of `dependency:tree`. */
function readDependencyTree(path: string): Resolved[] {
  return flatten(readJsonAs(TreeNode, path), []);
}
