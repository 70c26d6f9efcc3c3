/** Raises the tools whose versions the build files set. */

import type { Declaration } from "../build/build-files.ts";
import type { BuildContext } from "./context.ts";
import { managedVersionOf } from "./queries.ts";
import {
  ERROR_PRONE,
  isPastFloors,
  LIBRARY_FLOORS,
  type Raise,
  raiseForJdk,
  raiseTo,
  type ToolFloors,
} from "./tool-floors.ts";

function reportUnknownSupport({ build, workspace, jdk, from, to }: BuildContext, tools: readonly ToolFloors[]): void {
  const names = build
    .declarations()
    .filter(({ name, version }) => {
      const tool = tools.find(({ names }) => names.test(name));
      const java = tool?.readsClassFiles ? to.java : jdk;
      return version && tool && java > from.java && isPastFloors(tool, java);
    })
    .map(({ name }) => name);
  if (names.length === 0) return;
  const message = `It is not known which releases of these tools support Java ${jdk}. If one fails, raise it to its latest: ${[...new Set(names)].join(", ")}`;
  workspace.report({ file: build.rootFile, grade: "information", message });
}

export function raiseEach({ build }: BuildContext, neededRaise: (declaration: Declaration) => Raise | undefined): void {
  build.each(
    (declaration) => neededRaise(declaration) !== undefined,
    (declaration) => {
      const raise = neededRaise(declaration);
      if (raise) build.setVersion(declaration, raise.version, raise.note);
    },
  );
}

/** Makes each raise that `neededRaise` asks for, and reports the `tools` whose floors do not reach the new JDK. */
export function raiseDeclaredTools(
  context: BuildContext,
  tools: readonly ToolFloors[],
  neededRaise: (name: string, version: string | undefined) => Raise | undefined,
): void {
  reportUnknownSupport(context, tools);
  raiseEach(context, ({ name, version }) => neededRaise(name, version));
}

/** `libraryOf` names the library that a declaration has to match. Each is raised to the new Boot's version of that. */
export function followBoot(context: BuildContext, libraryOf: (declaration: Declaration) => string | undefined): void {
  const { from, to } = context;
  if (from.boot === to.boot) return;
  raiseEach(context, (declaration) => {
    const library = libraryOf(declaration);
    const managed = library && managedVersionOf(context, library);
    return raiseTo(declaration.name, declaration.version, managed, `Boot ${to.boot} is built with ${managed}`);
  });
}

/** A pinned processor that belongs to one of Boot's libraries would be left behind. Kotlin's own follow its compiler. */
export function raiseProcessors(context: BuildContext, isProcessor: (declaration: Declaration) => boolean): void {
  followBoot(context, (each) =>
    each.kind === "tool" && !each.name.startsWith("org.jetbrains.kotlin:") && isProcessor(each) ? each.name : undefined,
  );
}

/** Warns of a raise of Error Prone, and gives the new version. Call it while the old version is still there. */
export function announceErrorProne(context: BuildContext): string | undefined {
  const { build } = context;
  const declaration = build.declarations().find(({ name, version }) => name === ERROR_PRONE && version);
  const raise = declaration && raiseForJdk(LIBRARY_FLOORS, context, ERROR_PRONE, declaration.version);
  if (!raise) return undefined;
  build.report(
    declaration,
    `Error Prone goes from ${declaration.version} to ${raise.version}, and its new checks may fail code that did not change. Fix such code, or turn a check off with -Xep:NAME:OFF`,
    "information",
  );
  return raise.version;
}

/** The artifacts of JaCoCo, and of ArchUnit, must agree. They follow the one that the build pins. */
export function canBeOverridden(name: string): boolean {
  return !/^(org\.jacoco|com\.tngtech)/.test(name);
}
