import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DEPENDENCY_PLUGIN } from "../../src/build-tools/maven/plugins.ts";
import { scratch } from "./repository.ts";

/** Unpacks a real release of Maven from the Maven repository, and returns its `mvn`. */
export function mavenRelease(version) {
  const cwd = scratch();
  const artifact = `-Dartifact=org.apache.maven:apache-maven:${version}:tar.gz:bin`;
  execFileSync("mvn", ["-B", "-q", `${DEPENDENCY_PLUGIN}:copy`, artifact, "-DoutputDirectory=."], { cwd });
  execFileSync("tar", ["xzf", `apache-maven-${version}-bin.tar.gz`], { cwd });
  return join(cwd, `apache-maven-${version}/bin/mvn`);
}
