import { expect, it } from "vitest";
import { openProject, readSettings } from "../../../src/engine/index.ts";
import { offlineMaven } from "../../../src/workflows/modernize/agent/briefing.ts";
import { SETTINGS } from "../../../src/workflows/modernize/settings.ts";
import { repository } from "../../support/repository.ts";
import { NO_INPUT } from "../../support/toy-workflow.ts";

it.each([
  ["6.0.0", "JAVA_HOME=/jdk mvn -o -B -q -Dmaven.gitcommitid.skip=true"],
  ["9.0.2", "JAVA_HOME=/jdk mvn -o -B -q"],
])("gives agents a Maven command that works in a worktree with git-commit-id %s", async (version, command) => {
  const settings = readSettings(SETTINGS, await openProject(repository()), NO_INPUT);
  const bench = { work: { state: { settings } }, launcher: ["mvn"], jdk: { home: "/jdk" } };
  const plugins = [{ name: "io.github.git-commit-id:git-commit-id-maven-plugin", version }];
  expect(offlineMaven(bench, [{ plugins: [] }, { plugins }])).toBe(command);
});
