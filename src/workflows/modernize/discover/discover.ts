/** Discover collects, and judges nothing. */

import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { firstInstalled } from "../../../agents/programs.ts";
import { NO_AGENT } from "../../../agents/roles.ts";
import type { Work, WorkResult, Worktree } from "../../../engine/index.ts";
import type { Catalog } from "../../../maven/catalog.ts";
import { BOOT_CORE } from "../../../maven/effective-pom.ts";
import { Jdk } from "../../../maven/jdk.ts";
import { chooseLauncher, Launcher } from "../../../maven/launcher.ts";
import { readSbom } from "../../../maven/sbom.ts";
import { BOOT_BOM, bootDeclarations, effectiveBoot, effectiveJava } from "../../../maven/stack.ts";
import { writeAtomic } from "../../../system/atomic-file.ts";
import { count } from "../../../system/wording.ts";
import { readCommitted } from "../check-input.ts";
import { catalogTask, pomsAt, releasesTask } from "../inventory.ts";
import { currentJdk, locateJdks, neededJava } from "../jdks.ts";
import { testMutants } from "../mutation.ts";
import { settingsOf } from "../settings.ts";
import { bootCandidates, requireUpgrade } from "../target-rules.ts";
import { type Bench, mavenOn, mavenProgram } from "../toolchain.ts";
import { passed } from "../verify/compare-tests.ts";
import { scanPackages, vulnerabilityCount } from "../vulnerabilities.ts";
import { baselineTask } from "./baseline.ts";
import { discoverReport, taskSummary } from "./discover-report.ts";
import { type DiscoverOutputs, type Facts, MUTATION_TASK, readFacts } from "./facts.ts";
import { modelTask, SBOM_FILE } from "./model-task.ts";

const Head = z.object({
  commit: z.string(),
  tree: z.string(),
  uncommitted_files: z.int(),
  modules: z.array(z.string()),
});
const Tools = z.object({ jdk: Jdk, maven: Launcher });

function readHead(work: Work): Promise<z.infer<typeof Head>> {
  return work.step({ id: "head", title: "", result: Head }, async () => {
    const { poms } = await readCommitted(work.project);
    const commit = await work.git.run(["rev-parse", "HEAD"]);
    const changed = await work.git.list(["status", "--porcelain", "-z", "--no-renames", "--", "."]);
    if (changed.length > 0)
      work.warn(`${count(changed.length, "uncommitted change")} left out: the run works on ${commit.slice(0, 7)}`);
    const tree = await work.git.run(["rev-parse", `${commit}^{tree}`]);
    return { commit, tree, uncommitted_files: changed.length, modules: poms.map(({ path }) => dirname(path)) };
  });
}

function findTools(work: Work, worktree: Worktree, level: number | undefined): Promise<z.infer<typeof Tools>> {
  const settings = settingsOf(work);
  const describe = ({ jdk, maven }: z.infer<typeof Tools>): { note: string } => ({
    note: `JDK ${jdk.version}, Maven ${maven.version} (${maven.command.join(" ")})`,
  });
  return work.step(
    { id: "tools", title: "Find the JDK and Maven", inputs: level ?? 0, keep: () => false, result: Tools, describe },
    async (progress) => {
      const jdk = currentJdk(await locateJdks(settings, work.project.dir), level);
      const trial = mavenOn({ work, worktree, jdk, launcher: [] }, join(work.dir, "tools"), progress);
      const maven = await chooseLauncher(trial, mavenProgram(settings, work.project.dir));
      if (maven.wrapperProblem)
        work.warn(`./mvnw does not work, so the installed Maven is used: ${maven.wrapperProblem}`);
      return { jdk, maven };
    },
  );
}

function outsideBootSources(catalog: Catalog): string[] {
  const managing = catalog.filter(({ management }) => management.dependencies.some(({ name }) => name === BOOT_CORE));
  return [
    ...new Set(
      managing
        .flatMap(({ parent, boms }) => [...(parent ? [parent] : []), ...boms])
        .map(({ name, version }) => `${name}:${version}`),
    ),
  ];
}

/** Reads `HEAD` and runs every task that was skipped or whose inputs have changed. Any phase may ask for this. */
export async function collect(anyPhase: Work): Promise<Facts> {
  const work = anyPhase.in("discover");
  const { modules: folders, ...head } = await readHead(work);
  const worktree = await work.worktree({
    commit: head.commit,
    outputDirs: folders.map((folder) => join(folder, "target")),
  });
  await worktree.moveTo(head.commit);
  const poms = await pomsAt({ worktree }, head.tree);
  const tools = await findTools(work, worktree, neededJava(poms));
  const bench: Bench = { work, worktree, launcher: tools.maven.command, jdk: tools.jdk };

  const modules = await modelTask(bench, poms);
  const [java, boot] = [effectiveJava(modules), effectiveBoot(modules)];
  const catalog = await catalogTask(bench, { poms, modules });
  const releases = await releasesTask(bench, { poms, modules });
  const setOutside = boot !== undefined && bootDeclarations(poms).length === 0 ? outsideBootSources(catalog) : [];

  // A target that cannot be reached is told before the long tasks, not after them.
  const { MODERNIZATION_TARGET_JAVA_VERSION: wantedJava, MODERNIZATION_TARGET_SPRING_BOOT_VERSION: wantedBoot } =
    settingsOf(work);
  requireUpgrade({ java, boot }, { java: wantedJava, boot: wantedBoot });
  if (boot && wantedBoot && setOutside.length === 0) bootCandidates(boot, wantedBoot, releases.value?.[BOOT_BOM] ?? []);

  const scan = await scanPackages(work, readSbom(join(work.dir, SBOM_FILE)), modules);
  const { build } = await baselineTask(bench, head.tree, modules);
  await testMutants(bench, MUTATION_TASK, build, modules);
  await worktree.checkout(head.tree);

  const outputs: DiscoverOutputs = {
    ...head,
    ...tools,
    java,
    spring_boot: boot,
    spring_boot_set_by: setOutside.length > 0 ? setOutside : undefined,
  };
  work.setOutputs({
    ...outputs,
    tests_passed: build.tests.filter(passed).length,
    vulnerabilities: vulnerabilityCount(scan),
  });
  const facts = readFacts(work);
  writeAtomic(
    join(work.dir, "summary.md"),
    taskSummary(facts, (id) => work.recordOf(id)?.seconds ?? 0),
  );
  const hasAgent = (settingsOf(work).GATEWRIGHT_AGENT ?? firstInstalled() ?? NO_AGENT) !== NO_AGENT;
  writeAtomic(join(work.dir, "discover-report.md"), discoverReport(facts, work.state.rejection, hasAgent));
  return facts;
}

export async function discover(work: Work): Promise<WorkResult<"report written">> {
  const { tree } = await collect(work);
  return { outcome: "report written", report: join(work.dir, "discover-report.md"), review: { tree } };
}
