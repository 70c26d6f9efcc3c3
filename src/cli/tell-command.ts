import { loadDriver } from "../engine/index.ts";
import type { Invocation } from "./invocation.ts";
import { printable } from "./screen.ts";

export async function tellCommand(invocation: Invocation, text: string): Promise<void> {
  const told = (await loadDriver()).tell(invocation.run, text);
  invocation.output(told, () =>
    told.role
      ? `Recorded. The ${printable(told.role)} is interrupted, and goes on with your message.`
      : `Recorded. No role is working now, so the next one to work gets your message. See where the run stands: ${invocation.commandOn(told.run_id, "status")}`,
  );
}
