import type { Usage } from "../../engine/index.ts";
import type { Tokens, Totals } from "./messages.ts";

function usageOf({ total_cost_usd, model_usage }: Totals): Required<Usage> {
  const usage = { input: 0, cached: 0, output: 0, dollars: total_cost_usd };
  for (const model of Object.values(model_usage)) {
    usage.input += model.inputTokens + model.cacheCreationInputTokens;
    usage.cached += model.cacheReadInputTokens;
    usage.output += model.outputTokens;
  }
  return usage;
}

/**
 * Counts the usage since the program was started. Requests are counted as they stream. The conversation's totals arrive
 * later. They add the cost, and the requests that are not streamed, such as compaction.
 */
export class UsageCounter {
  readonly #requests = new Map<string, Usage>();
  #before: Usage;
  #totals: Usage | undefined;

  /** `counted` is what earlier runs of the conversation have reported. */
  constructor(counted: Usage | undefined) {
    this.#before = counted ?? { input: 0, cached: 0, output: 0 };
  }

  /** A killed process may not have saved its totals. The resumed totals then start below what we have counted. */
  resumedAt(totals: Totals): void {
    const stored = usageOf(totals);
    const least = (key: keyof Usage): number => Math.min(stored[key] ?? 0, this.#before[key] ?? 0);
    this.#before = {
      input: least("input"),
      cached: least("cached"),
      output: least("output"),
      dollars: least("dollars"),
    };
  }

  addRequest(id: string, tokens: Tokens): void {
    const known = this.#requests.get(id);
    const input = (tokens.input_tokens ?? 0) + (tokens.cache_creation_input_tokens ?? 0);
    this.#requests.set(id, {
      input: Math.max(input, known?.input ?? 0),
      cached: Math.max(tokens.cache_read_input_tokens ?? 0, known?.cached ?? 0),
      output: Math.max(tokens.output_tokens ?? 0, known?.output ?? 0),
    });
  }

  setTotals(totals: Totals): void {
    const usage = usageOf(totals);
    // After a crash the totals are zero, so lower totals are ignored.
    if (totals.total_cost_usd >= (this.#totals?.dollars ?? 0)) this.#totals = usage;
  }

  get usage(): Usage {
    const since = (key: keyof Usage): number => Math.max(0, (this.#totals?.[key] ?? 0) - (this.#before[key] ?? 0));
    const tokens = (key: "input" | "cached" | "output"): number =>
      Math.max(
        since(key),
        [...this.#requests.values()].reduce((sum, request) => sum + request[key], 0),
      );
    const cost = this.#totals && { dollars: since("dollars") };
    return { input: tokens("input"), cached: tokens("cached"), output: tokens("output"), ...cost };
  }
}
