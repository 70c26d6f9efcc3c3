import { join } from "node:path";
import * as z from "zod/mini";
import type { Progress, Work } from "../../../engine/index.ts";
import { type Assessed, assessed } from "../../../jvm/assessed.ts";
import { readJsonAs, writeJson } from "../../../system/json-file.ts";

/** A step whose result is too large for the phase's state, and is kept as `data.json` in a folder of its own. */
export interface Task<T> {
  /** Also the name of its folder, inside the phase's folder. */
  id: string;
  title: string;
  data: z.ZodMiniType<T>;
  inputs: unknown;
  describe: (data: T) => { note: string; problem?: boolean };
  /** Whether a later entry may reuse it. */
  keep?: (data: T) => boolean;
}

const Line = z.object({ note: z.string(), problem: z.optional(z.boolean()) });

export function readTask<T>(work: Work, id: string, data: z.ZodMiniType<T>): T {
  return readJsonAs(data, join(work.dir, id, "data.json"));
}

export async function runTask<T>(
  work: Work,
  task: Task<T>,
  run: (dir: string, progress: Progress) => Promise<T>,
): Promise<T> {
  const { id, title, inputs } = task;
  const dir = join(work.dir, id);
  const read = (): T => readTask(work, id, task.data);
  const keep = (): boolean => task.keep?.(read()) ?? true;
  await work.step({ id, title, inputs, keep, result: Line, describe: (line) => line }, async (progress) => {
    const data = await run(dir, progress);
    writeJson(join(dir, "data.json"), z.encode(task.data, data));
    return task.describe(data);
  });
  return read();
}

/** A task that may be skipped with a reason, and is then tried again by the next entry. */
export function optionalTask<T>(
  task: Omit<Task<T>, "describe" | "keep"> & { note: (value: T) => string },
): Task<Assessed<T>> {
  return {
    ...task,
    data: assessed(task.data),
    keep: ({ reason }) => reason === undefined,
    describe: (data) =>
      data.reason === undefined
        ? { note: task.note(data.value) }
        : { note: `not assessed: ${data.reason}`, problem: true },
  };
}
