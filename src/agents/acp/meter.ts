import * as z from "zod/mini";
import type { Usage } from "../../engine/index.ts";
import type { PluginNews } from "./open-code.ts";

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

/** This run's share of the usage. A cost of nothing means that the agent does not know the model's price. */
export class Meter {
  readonly #dollarsBefore: number;
  readonly #usage: Usage = { input: 0, cached: 0, output: 0 };
  /** Whether each request is reported, which is better than what ACP itself tells. */
  #itemised = false;

  constructor(counted: Usage | undefined) {
    this.#dollarsBefore = counted?.dollars ?? 0;
  }

  get usage(): Usage {
    return { ...this.#usage };
  }

  request({ cost, tokens }: Extract<PluginNews, { cost: number }>): void {
    this.#itemised = true;
    this.#usage.input += tokens.input + tokens.cache.write;
    this.#usage.cached += tokens.cache.read;
    this.#usage.output += tokens.output + tokens.reasoning;
    if (cost > 0) this.#usage.dollars = (this.#usage.dollars ?? 0) + cost;
  }

  /** The conversation's cost, which some agents count from nothing again in a new process. */
  costSoFar(dollars: number): void {
    if (this.#itemised || dollars <= 0) return;
    this.#usage.dollars = dollars >= this.#dollarsBefore ? dollars - this.#dollarsBefore : dollars;
  }

  ended(usage: PromptResult["usage"]): void {
    if (this.#itemised || !usage) return;
    this.#usage.input = usage.inputTokens + (usage.cachedWriteTokens ?? 0);
    this.#usage.cached = usage.cachedReadTokens ?? 0;
    this.#usage.output = usage.outputTokens + (usage.thoughtTokens ?? 0);
  }
}
