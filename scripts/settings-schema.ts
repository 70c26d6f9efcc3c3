import * as z from "zod/mini";
import { ALL_SETTINGS } from "../src/app/settings.ts";

/** The JSON Schema of `gatewright.json`. */
export function settingsSchema(): unknown {
  const file = z.strictObject({ $schema: z.optional(z.string()), ...ALL_SETTINGS });
  return { ...z.toJSONSchema(file, { io: "input", target: "draft-7" }), title: "Gatewright settings" };
}
