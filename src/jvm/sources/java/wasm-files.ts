import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

export const RUNTIME_WASM = "web-tree-sitter/web-tree-sitter.wasm";
export const GRAMMAR_WASM = "tree-sitter-java/tree-sitter-java.wasm";

/** Beside the bundle in `dist/`, or in the installed package when run from source. */
export function wasmPath(specifier: string): string {
  const bundled = fileURLToPath(new URL(basename(specifier), import.meta.url));
  return existsSync(bundled) ? bundled : createRequire(import.meta.url).resolve(specifier);
}

/** What the build copies next to the bundle, relative to the package's root. */
export const WASM_FILES: readonly string[] = [RUNTIME_WASM, GRAMMAR_WASM].map((file) => `node_modules/${file}`);
