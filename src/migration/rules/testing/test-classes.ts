import { parse } from "node:path";
import type { Source, Workspace } from "../../../jvm/edit/workspace.ts";
import { withSimpleAnnotations } from "../../../jvm/sources/annotation-names.ts";

/** The annotations of Boot's slice tests, as a pattern. */
export const SLICES = String.raw`Web(Mvc|Flux)Test|Data\w+Test|(Jdbc|Jooq|Json|RestClient|GraphQl)Test`;

/** Gives the code that configures a test: its own file, and those of its superclasses and its own annotations. */
type SetupOf = (file: Source) => string;

const SETUP = /(?:\bextends\s+|@)([A-Z]\w*)/g;
/** A superclass is followed by the arguments of its constructor. */
const KOTLIN_SETUP = /(?:@|:\s*(?=\w+(?:<[^()]*>)?\())([A-Z]\w*)/g;

function withoutNoise(bytes: string): string {
  return bytes.replace(/"(?:\\.|[^"\\\n])*"|\/\*[\s\S]*?\*\/|\/\/.*|^import\s.*/gm, "");
}

export function testSetups(workspace: Workspace): SetupOf {
  const paths = new Map<string, string[]>();
  for (const { path } of workspace.sources(/\.(java|kt|groovy)$/)) {
    // A Kotlin file may have any name, and any number of classes.
    const names = path.endsWith(".kt")
      ? workspace.read(path).match(/(?<=\b(class|interface) )\w+/g)
      : [parse(path).name];
    for (const name of names ?? []) paths.set(name, [...(paths.get(name) ?? []), path]);
  }
  return (file) => {
    const seen = new Set([file.path]);
    let setup = "";
    for (const path of seen) {
      const code = withSimpleAnnotations(withoutNoise(workspace.read(path)));
      setup += code;
      for (const [, name = ""] of code.matchAll(path.endsWith(".kt") ? KOTLIN_SETUP : SETUP)) {
        const candidates = paths.get(name) ?? [];
        const near = candidates.filter((each) => workspace.source(each)?.module.buildFile === file.module.buildFile);
        for (const each of near.length > 0 ? near : candidates) seen.add(each);
      }
    }
    return setup;
  };
}
