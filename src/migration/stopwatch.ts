import type { Migration } from "./contract.ts";

type Part = keyof Migration["seconds"];

/** Measures how long each part of a migration takes. Time that belongs to no other part counts as editing. */
export class Stopwatch {
  readonly #seconds: Migration["seconds"] = { resolve: 0, edit: 0, compile: 0, format: 0 };
  #part: Part = "edit";
  #since = performance.now();

  switchTo(part: Part): void {
    const now = performance.now();
    this.#seconds[this.#part] += (now - this.#since) / 1000;
    [this.#part, this.#since] = [part, now];
  }

  async time<T>(part: Part, work: () => Promise<T>): Promise<T> {
    this.switchTo(part);
    try {
      return await work();
    } finally {
      this.switchTo("edit");
    }
  }

  read(): Migration["seconds"] {
    this.switchTo(this.#part);
    return { ...this.#seconds };
  }
}
