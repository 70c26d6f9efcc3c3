import type * as z from "zod/mini";

/**
 * Throws "`what` is malformed", and names the first invalid field. The text is never quoted: it may be a login page.
 */
export function parseJson<T>(text: string, schema: z.ZodMiniType<T>, what: string): T {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error(`${what} is malformed: it is not JSON`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".");
  throw new Error(`${what} is malformed: ${field ? `"${field}" is missing or invalid` : "it is not an object"}`);
}
