import { checkLayers } from "./layers.ts";

const { scanned, breaches } = await checkLayers(process.cwd());
for (const breach of breaches) console.error(breach);
console.log(`${scanned} modules, ${breaches.length} imports against the layers`);
// With a TypeScript version that it does not know, dependency-cruiser scans nothing and reports success.
if (scanned === 0 || breaches.length > 0) process.exitCode = 1;
