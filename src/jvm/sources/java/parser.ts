import { Language, Parser, type Tree } from "web-tree-sitter";
import { asLetters } from "../../../system/byte-text.ts";
import { GRAMMAR_WASM, RUNTIME_WASM, wasmPath } from "./wasm-files.ts";

export type { Node } from "web-tree-sitter";

/** The caller must delete the tree, since the garbage collector cannot free it. */
export type ParseJava = (bytes: string) => Tree;

async function load(): Promise<ParseJava> {
  await Parser.init({ locateFile: () => wasmPath(RUNTIME_WASM) });
  const parser = new Parser().setLanguage(await Language.load(wasmPath(GRAMMAR_WASM)));
  return (bytes) => {
    const tree = parser.parse(asLetters(bytes));
    if (!tree) throw new Error("The Java parser has no grammar");
    return tree;
  };
}

let loading: Promise<ParseJava> | undefined;

export function loadJavaParser(): Promise<ParseJava> {
  loading ??= load();
  return loading;
}
