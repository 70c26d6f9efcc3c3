/** Finds the ways in which a repair could silence a linter or an analyser, whatever the build tool. Pure. */

import { basename } from "node:path";
import type { ChangedFile } from "../../../../jvm/build/build-tool.ts";

const TOOLS = "checkstyle|spotbugs|findbugs|pmd|detekt|ktlint|archunit|modernizer|dependency-check|owasp";
/** A file with a checker's rules or exceptions is named after it, or is in a folder that is. */
const NAMED_AFTER_TOOL = new RegExp(`(^|[/._-])(${TOOLS})([/._-]|$)`, "i");
const USUAL_NAME = /^(\.editorconfig|(.*[._-])?(rulesets?|suppressions?)\.xml)$/i;
const IS_SOURCE = /\.(java|kt|groovy)$/;

/** These run inside the compiler, so a build file turns them on like any dependency or compiler option. */
const COMPILER_CHECKS = {
  "Error Prone": /error_prone_core|-Xplugin:ErrorProne|errorprone[ (]/g,
  NullAway: /nullaway/gi,
  "the Checker Framework": /org\.checkerframework/g,
};

/** Each file with a checker's settings that was changed. A new one counts too, since it may list exceptions. */
export function checkerSettingsAmong(files: readonly ChangedFile[]): string[] {
  return files
    .filter(({ path }) => !IS_SOURCE.test(path) && (NAMED_AFTER_TOOL.test(path) || USUAL_NAME.test(basename(path))))
    .map(({ path }) => `${path} configures a check of the code, and has to stay as it is`);
}

export function lostCompilerChecks({ path, before = "", after = "" }: ChangedFile): string[] {
  const mentions = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return Object.entries(COMPILER_CHECKS)
    .filter(([, pattern]) => mentions(after, pattern) < mentions(before, pattern))
    .map(([name]) => `${path} removes ${name}, or a part of its setup`);
}
