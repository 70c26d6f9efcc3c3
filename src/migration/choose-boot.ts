import * as z from "zod/mini";
import type { BuildRunner } from "../jvm/build/build-runner.ts";
import { BuildError } from "../jvm/build/failure.ts";
import type { Module } from "../jvm/build/module.ts";

export const BootChoice = z.object({
  version: z.string(),
  /** Newer versions that are published, but some of whose modules could not be downloaded. */
  passedOver: z.array(z.object({ version: z.string(), reason: z.string() })),
});
export type BootChoice = z.infer<typeof BootChoice>;

const MAX_PATCHES = 5;

/** The first of `candidates` for which everything that the project needs can be downloaded. */
export async function firstCompleteBoot(
  runner: BuildRunner,
  candidates: readonly string[],
  modules: readonly Module[],
  cacheDir: string,
): Promise<BootChoice> {
  const passedOver: BootChoice["passedOver"] = [];
  let first: BuildError | undefined;
  for (const version of candidates.slice(0, MAX_PATCHES)) {
    try {
      if (!modules.some(({ boot }) => boot === version)) await runner.downloadBoot(version, modules, cacheDir);
      return { version, passedOver };
    } catch (error) {
      if (!(error instanceof BuildError) || error.failure.kind !== "download") throw error;
      first ??= error;
      const { artifact, message } = error.failure;
      passedOver.push({ version, reason: artifact ? `${artifact} could not be downloaded` : message });
    }
  }
  const tried = passedOver.map(({ version }) => version).join(", ");
  throw new Error(
    `Some modules of Spring Boot ${tried} could not be downloaded. Choose another version with --spring-boot.\n${first?.message}`,
  );
}
