import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";

export interface Lock {
  release(): void;
}

/**
 * Takes a kernel lock, which is released when its process ends for any reason. Returns `undefined` if it is already
 * held. Never delete the lock file: two processes could then lock two different files with the same name.
 */
export async function tryLock(path: string): Promise<Lock | undefined> {
  const native = await import("fs-native-extensions");
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, "a");
  if (native.tryLock(descriptor)) return { release: () => closeSync(descriptor) };
  closeSync(descriptor);
  return undefined;
}
