import { rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { filesIn } from "../../jvm/build/build-files.ts";
import type { MutationRequest } from "../../jvm/build/build-runner.ts";
import { collectMutants, PIT_REPORTS, type PitPlan, planPit } from "../../jvm/build/pit-run.ts";
import { type Block, type Mutant, pitVersionFor } from "../../jvm/results/mutants.ts";
import type { XmlSpec } from "../../jvm/xml.ts";
import { writeBytes } from "../../system/splice.ts";
import { declarationsOf } from "./declarations.ts";
import type { Maven } from "./maven.ts";
import { SKIP_CHECKS, SKIP_FORMAT_CHECKS } from "./plugins.ts";
import { findsItsModules, interpolate, modulesIn, type Pom, parsePom, readPoms, sectionsOf } from "./pom.ts";
import { appendTo, coordinatesXml, editedBytes, removeElement, setValue } from "./pom-edit.ts";

const PIT = "org.pitest:pitest-maven";

function copyOf(pomPath: string): string {
  return join(dirname(pomPath), ".gatewright-pit.xml");
}

function pluginXml({ isSkipped, targetClasses, plugins, options }: PitPlan, jdk: number): XmlSpec {
  const reportsDirectory = `\${project.build.directory}/${PIT_REPORTS}`;
  const list = (values: readonly string[]): XmlSpec[] => values.map((value) => ["param", value]);
  const configuration: XmlSpec[] = [
    ...Object.entries({ skip: String(isSkipped), reportsDirectory, ...options }),
    ["outputFormats", list(["XML"])],
    ["targetClasses", list(targetClasses)],
    ["targetTests", list(["*"])],
  ];
  return [
    "plugin",
    [
      ...coordinatesXml({ name: PIT, version: pitVersionFor(jdk) }),
      ["dependencies", plugins.map((each) => ["dependency", coordinatesXml(each)])],
      ['configuration combine.self="override"', configuration],
    ],
  ];
}

/** The POM with our PIT in place of any that the project has, and with its modules pointing at their own copies. */
export function pomWithPit(pom: Pom, plan: PitPlan, jdk: number, all: readonly Pom[] = []): string {
  const own = declarationsOf(pom).filter(({ kind, name }) => kind === "plugin" && name === PIT);
  const links = sectionsOf(pom)
    .flatMap(modulesIn)
    .map((element) => {
      const target = interpolate(pom, element.text);
      return setValue({ pom, element }, copyOf(target.endsWith(".xml") ? target : join(target, "pom.xml")));
    });
  const inSubfolders = all.filter(({ path }) => path !== pom.path && dirname(dirname(path)) === dirname(pom.path));
  const found = inSubfolders.map(({ path }): XmlSpec => ["subproject", relative(dirname(pom.path), copyOf(path))]);
  if (findsItsModules(pom) && found.length > 0)
    links.push(appendTo({ pom, element: pom.root }, ["subprojects"], found));
  const plain = parsePom(pom.path, editedBytes(pom, [...own.map(removeElement), ...links]));
  const plugin = pluginXml(plan, jdk);
  return editedBytes(plain, [appendTo({ pom: plain, element: plain.root }, ["build", "plugins"], [plugin])]);
}

/** Runs PIT from copies of the POMs. Throws `BuildError`. */
export async function runPit(maven: Maven, request: MutationRequest): Promise<{ mutants: Mutant[]; blocks: Block[] }> {
  const { modules } = request;
  const { projectDir } = maven.setup;
  const jdk = maven.setup.jdk.version;
  const poms = await readPoms(filesIn(projectDir));
  try {
    for (const module of modules) {
      const pom = poms.find(({ path }) => path === module.buildFile);
      if (pom)
        writeBytes(
          join(projectDir, copyOf(pom.path)),
          pomWithPit(pom, planPit(projectDir, module, request), jdk, poms),
        );
    }
    const args = ["-f", copyOf("pom.xml"), "test-compile", `${PIT}:${pitVersionFor(jdk)}:mutationCoverage`];
    return await collectMutants(maven.setup, request, (jvmOptions) =>
      maven.require("pitest", [...args, ...SKIP_CHECKS, ...SKIP_FORMAT_CHECKS], jvmOptions),
    );
  } finally {
    for (const { buildFile } of modules) rmSync(join(projectDir, copyOf(buildFile)), { force: true });
  }
}
