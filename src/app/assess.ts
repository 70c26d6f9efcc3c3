/** `gatewright assess`: says how hard the upgrade of a project's `HEAD` is. It needs no run, no build and no agent. */

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openProject, readSettings, type SettingInput, valuesOf } from "../engine/index.ts";
import { BuildError } from "../jvm/build/failure.ts";
import { requireProgram } from "../jvm/build/launcher.ts";
import { declaredBoot } from "../jvm/stack.ts";
import { InputError } from "../system/errors.ts";
import { Git } from "../system/git.ts";
import { Supervisor } from "../system/supervisor.ts";
import { type Assessment, assessmentOf } from "../workflows/modernize/assess/assessment.ts";
import { surveyProject } from "../workflows/modernize/assess/survey.ts";
import { settingsWith, typedSettings } from "../workflows/modernize/settings.ts";
import { chosenTools, readCommitted } from "../workflows/modernize/setup/committed-project.ts";
import { locateJdks, targetJdk } from "../workflows/modernize/setup/jdks.ts";
import { requireUpgrade } from "../workflows/modernize/setup/target-rules.ts";
import { BUILD_TOOLS } from "./build-tools.ts";

export type { Assessment } from "../workflows/modernize/assess/assessment.ts";
export {
  ASSESSMENT_COLUMNS,
  assessmentCells,
  assessmentReport,
  blockingCauses,
} from "../workflows/modernize/reports/assessment.ts";

interface AssessRequest {
  dir: string;
  settings: SettingInput;
  signal: AbortSignal;
  progress: (activity: string) => void;
}

export async function assessProject(request: AssessRequest): Promise<Assessment> {
  const project = await openProject(request.dir);
  const values = valuesOf(readSettings(settingsWith(BUILD_TOOLS), project, request.settings));
  const settings = typedSettings(values);
  const commit = (await new Git(project.dir).resolve("HEAD")) ?? "HEAD";
  const [committed, jdks] = await Promise.all([
    readCommitted(project, chosenTools(BUILD_TOOLS, values), commit),
    locateJdks(settings, project.dir),
  ]);
  const { tool, buildFiles, files } = committed;
  const { MODERNIZATION_TARGET_JAVA_VERSION: java, MODERNIZATION_TARGET_SPRING_BOOT_VERSION: boot } = settings;
  requireUpgrade({ java: buildFiles.declaredJava(), boot: declaredBoot(buildFiles.declarations()) }, { java, boot });
  if (java) targetJdk(jdks, java);
  requireProgram(tool.program, tool.readOptions(values, project.dir).program, files);

  const dir = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-assess-")));
  const supervisor = await Supervisor.start(join(dir, "supervisor.json"), request.signal);
  let keepsLogs = false;
  try {
    const scratch = { project, values, supervisor, dir };
    return assessmentOf(await surveyProject(scratch, { ...committed, commit, jdks }, request.progress));
  } catch (error) {
    if (!(error instanceof BuildError) || request.signal.aborted) throw error;
    keepsLogs = true;
    throw new InputError(`${tool.name} could not read the project. ${error.message}`);
  } finally {
    await supervisor.stop();
    // The effective POM can hold secrets from the user's settings, so it is never kept.
    rmSync(keepsLogs ? join(dir, "work") : dir, { recursive: true, force: true });
  }
}
