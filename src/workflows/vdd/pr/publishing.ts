import type { Work, WorkResult } from "../../../engine/index.ts";
import { Offered, publish } from "../../../pull-request/index.ts";

export async function publishing(work: Work): Promise<WorkResult<"published" | "moved">> {
  const result = await publish(work);
  const { branch } = work.outputs(Offered).change;
  if (result.outcome === "moved")
    work.warn(`${branch} has moved since you approved it, so nothing is pushed yet. It goes through another round.`);
  return result;
}
