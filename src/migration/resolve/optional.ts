import { BuildError } from "../../jvm/build/failure.ts";

/** For a download that the migration can do without. Gives `undefined` when the download fails. */
export async function optional<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof BuildError) return undefined;
    throw error;
  }
}
