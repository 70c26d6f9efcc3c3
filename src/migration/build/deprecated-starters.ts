import { isBoot } from "../../jvm/stack.ts";
import type { CodeContext } from "../../jvm/upgrade/context.ts";
import type { BootCatalog } from "../resolve/boot-release.ts";

/** Replaces each starter whose published POM says that it is deprecated in favour of another. */
export function replaceDeprecatedStarters({ build, managedAfter }: CodeContext, boot: BootCatalog): void {
  build.each(
    ({ kind, name }) => kind === "dependency" && isBoot(name),
    (declaration) => {
      const description = boot.description(declaration.name);
      const artifact = /deprecated in favor of (spring-boot-starter[\w-]+)/.exec(description)?.[1];
      const name = managedAfter.dependencies.find(
        (each) => isBoot(each.name) && each.name.endsWith(`:${artifact}`),
      )?.name;
      const customised = build.declarations().some((each) => each.kind === "managed" && each.name === declaration.name);
      if (!name || customised) return;
      build.replaceDependency(
        declaration,
        { name, version: declaration.version },
        { summary: `Replace ${declaration.name} with ${name}`, evidence: `Its POM says: ${description}` },
      );
    },
  );
}
