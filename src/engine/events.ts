import * as z from "zod/mini";
import { Usage, Verdict } from "./state.ts";

const step = { phase: z.string(), step: z.string(), title: z.string() };
/** `folder` holds the transcript, and is relative to the run folder. */
const turn = { phase: z.string(), role: z.string(), folder: z.string() };

/** The one union that every front end renders. All but `step-progress` also go to `events.jsonl`. */
export const EventBody = z.discriminatedUnion("type", [
  z.object({ type: z.literal("run-started"), workflow: z.string(), run_id: z.string() }),
  z.object({ type: z.literal("state-entered"), state: z.string(), from: z.string(), on: z.string() }),
  z.object({ type: z.literal("work-started"), phase: z.string(), state: z.string(), attempt: z.int() }),
  z.object({ type: z.literal("work-failed"), phase: z.string(), error: z.string() }),
  z.object({ type: z.literal("step-started"), ...step }),
  z.object({ type: z.literal("step-progress"), ...step, activity: z.string() }),
  z.object({
    type: z.literal("step-ended"),
    ...step,
    status: z.enum(["finished", "reused", "failed"]),
    seconds: z.number(),
    note: z.optional(z.string()),
    /** The step did its job, and found something wrong, such as a red build. */
    problem: z.optional(z.boolean()),
  }),
  z.object({ type: z.literal("turn-started"), ...turn, agent: z.string() }),
  z.object({ type: z.literal("turn-ended"), ...turn, seconds: z.number(), usage: Usage, ending: z.string() }),
  z.object({ type: z.literal("notice"), message: z.string() }),
  z.object({ type: z.literal("warning"), message: z.string() }),
  z.object({ type: z.literal("work-saved"), ref: z.string(), folder: z.string() }),
  z.object({ type: z.literal("gate-opened"), gate: z.string(), kind: z.enum(["approval", "question", "mitigation"]) }),
  z.object({
    type: z.literal("decided"),
    gate: z.optional(z.string()),
    verdict: Verdict,
    text: z.optional(z.string()),
    by: z.string(),
    automatic: z.boolean(),
  }),
  z.object({ type: z.literal("told"), text: z.string(), by: z.string() }),
  z.object({ type: z.literal("setting-amended"), key: z.string(), by: z.string() }),
  z.object({ type: z.literal("paused") }),
  z.object({ type: z.literal("run-ended"), outcome: z.enum(["finished", "aborted"]) }),
]);
export type EventBody = z.infer<typeof EventBody>;

export const RunEvent = z.intersection(z.object({ at: z.string() }), EventBody);
export type RunEvent = z.infer<typeof RunEvent>;

export type Emit = (event: EventBody) => void;
