/** JVM options that make a build faster without changing its result. The final build uses none of them. */

import type { Jdk } from "./jdk.ts";

/** These flags are being removed from the JDK, and a JVM does not start with an unknown flag. */
function knowsFlags({ version }: Jdk): boolean {
  return version >= 17 && version <= 25;
}

/**
 * In a JVM that lives for a minute, the optimizing compiler and a concurrent collector cost more than they save. The
 * second flag changes only the default collector. `UseSerialGC` would clash with a collector that the project names.
 */
export function quickStart(jdk: Jdk): readonly string[] {
  return ["-XX:TieredStopAtLevel=1", ...(knowsFlags(jdk) ? ["-XX:+NeverActAsServerClassMachine"] : [])];
}

/** Skips bytecode verification. Use it only for classes that a build has just loaded and verified. */
export function withoutVerifier(jdk: Jdk): string[] {
  return knowsFlags(jdk) ? ["-Xverify:none"] : [];
}
