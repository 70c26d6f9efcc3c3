import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Launcher, ToolOptions } from "../../jvm/build/build-tool.ts";
import { BuildError } from "../../jvm/build/failure.ts";
import { InputError } from "../../system/errors.ts";
import { readTail } from "../../system/file-tail.ts";
import { isExecutable, isInstalled } from "../../system/installed.ts";
import type { Maven } from "./maven.ts";

export const INSTALL_MAVEN = "Install Maven (apt install maven, or brew install maven), or name it with MVN=PATH.";

async function tryLauncher(maven: Maven, command: string[], name: string): Promise<Launcher> {
  const log = await maven.with({ launcher: command, args: [] }).require(name, ["--version"]);
  const version = /Apache Maven (\d[\w.-]*)/.exec(readTail(log, 65_536))?.[1];
  if (!version) throw new BuildError({ kind: "build", message: `${command.join(" ")} is not Maven`, errors: [] }, log);
  return { command, version };
}

/**
 * Picks the Maven that the user named, or else the project's wrapper, or else the installed one. Each is run to check
 * that it works.
 */
export async function chooseLauncher(maven: Maven, named: string | undefined): Promise<Launcher> {
  const wrapper = join(maven.setup.projectDir, "mvnw");
  if (named || !existsSync(wrapper)) return tryLauncher(maven, [named ?? "mvn"], "maven-version");
  try {
    return await tryLauncher(maven, isExecutable(wrapper) ? ["./mvnw"] : ["sh", "./mvnw"], "wrapper-version");
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    const wrapperProblem = error.failure.message;
    if (!isInstalled("mvn"))
      throw new Error(`./mvnw does not work: ${wrapperProblem}\n${INSTALL_MAVEN}\nLog: ${error.log}`);
    return { ...(await tryLauncher(maven, ["mvn"], "maven-version")), wrapperProblem };
  }
}

export function requireMaven({ program }: ToolOptions, files: readonly string[]): void {
  if (program && !isInstalled(program)) throw new InputError(`MVN is ${program}, and there is no such program.`);
  if (!program && !files.includes("mvnw") && !isInstalled("mvn"))
    throw new InputError(`The project has no ./mvnw, and mvn is not on the PATH. ${INSTALL_MAVEN}`);
}
