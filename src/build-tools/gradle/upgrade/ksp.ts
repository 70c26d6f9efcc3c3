/** Keeps KSP on a release that fits Kotlin's compiler. The releases come from KSP's tags and history. */

import type { Declaration } from "../../../jvm/build/build-files.ts";
import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import { isBelow } from "../../../jvm/upgrade/queries.ts";

/** Before 2.3.0, each release of KSP worked with the one release of Kotlin that its version starts with. */
const TIED_RELEASES =
  `1.6.21-1.0.6 1.7.20-1.0.8 1.7.21-1.0.8 1.7.22-1.0.8 1.8.20-1.0.11 1.8.21-1.0.11 1.8.22-1.0.11 1.9.20-1.0.14
  1.9.21-1.0.16 1.9.22-1.0.17 1.9.23-1.0.20 1.9.24-1.0.20 1.9.25-1.0.20 2.0.0-1.0.24 2.0.10-1.0.24 2.0.20-1.0.25
  2.0.21-1.0.28 2.1.0-1.0.29 2.1.10-1.0.31 2.1.20-1.0.32 2.1.21-2.0.2 2.2.0-2.0.2 2.2.10-2.0.2 2.2.20-2.0.4
  2.2.21-2.0.5`.split(/\s+/);

/** KSP 2.3.6 is built with Kotlin 2.3.0, and 2.3.10 is the first that takes the module names of Kotlin 2.4. */
function releaseFor(kotlin: string): string | undefined {
  if (isBelow(kotlin, "2.3.0")) return TIED_RELEASES.find((each) => each.startsWith(`${kotlin}-`));
  return isBelow(kotlin, "2.4.0") ? "2.3.6" : "2.3.10";
}

function fits(version: string, kotlin: string): boolean {
  if (version.includes("${")) return false;
  if (/-\d/.test(version))
    return version === releaseFor(kotlin) || (isBelow(kotlin, "2.3.0") && version.startsWith(`${kotlin}-`));
  return isBelow(kotlin, "2.4.0") || !isBelow(version, "2.3.10");
}

/** `kotlin` is the release to which the compiler was raised. */
export function raiseKsp({ build }: BuildContext, kotlin: string): void {
  const release = releaseFor(kotlin);
  const isKsp = ({ name }: Declaration): boolean => name.startsWith("com.google.devtools.ksp:");
  // A version such as "$kotlin-1.0.6" has followed the compiler, to a release that may not exist.
  const isComposed = ({ version, versionSource }: Declaration): boolean => !versionSource && version !== release;
  build.each(
    (each) =>
      isKsp(each) &&
      each.version !== undefined &&
      (!fits(each.version, kotlin) || (isComposed(each) && /-\d/.test(each.version))),
    (each) => {
      if (release && each.versionSource)
        build.setVersion(each, release, {
          kind: "tool",
          summary: `Raise ${each.name} from ${each.version} to ${release}`,
          evidence: `This release of KSP works with Kotlin ${kotlin}`,
        });
      else
        build.report(
          each,
          `KSP has to fit Kotlin ${kotlin}. Set its version to ${release ?? "the release for that Kotlin"}`,
          "blocks",
        );
    },
  );
  if (isBelow(kotlin, "2.3.0") || !build.declarations().some(isKsp)) return;
  for (const property of build.files
    .properties()
    .filter(({ name, value }) => name === "ksp.useKSP2" && value === "false"))
    build.report(
      property,
      "KSP 2.3 no longer has KSP1. Remove this line, and use processors that support KSP2",
      "blocks",
    );
}
