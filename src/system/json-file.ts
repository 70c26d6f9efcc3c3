import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { writeAtomic } from "./atomic-file.ts";
import { errorCode, InputError, messageOf } from "./errors.ts";
import { LIMITS, type Limit, LimitError, readWithin, requireWithin } from "./limits.ts";

z.config(english());

/**
 * Throws if the value is nested too deeply. `JSON.parse` accepts any depth, but later code would overflow the stack.
 */
export function requireShallow(value: unknown, name: string, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  requireWithin(LIMITS.jsonNesting, depth, name);
  for (const each of Object.values(value)) requireShallow(each, name, depth + 1);
}

/** The parsed file, or `undefined` when there is none. */
export function readJson(path: string, limit: Limit = LIMITS.jsonFile): unknown {
  try {
    const data: unknown = JSON.parse(new TextDecoder().decode(readWithin(limit, path)));
    requireShallow(data, path);
    return data;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    const fault = error instanceof LimitError ? error.message : `${path} cannot be read as JSON: ${messageOf(error)}`;
    throw new InputError(`${fault}. It was left untouched.`);
  }
}

/** Validates what was read from `path`, naming the first field that is wrong. */
export function parseAs<T>(schema: z.ZodMiniType<T>, data: unknown, path: string): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const problem =
    data === undefined ? "missing" : `damaged (${issue?.path.join(".") || "top level"}: ${issue?.message})`;
  throw new InputError(`${path} is ${problem}. It was left untouched.`);
}

export function readJsonAs<T>(schema: z.ZodMiniType<T>, path: string): T {
  return parseAs(schema, readJson(path), path);
}

export function toJson(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

export function writeJson(path: string, data: unknown): void {
  writeAtomic(path, toJson(data));
}
