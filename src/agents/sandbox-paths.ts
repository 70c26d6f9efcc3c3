import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** The shortest list of paths that covers everything now in `path`, except for the `excluded` paths. */
export function pathsExcept(path: string, excluded: readonly string[]): string[] {
  if (excluded.includes(path)) return [];
  if (!existsSync(path) || !excluded.some((each) => isWithin(each, path))) return [path];
  return readdirSync(path).flatMap((name) => pathsExcept(join(path, name), excluded));
}
