import * as z from "zod/mini";
import { isDiskFull } from "../system/disk.ts";
import { messageOf } from "../system/errors.ts";
import { BuildError, describeFailure } from "./build/failure.ts";

/** A measurement, or the reason why there is none. No default value ever stands in for a missing measurement. */
export type Assessed<T> = { value: T; reason?: undefined } | { value?: undefined; reason: string };

export function assessed<T>(schema: z.ZodMiniType<T>): z.ZodMiniType<Assessed<T>> {
  return z.union([z.object({ reason: z.string() }), z.object({ value: schema })]);
}

/** Takes a measurement that is not essential. If it fails, the error becomes the reason. */
export async function assess<T>(measure: () => Promise<T>): Promise<Assessed<T>> {
  try {
    return { value: await measure() };
  } catch (error) {
    if (isDiskFull(error)) throw error;
    return { reason: error instanceof BuildError ? describeFailure(error.failure) : messageOf(error) };
  }
}
