import { join } from "node:path";
import * as z from "zod/mini";
import { type SettingValues, valuesOf, type Work } from "../../engine/index.ts";
import { InputError } from "../../system/errors.ts";
import { Loop, readLoop } from "./files/loop-file.ts";
import { LOOP_FILE, trackerOf } from "./files/paths.ts";
import { settingsOf, type VddSettings } from "./settings.ts";

/** What the work of every state starts from. */
export interface Context {
  work: Work;
  root: string;
  loop: Loop;
  /** The tracker folder, as an absolute path. */
  tracker: string;
  settings: VddSettings;
  values: SettingValues;
}

/** The outputs of the phase `setup`. */
export const Setup = z.object({
  /** The loop as it was when the state PLACING ran. */
  loop: z.optional(Loop),
  /** The verify command that was proposed or typed, for when no setting names one. */
  verify: z.optional(z.string()),
  /** The hosts and caches that were proposed for the project's package managers. */
  access: z.optional(z.object({ hosts: z.array(z.string()), caches: z.array(z.string()) })),
  /** The repository's hooks and MCP servers that Claude Code would run, as they were at the first approval. */
  project_commands: z.optional(z.array(z.string())),
  /** The lines of the last Model approval. */
  approved: z.optional(z.array(z.string())),
});

export function setupOf(work: Work): z.infer<typeof Setup> {
  return work.in("setup").outputs(Setup);
}

/** `LOOP.md` is read again each time, so that the user may change `Minors:` and `PR:` during the loop. */
export function contextOf(work: Work): Context {
  const { root } = work.project;
  const loop = readLoop(root)?.loop;
  if (!loop) throw new InputError(`${join(root, LOOP_FILE)} is gone. Put it back, and retry.`);
  const { slug, base, branch } = setupOf(work).loop ?? loop;
  if (loop.slug !== slug || loop.base !== base || loop.branch !== branch) {
    throw new InputError(
      `This run builds ${slug} on the branch ${branch} from ${base}, but ${LOOP_FILE} now says something else. Change it back, and retry.`,
    );
  }
  const values = valuesOf(work.state.settings);
  return { work, root, loop, tracker: join(root, trackerOf(slug)), settings: settingsOf(work), values };
}
