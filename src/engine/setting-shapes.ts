/** Schemas that the settings of all workflows share. */
import * as z from "zod/mini";

export type OptionalText = z.ZodMiniOptional<z.ZodMiniString<string>>;

export function whole(least: number, most = 1_000_000): z.ZodMiniNumberFormat {
  return z.int().check(z.gte(least), z.lte(most));
}

export function optionalText(pattern?: RegExp): OptionalText {
  return z.optional(pattern ? z.string().check(z.regex(pattern)) : z.string());
}
