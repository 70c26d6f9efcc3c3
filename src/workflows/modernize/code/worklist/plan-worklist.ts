import type { Declaration } from "../../../../jvm/build/build-files.ts";
import { propertyOf, type WorklistFacts } from "./facts.ts";
import { planBumps } from "./plan-bumps.ts";
import { planDrops } from "./plan-drops.ts";
import type { WorklistRow } from "./worklist.ts";

export function planWorklist(facts: WorklistFacts): WorklistRow[] {
  const drops = planDrops(facts);
  const pending = drops.filter(({ status }) => status === "pending");
  const isDropped = (each: Declaration): boolean =>
    pending.some(({ edit_kind, edit_pom, locator }) =>
      edit_kind === "property"
        ? locator === propertyOf(each) && edit_pom === each.versionSource?.file
        : edit_kind === each.kind && edit_pom === each.file && locator === each.name,
    );
  return [...drops, ...planBumps(facts, isDropped)];
}
