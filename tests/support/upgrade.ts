import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { findJdks } from "../../src/jvm/jdk.ts";
import { DEFAULT_JAVA } from "../../src/workflows/modernize/settings.ts";
import { commandIn } from "./command.ts";
import { git, read, scratch } from "./repository.ts";

/** The tests upgrade to the newest installed JDK, up to the default target. */
const JDKS = await findJdks();
export const NEWEST = JDKS.findLast(({ version }) => version <= DEFAULT_JAVA) ?? JDKS[0];

export const NO_PIT = {
  MODERNIZATION_JACOCO_WEIGHT: "1",
  MODERNIZATION_PIT_WEIGHT: "0",
  MODERNIZATION_TESTABILITY_THRESHOLD: "0",
};

export function upgradeIn(dir, env = {}, program = undefined) {
  const command = commandIn(dir, { env: { XDG_CACHE_HOME: scratch(), ...env }, program });
  const file = (name) => read(dir, ".modernization", name);
  return {
    ...command,
    file,
    worklist: () => parse(file("code/upgrade-worklist.csv"), { columns: true }),
    branch: async () => (await command.json("status")).outputs.code.branch,
    start: (code, ...flags) =>
      command.ending(code, "modernize", "--agent", "none", "--java", String(NEWEST.version), ...flags),
  };
}

/** Builds a fresh clone of a branch as its user would, with nothing of Gatewright's. */
export function plainBuild(repository, branch, subfolder = "") {
  const clone = join(scratch(), "clone");
  git(repository, "clone", "-q", "--branch", branch, ".", clone);
  const dir = join(clone, subfolder);
  const { status, stdout } = spawnSync("mvn", ["-B", "clean", "verify"], {
    cwd: dir,
    env: { ...process.env, JAVA_HOME: NEWEST.home },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, dir };
}
