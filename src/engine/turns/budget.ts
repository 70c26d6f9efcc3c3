/** Budgets hold for the whole run. Each raise is a recorded decision, so it survives restarts. Pure. */
import type { Question, RunState } from "../state.ts";
import { describeSpending, type Spending } from "./spending.ts";
import type { Limits } from "./turn-request.ts";

const UNITS = ["dollars", "tokens"] as const;
type Unit = (typeof UNITS)[number];

type Budget = Record<Unit, number>;

export const RAISE = "raise";

function answersOn(unit: Unit, { decisions }: RunState): (string | undefined)[] {
  return decisions.filter(({ gate }) => gate?.startsWith(`budget-${unit}-`)).map(({ text }) => text);
}

export function budgetOf(limits: Limits, state: RunState): Budget {
  const raised = (unit: Unit): number =>
    limits[unit] * (1 + answersOn(unit, state).filter((answer) => answer === RAISE).length);
  return { dollars: raised("dollars"), tokens: raised("tokens") };
}

export function usedUp(spending: Spending, budget: Budget): Unit | undefined {
  return UNITS.find((unit) => spending[unit] >= budget[unit]);
}

export function budgetQuestion(unit: Unit, spending: Spending, limits: Limits, state: RunState): Question {
  const amount = (value: number): string => (unit === "dollars" ? `$${value.toFixed(2)}` : `${value} tokens`);
  const budget = budgetOf(limits, state)[unit];
  return {
    id: `budget-${unit}-${budget}`,
    topic: `budget-${unit}`,
    text: `The run has used its budget of ${amount(budget)}: ${describeSpending(spending)}. Raise it by ${amount(limits[unit])}, or stop?`,
    choices: [RAISE, "stop"],
  };
}
