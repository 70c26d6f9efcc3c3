/** A loop belongs to the root of its checkout, whichever folder the command is typed in. */
import { findRuns, openProject, type Project, type Status, statusOf, type Workflow } from "../../../engine/index.ts";

export async function rootProject(dir: string): Promise<Project> {
  const project = await openProject(dir);
  return { ...project, dir: project.root, subfolder: "" };
}

export function statusIn(vdd: Workflow, root: string): Status | undefined {
  const run = findRuns([vdd], root).find(({ projectDir }) => projectDir === root);
  return run && statusOf(run);
}
