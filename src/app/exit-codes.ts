import type { Next } from "../engine/index.ts";

export const EXIT = { done: 0, failed: 1, badInput: 2, waiting: 3, driverAttached: 4, paused: 130 } as const;

/** The exit code for a run that stopped with this action due. */
export function exitCodeOf(next: Next): number {
  switch (next.action) {
    case "DONE":
      return next.outcome === "finished" ? EXIT.done : EXIT.failed;
    case "AWAIT_MITIGATION":
      return EXIT.failed;
    case "AWAIT_APPROVAL":
    case "AWAIT_ANSWER":
      return EXIT.waiting;
    case "RUN_AGENT":
      return EXIT.paused;
  }
}
