/** The layers of `src`, and the check that its imports follow them. */

import { cruise, type IForbiddenRuleType } from "dependency-cruiser";

/**
 * From the top. A folder may import the rows below its own, but no other folder of its row. `name/*` stands for each
 * folder in `name`, and the files directly in `name` are what those folders share.
 */
const LAYERS = [
  ["cli", "mcp", "web"],
  ["fleet"],
  ["app"],
  ["workflows/*"],
  ["migration", "behaviour", "pull-request"],
  ["build-tools/*", "agents/*", "osv"],
  ["jvm", "engine"],
  ["system"],
];

const topOf = (folder: string): string => folder.replace("/*", "");
const within = (folders: readonly string[]): string => `^src/(${folders.map(topOf).join("|")})/`;

function rulesOfRow(row: readonly string[], index: number): IForbiddenRuleType[] {
  const above = LAYERS.slice(0, index).flat();
  const upward = { from: { path: within(row) }, to: { path: `${within(above)}|^src/main\\.ts$` } };
  const sideways = { from: { path: within(row) }, to: { path: within(row), pathNot: "^src/$1/" } };
  const siblings = row
    .filter((folder) => folder.endsWith("/*"))
    .map(topOf)
    .map((top) => ({
      from: { path: `^src/${top}/([^/]+)/` },
      to: { path: `^src/${top}/[^/]+/`, pathNot: `^src/${top}/$1/` },
    }));
  return [
    { name: "imports point down the layers only", ...upward },
    ...[sideways, ...siblings].map((rule) => ({ name: "folders of one row do not import each other", ...rule })),
  ];
}

const RULES: IForbiddenRuleType[] = [
  ...LAYERS.flatMap(rulesOfRow),
  {
    name: "every folder of src belongs to a layer",
    from: { path: "^src/", pathNot: [within(LAYERS.flat()), "^src/main\\.ts$"] },
    to: {},
  },
  {
    name: "every folder of src belongs to a layer",
    from: {},
    to: { path: "^src/", pathNot: [within(LAYERS.flat()), "^src/main\\.ts$"] },
  },
  ...["workflows", "build-tools"].map((top) => ({
    name: `only app imports ${top}/*`,
    from: { pathNot: [`^src/${top}/[^/]+/`, "^src/app/"] },
    to: { path: `^src/${top}/[^/]+/` },
  })),
  {
    name: "the engine is used through its index.ts",
    from: { pathNot: "^src/engine/" },
    to: { path: "^src/engine/", pathNot: "^src/engine/index\\.ts$" },
  },
  {
    name: "files do not import each other in a circle, except for types",
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
  },
];

interface Findings {
  scanned: number;
  /** Each reads "A imports B: the rule". */
  breaches: string[];
}

/** Checks the folder `src` in `root`. */
export async function checkLayers(root: string): Promise<Findings> {
  const { output } = await cruise(["src"], {
    baseDir: root,
    validate: true,
    ruleSet: { forbidden: RULES.map((rule, index) => ({ ...rule, name: String(index) })) },
    includeOnly: "^src/",
    tsPreCompilationDeps: true,
  });
  if (typeof output === "string") throw new Error(output);
  const breaches = output.summary.violations.map(
    ({ from, to, rule }) => `${from} imports ${to}: ${RULES[Number(rule.name)]?.name}`,
  );
  return { scanned: output.modules.length, breaches };
}
