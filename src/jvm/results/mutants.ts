/** Reads the reports of PIT, the mutation tester. */

import * as z from "zod/mini";
import { select, streamElements, textOf } from "../xml.ts";

export const Mutant = z.object({
  module: z.string(),
  /** The outermost class. */
  className: z.string(),
  method: z.string(),
  line: z.int(),
  description: z.string(),
  status: z.enum(["detected", "survived", "uncovered"]),
  /** The index of its instruction, which distinguishes similar mutants of one line. */
  index: z.optional(z.string()),
  /** The first test that killed it, as `Class#method`. */
  killedBy: z.optional(z.string()),
});
export type Mutant = z.infer<typeof Mutant>;

/** Limits a run of PIT to some classes, and makes it record which tests run which code. */
export interface Focus {
  /** Outermost classes. Absent means all classes. */
  classes: readonly string[] | undefined;
  /** When false, PIT only records which tests run which code. */
  mutates: boolean;
}

/** A stretch of code with no branch in it, and the tests that run it. */
export const Block = z.object({ className: z.string(), tests: z.array(z.string()) });
export type Block = z.infer<typeof Block>;

/** From a JUnit Platform id or JUnit 4's `Class.method(Class)`, to `OutermostClass#method`. */
export function testIdOf(pitName: string): string {
  const suite = /\[(?:class|runner):([\w.]+)/.exec(pitName)?.[1] ?? /\(([\w.]+)[\w$]*\)$/.exec(pitName)?.[1];
  const method =
    /\[(?:method|test|test-template|test-factory):(\w+)/.exec(pitName)?.[1] ??
    /\.(\w+)(?:\[.*\])?\([\w.$]+\)$/.exec(pitName)?.[1];
  return suite ? `${suite}#${method ?? ""}` : pitName.replace(/\.(\w+)$/, "#$1");
}

/** Reads the `linecoverage.xml` that `exportLineCoverage` writes. */
export async function readBlocks(path: string): Promise<Block[]> {
  const blocks: Block[] = [];
  await streamElements(path, ["block"], (element) => {
    const tests = select(element, "tests", "test").map(({ attributes }) => testIdOf(attributes.name ?? ""));
    blocks.push({ className: (element.attributes.classname ?? "").replace(/\$.*/, ""), tests: [...new Set(tests)] });
  });
  return blocks;
}

export async function readMutations(path: string, module: string): Promise<Mutant[]> {
  const mutants: Mutant[] = [];
  await streamElements(path, ["mutation"], (element) => {
    const { detected, status } = element.attributes;
    const killer = textOf(element, "killingTest");
    mutants.push({
      module,
      className: (textOf(element, "mutatedClass") ?? "").replace(/\$.*/, ""),
      method: textOf(element, "mutatedMethod") ?? "",
      line: Number(textOf(element, "lineNumber")),
      description: textOf(element, "description") ?? "",
      status: status === "NO_COVERAGE" ? "uncovered" : detected === "true" ? "detected" : "survived",
      index: textOf(element, "indexes", "index"),
      killedBy: killer ? testIdOf(killer) : undefined,
    });
  });
  return mutants;
}

export const PIT_JUNIT5_VERSION = "1.2.3";

/** The release of PIT to run on a JDK. 1.17.4 is the last that runs on JDK 8. */
export function pitVersionFor(jdk: number): string {
  return jdk < 11 ? "1.17.4" : "1.30.2";
}
