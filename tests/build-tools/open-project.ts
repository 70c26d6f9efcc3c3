import { join } from "node:path";
import { onTestFinished } from "vitest";
import { findJdks } from "../../src/jvm/jdk.ts";
import { Supervisor } from "../../src/system/supervisor.ts";
import { repository, scratch } from "../support/repository.ts";

/** Commits the files to a new repository, and reads their model with the real tool. */
export async function openProject(tool, files, program?) {
  const sample = { ...files, ".gitignore": tool.outputFolders.join("\n") };
  const [projectDir, dir] = [repository(sample), scratch()];
  const supervisor = await Supervisor.start(join(dir, "supervisor.json"), new AbortController().signal);
  onTestFinished(() => supervisor.stop());
  const jdk = (await findJdks()).find(({ version }) => version >= 17);
  const setup = {
    supervisor,
    jdk,
    projectDir,
    launcher: [],
    args: [],
    logDir: dir,
    timeoutSeconds: 600,
    progress() {},
  };
  const { command } = await tool.open(setup).chooseLauncher(program);
  const runner = tool.open(setup).with({ launcher: command });
  const { modules } = await runner.readModel("model", { model: join(dir, "model"), sbom: join(dir, "bom.json") });
  return { runner, modules, projectDir, dir, files: Object.keys(sample) };
}
