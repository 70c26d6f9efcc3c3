import type { Note } from "../edit/workspace.ts";
import type { BuildContext } from "./context.ts";
import { isBelow } from "./queries.ts";

/**
 * A floor is the oldest release of a tool that works on a JDK. They are keyed by JDK, and come from the tool's own
 * changelog or history.
 */
export type Floors = Record<number, string>;

export interface ToolFloors {
  /** Its artifacts, as `group:artifact`. */
  names: RegExp;
  floors: Floors;
  /** The property through which Boot manages its version. */
  property?: string;
  /** Its floor depends on the Java release of the class files that it reads, not on the JDK that runs it. */
  readsClassFiles?: boolean;
}

export const GOOGLE_JAVA_FORMAT = "com.google.googlejavaformat:google-java-format";
export const PALANTIR_JAVA_FORMAT = "com.palantir.javaformat:palantir-java-format";

/** The tools that any build can use. Each build tool adds its own plugins. */
export const LIBRARY_FLOORS: readonly ToolFloors[] = [
  {
    names: /^org\.projectlombok:lombok$/,
    floors: { 17: "1.18.22", 21: "1.18.30", 25: "1.18.42" },
    property: "lombok.version",
  },
  { names: /^org\.jacoco:/, floors: { 17: "0.8.8", 21: "0.8.11", 25: "0.8.14" } },
  {
    names: /^net\.bytebuddy:byte-buddy(-agent)?$/,
    floors: { 17: "1.10.21", 21: "1.14.5", 25: "1.17.5" },
    property: "byte-buddy.version",
  },
  {
    names: /^org\.mockito:mockito-(core|inline|junit-jupiter)$/,
    floors: { 17: "3.12.4" },
    property: "mockito.version",
  },
  {
    names: /^org\.aspectj:aspectj(weaver|tools|rt)$/,
    floors: { 17: "1.9.8", 21: "1.9.21", 25: "1.9.25" },
    property: "aspectj.version",
    readsClassFiles: true,
  },
  { names: /^com\.github\.spotbugs:spotbugs$/, floors: { 17: "4.4.2", 21: "4.8.0", 25: "4.9.7" } },
  { names: /^io\.spring\.javaformat:/, floors: { 17: "0.0.30" } },
  { names: /^com\.google\.googlejavaformat:google-java-format$/, floors: { 17: "1.11.0", 21: "1.17.0", 25: "1.27.0" } },
  { names: /^com\.palantir\.javaformat:palantir-java-format$/, floors: { 17: "2.10.0", 21: "2.35.0", 25: "2.71.0" } },
  { names: /^com\.google\.errorprone:error_prone_core$/, floors: { 17: "2.10.0", 21: "2.23.0", 25: "2.43.0" } },
  { names: /^com\.tngtech\.archunit:/, floors: { 17: "0.22.0", 21: "1.1.0", 25: "1.4.1" }, readsClassFiles: true },
  { names: /^org\.pitest:pitest-junit5-plugin$/, floors: { 25: "1.2.3" }, readsClassFiles: true },
];

export function floorIn(floors: Floors, java: number): string | undefined {
  return Object.entries(floors).findLast(([level]) => Number(level) <= java)?.[1];
}

export function floorOf(tools: readonly ToolFloors[], name: string, java: number): string | undefined {
  return floorIn(tools.find(({ names }) => names.test(name))?.floors ?? {}, java);
}

/** A version that a tool has to be raised to, with the reason. */
export interface Raise {
  version: string;
  property?: string | undefined;
  note: Note;
}

/** Returns `undefined` when `from` is already high enough. */
export function raiseTo(
  name: string,
  from: string | undefined,
  version: string | undefined,
  evidence: string,
  property?: string,
): Raise | undefined {
  if (!version || !isBelow(from, version)) return undefined;
  return { version, property, note: { kind: "tool", summary: `Raise ${name} from ${from} to ${version}`, evidence } };
}

/** The raise that this release of a tool needs for the new JDK, if it needs one. */
export function raiseForJdk(
  tools: readonly ToolFloors[],
  { jdk, to }: BuildContext,
  name: string,
  version: string | undefined,
): Raise | undefined {
  const tool = tools.find(({ names }) => names.test(name));
  const java = tool?.readsClassFiles ? to.java : jdk;
  return raiseTo(
    name,
    version,
    floorOf(tools, name, java),
    `Older releases do not support Java ${java}`,
    tool?.property,
  );
}
