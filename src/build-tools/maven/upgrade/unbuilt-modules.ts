import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import { textOf } from "../../../jvm/xml.ts";
import { asPoms } from "../pom-files.ts";

/** Maven gives no classpath for a module that only an inactive profile lists, so its code cannot be migrated. */
export function reportUnbuiltModules({ build, modules, workspace }: BuildContext): void {
  for (const { path, root } of asPoms(build.files).all) {
    if (textOf(root, "packaging") === "pom" || modules.some(({ buildFile }) => buildFile === path)) continue;
    workspace.report({
      file: path,
      message:
        "No active profile builds this module, so only its POM was migrated. To include it, name its profile in MODERNIZATION_MAVEN_ARGS",
    });
  }
}
