/** Records a decision from the page. The engine checks whether it is valid. */

import { join } from "node:path";
import * as z from "zod/mini";
import { settingInput } from "../app/settings.ts";
import { loadDriver, type RunRecord, Verdict } from "../engine/index.ts";
import { writeAtomic } from "../system/atomic-file.ts";
import { InputError } from "../system/errors.ts";
import { draftOf, shownSettings } from "./views/run-view.ts";
import type { DecisionBody, Draft } from "./views.ts";

const Body: z.ZodMiniType<DecisionBody> = z.strictObject({
  verdict: Verdict,
  gate: z.optional(z.string()),
  text: z.optional(z.string()),
  draft: z.optional(z.object({ text: z.string(), sha256: z.string() })),
  settings: z.optional(z.record(z.string(), z.string())),
});

/** An approval records the draft's file, so the file must have exactly the text that the page showed. */
function saveDraft(record: RunRecord, name: string, draft: Draft | undefined): void {
  if (!draft?.text.trim()) throw new InputError("The draft is empty. Write it, and decide again.");
  const stored = draftOf(record, name);
  if (stored.text === draft.text) return;
  if (stored.sha256 !== draft.sha256)
    throw new InputError(
      "The draft was edited elsewhere after this page showed it. Reload the page, and read it again.",
    );
  writeAtomic(join(record.run.folder, name), draft.text);
}

export async function recordDecision(record: RunRecord, body: unknown): Promise<void> {
  const { data, error } = Body.safeParse(body);
  const [issue] = error?.issues ?? [];
  if (!data)
    throw new InputError(`This is not a valid decision (${issue?.path.join(".") || "top level"}: ${issue?.message}).`);
  const { verdict, gate, text, draft, settings = {} } = data;
  if (gate === undefined && verdict !== "abort")
    throw new InputError("A decision has to name the gate that was shown.");
  const open = record.state.gate;
  // If the request names another gate, `decide` refuses it with a clearer message.
  if (open && open.id === gate) {
    const foreign = Object.keys(settings).find((key) => !shownSettings(record).includes(key));
    if (foreign !== undefined) throw new InputError(`${foreign} is not a setting that this gate shows.`);
    const file = open.kind === "approval" ? open.review.draft : undefined;
    if (file !== undefined && (draft || verdict === "approve")) saveDraft(record, file, draft);
  }
  const assignments = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
  const { decide } = await loadDriver();
  await decide(record.run, { verdict, gate, text, settings: settingInput({ assignments }) });
}
