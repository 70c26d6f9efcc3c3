/** Fails when an import points up the layers, or sideways between workflows. */
import { cruise, type IForbiddenRuleType } from "dependency-cruiser";

/** From the top. A folder may import its own layer and those below it. */
const LAYERS = [
  ["cli", "web", "mcp", "fleet"],
  ["workflows"],
  ["pull-request"],
  ["agents", "maven", "osv"],
  ["engine", "jvm"],
  ["system"],
];

const within = (folders: string[]): string => `^src/(${folders.join("|")})/`;

const forbidden: IForbiddenRuleType[] = [
  ...LAYERS.slice(1).map((layer, index) => ({
    name: `${layer.join(", ")} may not import a higher layer`,
    from: { path: within(layer) },
    to: { path: within(LAYERS.slice(0, index + 1).flat()) },
  })),
  { name: "every folder of src belongs to a layer", from: { path: "^src/", pathNot: within(LAYERS.flat()) }, to: {} },
  {
    name: "a workflow may not import another",
    from: { path: "^src/workflows/([^/]+)/" },
    to: { path: "^src/workflows/", pathNot: "^src/workflows/$1/" },
  },
  {
    name: "the engine is used through its index.ts",
    from: { path: "^src/", pathNot: "^src/engine/" },
    to: { path: "^src/engine/", pathNot: "^src/engine/index\\.ts$" },
  },
];

const { output } = await cruise(["src"], {
  validate: true,
  ruleSet: { forbidden },
  doNotFollow: { path: "node_modules" },
  tsPreCompilationDeps: true,
});
if (typeof output === "string") throw new Error(output);
const scanned = output.modules.filter(({ source }) => source.startsWith("src/")).length;
const { violations } = output.summary;
for (const { from, to, rule } of violations) console.error(`${from} imports ${to}: ${rule.name}`);
console.log(`${scanned} modules, ${violations.length} imports against the layers`);
// With a TypeScript that it does not know, dependency-cruiser scans nothing and reports success.
if (scanned === 0 || violations.length > 0) process.exitCode = 1;
