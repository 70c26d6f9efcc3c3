import { LIMITS, requireWithin } from "../../system/limits.ts";

/**
 * Limits the work spent on checking one tool call. Globs, braces, folders and nested scripts multiply each other, so
 * the limit is on the total.
 */
export class StepCounter {
  #steps = 0;

  /** A step is one word checked, one name looked up, or a few dozen characters read. */
  spend(steps: number, text = ""): void {
    this.#steps += steps + (text.length >> 5);
    requireWithin(LIMITS.commandEffort, this.#steps);
  }
}
