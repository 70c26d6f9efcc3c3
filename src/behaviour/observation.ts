/** What the probes record. Every probe has this one shape, so one comparison serves them all. */

import * as z from "zod/mini";

export const Probe = z.enum([
  "traffic",
  "variations",
  "json-types",
  "schema",
  "operations",
  "package",
  "routes",
  "tests",
  "contexts",
]);
export type Probe = z.infer<typeof Probe>;

/** One thing that a probe saw, such as an exchange or an entity. Secrets in it are masked. */
export interface Observation {
  probe: Probe;
  /** The module's folder. */
  module: string;
  /** Says which thing it is, in the same words on both sides. It is empty when the whole probe failed. */
  subject: string;
  /** For an exchange: its route, the test that made it, and the request as text. */
  route?: string | undefined;
  test?: string | undefined;
  request?: string | undefined;
  /** Its values by name, such as `status` or `body.items[0].price`. */
  parts: Record<string, string>;
  /** Why some or all of it could not be recorded. */
  notCompared?: string | undefined;
}

/** Everything that was seen in one build. */
export type Recording = readonly Observation[];

/** Starts the subject of what a Dockerfile or script expects of the package. */
export const LAUNCH_PREFIX = "the launch file ";
