/** Bundles the dashboard's page. */

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const SOURCE = "src/web/page";

/** Gives the files that went into it. */
export async function buildPage(outdir: string): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: [`${SOURCE}/main.tsx`, `${SOURCE}/page.css`],
    entryNames: "page",
    outdir,
    // Also for the parts that the page shares with the HTML report, which here render to the DOM.
    tsconfig: `${SOURCE}/tsconfig.json`,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    legalComments: "none",
    metafile: true,
  });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join(SOURCE, name), join(outdir, name));
  return Object.keys(metafile.inputs);
}
