import { dirname, relative } from "node:path";
import { expect, it } from "vitest";
import { checkLayers } from "../../scripts/layers.ts";
import { scratch, write } from "../support/repository.ts";

const FORMS = {
  value: (path) => `import { a } from "${path}"; console.log(a);`,
  type: (path) => `import type { A } from "${path}"; export type B = A;`,
  lazy: (path) => `export const load = () => import("${path}");`,
};

/** Each of `imports` is `FROM TO`, with the form of the import as a third word. Gives the rules that they break. */
async function brokenBy(...imports) {
  const files = {};
  for (const [from, to, form = "value"] of imports.map((each) => each.split(" "))) {
    for (const name of [from, to]) files[`src/${name}.ts`] ??= "export const a = 1; export type A = 1;\n";
    files[`src/${from}.ts`] += FORMS[form](`./${relative(dirname(from), to)}.ts`);
  }
  const root = scratch();
  write(root, files);
  const { scanned, breaches } = await checkLayers(root);
  expect(scanned).toBe(Object.keys(files).length);
  return breaches.map((breach) => breach.split(": ")[1]).join("\n");
}

it("accepts imports that point down, and circles of types", async () => {
  const allowed = [
    ...["main cli/a", "main web/a lazy", "cli/a fleet/a", "fleet/a app/a", "app/a workflows/one/a"],
    ...["app/a build-tools/one/a lazy", "workflows/one/a migration/a", "workflows/one/a workflows/one/deep/a"],
    ...["migration/a jvm/a", "agents/one/a agents/shared", "agents/list agents/one/a", "osv/a engine/index"],
    ...["engine/index engine/a", "engine/a engine/b", "engine/b engine/a type", "engine/a system/a"],
  ];
  expect(await brokenBy(...allowed)).toBe("");
});

it.each([
  [["system/a jvm/a"], "point down"],
  [["fleet/a cli/a type"], "point down"],
  [["app/a fleet/a lazy"], "point down"],
  [["cli/a main"], "point down"],
  [["cli/a web/a"], "one row"],
  [["engine/a jvm/a"], "one row"],
  [["migration/a behaviour/a"], "one row"],
  [["agents/one/a osv/a"], "one row"],
  [["workflows/one/a workflows/two/a"], "one row"],
  [["agents/one/a agents/two/a"], "one row"],
  [["build-tools/one/a build-tools/two/a"], "one row"],
  [["cli/a workflows/one/a"], "only app imports workflows"],
  [["migration/a build-tools/one/a type"], "only app imports build-tools"],
  [["workflows/one/a build-tools/one/a"], "only app imports build-tools"],
  [["cli/a engine/store"], "through its index"],
  [["extras/a system/a"], "belongs to a layer"],
  [["cli/a extras/a"], "belongs to a layer"],
  [["cli/a cli/b", "cli/b cli/c", "cli/c cli/a"], "circle"],
  [["cli/a cli/b", "cli/b cli/a lazy"], "circle"],
])("refuses %j", async (imports, rule) => {
  expect(await brokenBy(...imports)).toContain(rule);
});
