import { dirname, resolve } from "node:path";
import { statusOf } from "../engine/index.ts";
import { writeAtomic } from "../system/atomic-file.ts";
import { InputError } from "../system/errors.ts";
import { isFolder } from "../system/folder-entries.ts";
import type { Invocation } from "./invocation.ts";
import type { FrontEnds } from "./program.ts";

function portOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InputError(`--port is "${text}". It must be a number from 0 to 65535.`);
  return Number(text);
}

export async function uiCommand(invocation: Invocation, { serveDashboard }: FrontEnds): Promise<void> {
  const { dir, options, screen } = invocation;
  const { url, close } = await serveDashboard(dir, portOf(options.port));
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const advice = "Whoever has this link can decide gates. Ctrl-C stops the dashboard. Runs are not affected.";
  invocation.output({ url }, () => `\n  ${screen.paint("cyan", url)}\n\n  ${screen.paint("dim", advice)}`);
  await stopped;
  close();
}

export async function reportCommand(
  invocation: Invocation,
  { htmlReport }: FrontEnds,
  file: string | undefined,
): Promise<void> {
  const { run, dir } = invocation;
  // By default in the run's folder, which git ignores, so that the checkout stays clean.
  const path = file === undefined ? resolve(run.folder, `report-${statusOf(run).run_id}.html`) : resolve(dir, file);
  if (isFolder(path)) throw new InputError(`${path} is a folder. Name the file to write, such as report.html.`);
  if (!/\.html?$/i.test(path)) throw new InputError(`The report is HTML, so its name has to end in .html: ${path}`);
  if (!isFolder(dirname(path))) throw new InputError(`There is no folder ${dirname(path)} to write the report in.`);
  writeAtomic(path, await htmlReport(run));
  invocation.output({ path }, () => path);
}
