import { expect } from "vitest";
import type { Change, Finding } from "../../../src/jvm/edit/change.ts";
import type { ErrorContext } from "../../../src/jvm/upgrade/context.ts";
import { createProject, type Project, type ProjectSpec } from "./project.ts";

export interface Outcome {
  /** Every file afterwards, created ones included. */
  files: Record<string, string>;
  changes: Change[];
  findings: Finding[];
}

/** Runs a mechanism on a small project. It also checks that each change has evidence, and that a second run makes none. */
export async function runMechanism(
  spec: ProjectSpec,
  mechanism: (context: ErrorContext, project: Project) => unknown,
): Promise<Outcome> {
  const project = await createProject(spec);
  const { workspace } = project.context;
  await mechanism(project.context, project);
  const { findings } = workspace;
  const changes = [...workspace.changes];
  await mechanism(project.context, project);
  expect(workspace.changes.slice(changes.length), "changes of a second run").toEqual([]);
  expect(
    changes.filter(({ evidence }) => evidence === ""),
    "changes without evidence",
  ).toEqual([]);
  return {
    files: Object.fromEntries(workspace.files(/./).map((path) => [path, project.read(path)])),
    changes,
    findings,
  };
}
