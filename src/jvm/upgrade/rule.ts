import type { BuildContext, CodeContext, ErrorContext } from "./context.ts";
import { crosses } from "./queries.ts";

/**
 * A change that cannot be derived from the old and new jars. A rule has one function for each point in the migration at
 * which it acts. Each function must change nothing when it runs a second time. The rule's `source` is cited in its
 * edits and findings.
 */
export interface Rule {
  /** In kebab-case. */
  id: string;
  /**
   * The rule applies when the upgrade starts below this Boot line, such as `4.0`, and ends at or above it. `any` means
   * every change of that version.
   */
  crossing: { boot?: string; java?: "any" };
  /** The upstream release note, migration guide or source that it comes from. */
  source: string;
  /** Whether it was switched on to undo a difference in behaviour. Its edits then carry its id. */
  isRestore?: boolean;
  /**
   * After Boot's version is set, and before the build tool reads the build files again: for BOMs, plugins, third-party
   * starters and files outside the code. Dependencies that lost their managed version are fixed after this.
   */
  build?: (context: BuildContext) => void;
  /** The code still has its old imports. Dependencies added here are resolved before classes are moved. */
  beforeMoves?: (context: CodeContext) => void;
  /** Moved classes, starters and renamed keys are in place. */
  afterMoves?: (context: CodeContext) => void;
  /** After each compilation that fails. A preview never gets here. */
  onErrors?: (context: ErrorContext) => void;
}

export function applies(
  { crossing: { boot, java } }: Pick<Rule, "crossing">,
  { from, to }: Pick<BuildContext, "from" | "to">,
): boolean {
  if (java === "any" && from.java !== to.java) return true;
  if (boot === undefined || from.boot === undefined) return false;
  return boot === "any" ? from.boot !== to.boot : crosses({ from, to }, boot);
}
