import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { BuildRunner, RunnerSetup } from "../build/build-runner.ts";
import { BuildError } from "../build/failure.ts";
import { classesDirsOf, type Module, type RemoteRepository } from "../build/module.ts";
import { runJdkTool } from "../build/run-program.ts";
import { select, streamElements } from "../xml.ts";
import { classOfSource, readMainSources } from "./build-output.ts";

const JACOCO_VERSION = "0.8.16";
export const EXECUTION_DATA = /\.exec$/;

export const JacocoJars = z.object({ agent: z.string(), cli: z.string() });
export type JacocoJars = z.infer<typeof JacocoJars>;

/** The lines of one source file. */
export const ClassCoverage = z.object({
  module: z.string(),
  name: z.string(),
  covered: z.int(),
  missedLines: z.array(z.int()),
});
export type ClassCoverage = z.infer<typeof ClassCoverage>;

export async function fetchJacoco(runner: BuildRunner, repositories: readonly RemoteRepository[]): Promise<JacocoJars> {
  const dependencies = [
    { name: "org.jacoco:org.jacoco.agent", version: JACOCO_VERSION, classifier: "runtime" },
    { name: "org.jacoco:org.jacoco.cli", version: JACOCO_VERSION, classifier: "nodeps" },
  ];
  const jars = await runner.download("jacoco-jars", { repositories, dependencies });
  const [agent, cli] = dependencies.map(({ classifier }) => jars.find((jar) => jar.endsWith(`-${classifier}.jar`)));
  return JacocoJars.parse({ agent, cli });
}

/**
 * The JVM option that attaches JaCoCo's agent. It is passed through `JAVA_TOOL_OPTIONS`, because a build with its own
 * test options would silently drop it otherwise. The build tool's JVM gets it too, so it is limited to the project's
 * packages.
 */
export function agentOption(
  jars: JacocoJars,
  dataFile: string,
  projectDir: string,
  modules: readonly Module[],
  files: readonly string[],
): string {
  const classes = modules
    .flatMap((module) => readMainSources(projectDir, files, module))
    .flatMap((each) => each.classes);
  const includes = new Set(classes.map((name) => `${name.split(".").slice(0, -1).slice(0, 3).join(".") || name}*`));
  return `-javaagent:${jars.agent}=destfile=${dataFile},append=true,includes=${[...includes].join(":") || "none"}`;
}

interface Measured {
  name: string;
  sources: readonly string[];
}

/** Reads JaCoCo's XML report. Generated code is left out: only the modules' given sources count. */
export async function readJacocoReport(path: string, modules: readonly Measured[]): Promise<ClassCoverage[]> {
  const found = new Map<string, Omit<ClassCoverage, "module">>();
  await streamElements(path, ["package"], (element) => {
    for (const file of select(element, "sourcefile")) {
      const source = join(element.attributes.name ?? "", file.attributes.name ?? "");
      const lines = select(file, "line").map(({ attributes }) => attributes);
      const missedLines = lines.filter(({ ci }) => ci === "0").map(({ nr }) => Number(nr));
      if (lines.length === 0) continue;
      found.set(source, { name: classOfSource(source), covered: lines.length - missedLines.length, missedLines });
    }
  });
  return modules.flatMap(({ name, sources }) =>
    sources.flatMap((source) => found.get(source) ?? []).map((lines) => ({ module: name, ...lines })),
  );
}

interface CoverageRequest {
  jars: JacocoJars;
  dataFiles: readonly string[];
  modules: readonly Pick<Module, "name" | "sourceDir" | "otherSourceDirs" | "classesDir" | "otherClassesDirs">[];
  files: readonly string[];
  reportDir: string;
}

/** Applies every data file to every module's classes, so that a test also counts for the code of other modules. */
export async function measureCoverage(setup: RunnerSetup, request: CoverageRequest): Promise<ClassCoverage[]> {
  const modules = request.modules
    .map((module) => ({
      name: module.name,
      sources: readMainSources(setup.projectDir, request.files, module).map(({ source }) => source),
      classes: classesDirsOf(module)
        .map((dir) => join(setup.projectDir, dir))
        .filter((dir) => existsSync(dir)),
    }))
    .filter(({ sources, classes }) => sources.length > 0 && classes.length > 0);
  const measure = async (name: string, some: typeof modules): Promise<ClassCoverage[]> => {
    const report = join(request.reportDir, `${name}.xml`);
    const classFiles = some.flatMap(({ classes }) => classes).flatMap((dir) => ["--classfiles", dir]);
    const args = ["-jar", request.jars.cli, "report", ...request.dataFiles, ...classFiles, "--xml", report];
    await runJdkTool(setup, "java", name, args);
    return readJacocoReport(report, some);
  };

  // One JaCoCo run covers all modules, unless two have a file of the same name. JaCoCo would merge such source files,
  // and refuse such classes.
  const sources = modules.flatMap((module) => module.sources);
  try {
    if (modules.length > 1 && new Set(sources).size === sources.length) return await measure("jacoco", modules);
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
  }
  const classes: ClassCoverage[] = [];
  for (const module of modules) classes.push(...(await measure(`jacoco-${module.name.replace(":", "-")}`, [module])));
  return classes;
}
