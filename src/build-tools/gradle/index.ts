/** Gradle, as a `BuildTool`. */

import * as z from "zod/mini";
import { optionalText } from "../../engine/index.ts";
import { filesIn } from "../../jvm/build/build-files.ts";
import type { BuildRunner, RunnerSetup } from "../../jvm/build/build-runner.ts";
import type { BuildTool, ToolOptions } from "../../jvm/build/build-tool.ts";
import { chooseLauncher, type ToolProgram } from "../../jvm/build/launcher.ts";
import { ARGUMENT_LIST, toolOptionsOf } from "../../jvm/build/tool-options.ts";
import { gradleCaches } from "../../jvm/gradle-home.ts";
import { described } from "../../system/described.ts";
import { artifactCache, downloadFiles } from "./artifact-cache.ts";
import { resolveManagement } from "./boms.ts";
import {
  build,
  compilerOf,
  formatProject,
  offlineTestCommand,
  ownJacoco,
  prepareOffline,
  runRecipes,
} from "./build.ts";
import { downloadBoot } from "./download-boot.ts";
import {
  gradleChangesBeyondTests,
  gradleWeakenings,
  isGradleFile,
  readGradleFiles,
  withBuildLogic,
} from "./files/index.ts";
import { Gradle } from "./gradle.ts";
import { readModel } from "./model.ts";
import { runPit } from "./pit.ts";
import { ask } from "./query.ts";
import { GRADLE_UPGRADE } from "./upgrade/index.ts";

const SETTINGS = {
  MODERNIZATION_GRADLE: described(optionalText(), "the Gradle program to run, in place of ./gradlew or gradle"),
  MODERNIZATION_GRADLE_ARGS: described(
    optionalText(ARGUMENT_LIST),
    "options and properties for every Gradle build, separated by spaces, with each quote closed",
  ),
};

function readOptions(values: Readonly<Record<string, unknown>>, projectDir: string): ToolOptions {
  const { MODERNIZATION_GRADLE, MODERNIZATION_GRADLE_ARGS } = z.object(SETTINGS).parse(values);
  return toolOptionsOf(MODERNIZATION_GRADLE, MODERNIZATION_GRADLE_ARGS, projectDir);
}

const PROGRAM: ToolProgram = {
  title: "Gradle",
  installed: "gradle",
  wrapper: "gradlew",
  setting: "MODERNIZATION_GRADLE",
  installAdvice: "Install Gradle (from sdkman.io, or brew install gradle), or name it with MODERNIZATION_GRADLE=PATH.",
  version: /^Gradle (\d[\w.-]*)/m,
};

function open(setup: RunnerSetup): BuildRunner {
  const gradle = new Gradle(setup);
  return {
    setup,
    with: (changes) => open({ ...setup, ...changes }),
    chooseLauncher: (program) =>
      chooseLauncher(PROGRAM, setup.projectDir, program, (launcher, name) =>
        gradle.with({ launcher, args: [] }).require(name, { args: ["--version"] }),
      ),
    async readModel(name, files) {
      const model = await readModel(gradle, name, files);
      return { ...model, modules: withBuildLogic(model.modules, await readGradleFiles(filesIn(setup.projectDir))) };
    },
    managedBy: (name, platform, cacheDir) => resolveManagement(gradle, name, platform, cacheDir),
    listReleases: async (name, artifacts, _, options) => {
      const asking = options?.fresh ? gradle.with({ args: [...setup.args, "--refresh-dependencies"] }) : gradle;
      return (await ask(asking, name, { releases: [...new Set(artifacts)] })).releases;
    },
    download: async (name, query) => (await downloadFiles(gradle, name, query)).map(({ path }) => path),
    downloadBoot: (version, modules, cacheDir) => downloadBoot(gradle, version, modules, cacheDir),
    artifactStore: (cacheDir) => artifactCache(gradle, cacheDir),
    compiler: (modules, _files, onWork) => compilerOf(gradle, modules, onWork),
    format: (modules) => formatProject(gradle, modules),
    build: (name, options) => build(gradle, name, options),
    mutate: (request) => runPit(gradle, request),
    runRecipes: (recipes, artifacts) => runRecipes(gradle, recipes, artifacts),
    prepareOffline: () => prepareOffline(gradle),
    offlineTestCommand: (modules, testClass) => offlineTestCommand(setup, modules, testClass),
  };
}

export const GRADLE: BuildTool = {
  id: "gradle",
  name: PROGRAM.title,
  rootFiles: ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"],
  outputFolders: ["build", ".gradle", ".kotlin"],
  program: PROGRAM,
  hasDaemon: true,
  launchFiles: ["gradle/wrapper", "gradlew", "gradlew.bat"],
  modelFile: { name: "gradle-model.json", title: "Gradle model" },
  settings: SETTINGS,
  readOptions,
  environment: () => ({}),
  // Gradle locks its cache between processes.
  parallelEnvironment: () => ({}),
  offlineCaches: gradleCaches,
  readFiles: readGradleFiles,
  open,
  isBuildFile: isGradleFile,
  isDefault: () => false,
  ownCoverage: ownJacoco,
  weakenings: gradleWeakenings,
  changesBeyondTests: gradleChangesBeyondTests,
  upgrade: GRADLE_UPGRADE,
};
