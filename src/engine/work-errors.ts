import type { Question } from "./state.ts";
import type { Workflow } from "./workflow.ts";

const MAX_CAUSE = 400;

/**
 * Thrown through a state's work to suspend it. Once there is an answer, the work starts again and skips its finished
 * steps.
 */
export class Suspension extends Error {
  readonly question: Question;

  constructor(question: Question) {
    super(question.text);
    this.question = question;
  }
}

/** A failure whose message also holds log paths or advice. `summary` says only what went wrong. */
export class WorkError extends Error {
  override name = "WorkError";
  readonly summary: string;

  constructor(message: string, summary = message) {
    super(message);
    this.summary = summary;
  }
}

/** A failure that another attempt cannot fix, such as a missing login. It goes straight to a person. */
export class NeedsPerson extends WorkError {
  override name = "NeedsPerson";
}

/** An error's first two lines as one short line, without paths, since those differ from one project to the next. */
export function genericCause(error: string): string {
  return error
    .split("\n", 2)
    .join(" ")
    .replace(/[^\s'"(]*\/[^\s'"]*[^\s'".,:]/g, "…")
    .replace(/\s+/g, " ")
    .slice(0, MAX_CAUSE)
    .trim();
}

/** What the projects that fail in this way have in common. A fleet groups its failures by it. */
export function causeOf(workflow: Workflow, error: string): string {
  return workflow.causeOf?.(error) ?? genericCause(error);
}
