import * as z from "zod/mini";

/** Adds a description to a setting's schema. It must complete the sentence "It must be …". */
export function described<T extends z.ZodMiniType>(schema: T, description: string): T {
  z.globalRegistry.add(schema, { description });
  return schema;
}
