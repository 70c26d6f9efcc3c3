import { detach } from "../app/detached.ts";
import { workflowNamed } from "../app/workflows.ts";
import { runOf, statusOf } from "../engine/index.ts";
import type { Invocation } from "./invocation.ts";

/** `--detach` on a command that starts or continues a run: the same command, typed again in a process of its own. */
export async function detachCommand(invocation: Invocation, args: readonly string[]): Promise<void> {
  const started = await detach(invocation.dir, args, process.cwd());
  const status = statusOf(started ? runOf(workflowNamed(started.workflow), started.project) : invocation.run);
  const how = started ? "goes on in the background" : "needed no new driver";
  invocation.answer(
    status,
    () => `The run ${status.run_id} ${how}. See where it stands: ${invocation.commandOn(status.run_id, "status")}`,
  );
}
