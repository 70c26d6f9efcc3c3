import type { BuildContext } from "../../jvm/upgrade/context.ts";
import { applies, type Rule } from "../../jvm/upgrade/rule.ts";
import { columnTypes } from "./column-types.ts";
import { inertConstraints } from "./constraints.ts";
import { jackson2Module, jacksonSetters, jacksonValues } from "./jackson.ts";
import { missingClasses } from "./missing-classes.ts";
import { outdatedPlugins, pluginClassReaders } from "./outdated-plugins.ts";
import { problemDetails } from "./problem-details.ts";
import type { Restore, Symptom, WantedRestore } from "./restore.ts";
import { absoluteLoginRedirects, savedRequests, sessionSaving } from "./security.ts";
import { timePatterns } from "./time-patterns.ts";
import { trailingSlashMatch } from "./trailing-slashes.ts";
import { unknownPaths } from "./unknown-paths.ts";

export const RESTORES: readonly Restore[] = [
  missingClasses,
  pluginClassReaders,
  outdatedPlugins,
  trailingSlashMatch,
  unknownPaths,
  inertConstraints,
  problemDetails,
  timePatterns,
  absoluteLoginRedirects,
  sessionSaving,
  savedRequests,
  columnTypes,
  jacksonValues,
  jacksonSetters,
  jackson2Module,
];

/** The restores that may cure these symptoms, each with those that it fits. With `upgrade`, only those that apply to it. */
export function restoresFor(
  symptoms: readonly Symptom[],
  upgrade?: Pick<BuildContext, "from" | "to">,
): WantedRestore[] {
  return RESTORES.filter((each) => !upgrade || applies(each, upgrade))
    .map(({ id, isFallback = false, fits }) => ({
      id,
      isFallback,
      symptoms: symptoms.filter(fits),
    }))
    .filter((wanted) => wanted.symptoms.length > 0);
}

/** The wanted restores as rules. A restore that is wanted twice acts once, on all of its symptoms. */
export function restoringRules(wanted: readonly WantedRestore[] = []): Rule[] {
  return RESTORES.filter(({ id }) => wanted.some((each) => each.id === id)).map((restore) => {
    const { id, crossing, source } = restore;
    const symptoms = wanted.flatMap((each) => (each.id === id ? each.symptoms : []));
    return {
      id,
      crossing,
      source,
      isRestore: true,
      build: (context) => restore.build?.(context, symptoms),
      beforeMoves: (context) => restore.beforeMoves?.(context, symptoms),
      afterMoves: (context) => restore.afterMoves?.(context, symptoms),
    };
  });
}
