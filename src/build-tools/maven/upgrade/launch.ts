import type { BuildContext } from "../../../jvm/upgrade/context.ts";
import { dropFatalOptions } from "../../../jvm/upgrade/fatal-options.ts";
import { compareVersions } from "../../../jvm/version.ts";
import { descendants } from "../../../jvm/xml.ts";
import { lineAt } from "../../../system/splice.ts";
import { OLDEST_MAVEN } from "../plugins.ts";
import type { Pom } from "../pom.ts";
import { asPoms } from "../pom-files.ts";

/** The options of the JVM that runs Maven. */
export const JVM_CONFIG = ".mvn/jvm.config";
const OPTION_HOLDER = /argLine$|(jvm|java)[._-]?(tool_)?(arguments|args?|flags?|opts|options)$/i;
/** The release that a wrapper gets when its own is too old. */
const RAISED_MAVEN = "3.9.11";

/** The POM's text, with spaces in place of all but the values that hold JVM options. */
function optionsIn({ bytes, root }: Pom): string {
  let visible = "";
  for (const { name, children, contentStart, contentEnd } of descendants(root)) {
    if (OPTION_HOLDER.test(name) && children.length === 0)
      visible = visible.padEnd(contentStart) + bytes.slice(contentStart, contentEnd);
  }
  return visible;
}

/** Removes the options that the new JDK refuses, from Maven's own JVM, the tests, Boot's plugin and images. */
export function dropFatalJvmOptions({ workspace, build, jdk }: BuildContext): void {
  for (const path of build.files.texts.keys())
    dropFatalOptions(workspace, { path, jdk, visible: () => optionsIn(asPoms(build.files).at(path)) });
  for (const path of workspace.files(/^\.mvn\/jvm\.config$/))
    dropFatalOptions(workspace, { path, jdk, visible: () => workspace.read(path) });
}

/** The plugins of Boot 3 and later, and those that support a recent JDK, refuse to run on an older Maven. */
export function raiseMavenWrapper({ workspace }: BuildContext): void {
  for (const file of workspace.files(/^\.mvn\/wrapper\/maven-wrapper\.properties$/)) {
    const bytes = workspace.read(file);
    const url = /^distributionUrl\s*=.*\/apache-maven-([\d.]+)-bin.*/m.exec(bytes);
    const version = url?.[1];
    if (!version || compareVersions(version, OLDEST_MAVEN) >= 0) continue;
    const evidence = `The new build's plugins need Maven ${OLDEST_MAVEN} or later`;
    if (/^distributionSha256Sum/m.test(bytes))
      // The installed Maven takes this wrapper's place, so a green build says nothing about it.
      workspace.report({
        file,
        line: lineAt(bytes, url.index),
        grade: "blocks",
        atRunTime: true,
        message: `${evidence}: raise the wrapper's version and its checksum`,
      });
    else {
      const splice = {
        start: url.index,
        end: url.index + url[0].length,
        text: url[0].replaceAll(version, RAISED_MAVEN),
      };
      workspace.edit(file, [splice], {
        kind: "tool",
        summary: `Raise the wrapper's Maven from ${version} to ${RAISED_MAVEN}`,
        evidence,
      });
    }
  }
}
