import { join } from "node:path";
import { MAVEN } from "../src/build-tools/maven/index.ts";
import { filesIn } from "../src/jvm/build/build-files.ts";
import type { BuildRunner } from "../src/jvm/build/build-runner.ts";
import { mergedManagement, resolveCatalog } from "../src/jvm/build/catalog.ts";
import type { Jdk } from "../src/jvm/jdk.ts";
import { effectiveJava } from "../src/jvm/stack.ts";
import type { MigrationRequest } from "../src/migration/index.ts";
import type { Supervisor } from "../src/system/supervisor.ts";

export interface Standalone {
  supervisor: Supervisor;
  jdk: Jdk;
  projectDir: string;
  /** For the logs and the cache. */
  workDir: string;
}

export function standaloneRunner({ supervisor, jdk, projectDir, workDir }: Standalone): BuildRunner {
  const logDir = join(workDir, "logs");
  return MAVEN.open({
    supervisor,
    launcher: ["mvn"],
    args: [],
    jdk,
    projectDir,
    logDir,
    timeoutSeconds: 1800,
    progress() {},
  });
}

/** Reads a project as Discover would, for a migration to the JDK's own release outside any run. */
export async function standaloneRequest(
  setup: Standalone,
  files: readonly string[],
  boot: string | undefined,
): Promise<MigrationRequest> {
  const { jdk, projectDir, workDir } = setup;
  const [runner, cacheDir] = [standaloneRunner(setup), join(workDir, "cache")];
  const { modules } = await runner.readModel("model", { model: join(workDir, MAVEN.modelFile.name) });
  const catalog = await resolveCatalog(runner, await MAVEN.readFiles(filesIn(projectDir)), modules, cacheDir);
  const target = { java: jdk.version, boot };
  return {
    tool: MAVEN,
    runner,
    modules,
    management: mergedManagement(catalog),
    currentJava: effectiveJava(modules),
    target,
    files,
    cacheDir,
    progress() {},
  };
}
