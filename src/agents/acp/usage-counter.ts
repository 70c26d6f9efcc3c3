import * as z from "zod/mini";
import type { Usage } from "../../engine/index.ts";
import type { PluginEvent } from "./open-code.ts";

/** The answer to `session/prompt`. The SDK has no stable type for its `usage`. */
export const PromptResult = z.object({
  stopReason: z.string(),
  usage: z.nullish(
    z.object({
      inputTokens: z.number(),
      outputTokens: z.number(),
      thoughtTokens: z.nullish(z.number()),
      cachedReadTokens: z.nullish(z.number()),
      cachedWriteTokens: z.nullish(z.number()),
    }),
  ),
});
export type PromptResult = z.infer<typeof PromptResult>;

/**
 * Counts the usage since the program was started. A cost of zero means that the agent does not know the model's price.
 */
export class UsageCounter {
  readonly #before: Usage;
  readonly #usage: Usage = { input: 0, cached: 0, output: 0 };
  /**
   * True once our OpenCode plugin reports a request. Its figures are more complete than ACP's, which are then ignored.
   */
  #countsEachRequest = false;

  constructor(counted: Usage | undefined) {
    this.#before = counted ?? { input: 0, cached: 0, output: 0 };
  }

  get usage(): Usage {
    return { ...this.#usage };
  }

  addRequest({ cost, tokens }: Extract<PluginEvent, { cost: number }>): void {
    this.#countsEachRequest = true;
    this.#usage.input += tokens.input + tokens.cache.write;
    this.#usage.cached += tokens.cache.read;
    this.#usage.output += tokens.output + tokens.reasoning;
    if (cost > 0) this.#usage.dollars = (this.#usage.dollars ?? 0) + cost;
  }

  /** Takes the cost of the whole conversation. Some agents restart this count from zero in a new process. */
  setTotalCost(dollars: number): void {
    if (this.#countsEachRequest || dollars <= 0) return;
    const before = this.#before.dollars ?? 0;
    this.#usage.dollars = dollars >= before ? dollars - before : dollars;
  }

  /** The protocol's figures cover the whole session. Figures below what we have counted started again from zero. */
  setTokens(usage: PromptResult["usage"], arePerPrompt: boolean): void {
    if (this.#countsEachRequest || !usage) return;
    const reported = {
      input: usage.inputTokens + (usage.cachedWriteTokens ?? 0),
      cached: usage.cachedReadTokens ?? 0,
      output: usage.outputTokens + (usage.thoughtTokens ?? 0),
    };
    const fields = ["input", "cached", "output"] as const;
    const areTotals =
      !arePerPrompt &&
      reported.output > this.#before.output &&
      fields.every((field) => reported[field] >= this.#before[field]);
    for (const field of fields) this.#usage[field] = reported[field] - (areTotals ? this.#before[field] : 0);
  }
}
