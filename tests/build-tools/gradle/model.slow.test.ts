import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { GRADLE } from "../../../src/build-tools/gradle/index.ts";
import { findJdks } from "../../../src/jvm/jdk.ts";
import { Supervisor } from "../../../src/system/supervisor.ts";
import { repository, scratch } from "../../support/repository.ts";
import { requireTools } from "../../support/tools.ts";

const SCRIPT = `plugins { id 'groovy' }

sourceSets {
    acceptance
    latest
    test.groovy.srcDir 'specs'
    test.resources.srcDir 'samples'
}
tasks.register('accept', Test) { testClassesDirs = sourceSets.acceptance.output.classesDirs }
tasks.register('deployed', Test) { throw new GradleException('Name the service to test') }
`;

describe.runIf(requireTools("java", "gradle", "gradle-8")).each(["gradle", "gradle-8"])("%s", (program) => {
  it("says which folders hold tests, also beside a task that cannot be configured", async () => {
    const projectDir = repository({ "build.gradle": SCRIPT, "settings.gradle": "rootProject.name = 'app'\n" });
    const logDir = scratch();
    const supervisor = await Supervisor.start(join(logDir, "supervisor.json"), new AbortController().signal);
    onTestFinished(() => supervisor.stop());
    const jdk = (await findJdks()).find(({ version }) => version === 17 || version === 21);
    const setup = { supervisor, jdk, projectDir, logDir, args: [], timeoutSeconds: 600, progress() {} };
    const runner = GRADLE.open({ ...setup, launcher: [program] });

    const { modules } = await runner.readModel("model", { model: join(logDir, "model.json") });
    expect(modules[0].otherTestDirs.toSorted()).toEqual(["specs", "src/acceptance/java"]);
    expect(modules[0].testResourceDirs).toContain("samples");
    expect(modules[0].testResourceDirs).not.toContain("src/main/resources");
    expect(runner.offlineTestCommand(modules).slice(-2)).toEqual(["test", ":check"]);
  });
});
