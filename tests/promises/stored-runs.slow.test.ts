/** The further kinds of stored run. As in `stored-runs.maven.test.ts`, never write a fixture anew. */
import { delimiter } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { FLEET_WORKFLOWS } from "../../src/app/workflows.ts";
import { gradleUpgrade, loop, serviceUpgrade, upgrade } from "../crash/subjects.ts";
import { finish } from "../crash/user.ts";
import { addRemote, GITHUB_HOST, gitHub } from "../support/github.ts";
import { git, read } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { open, restore } from "./stored-run.ts";

const RUN = ".modernization";

async function hosted(name) {
  const subject = await upgrade("none", await restore(name, "main", RUN));
  const bare = addRemote(subject.dir);
  const github = await gitHub(bare);
  onTestFinished(github.close);
  Object.assign(subject.env, { PATH: [github.bin, subject.env.PATH].join(delimiter), GH_HOST: GITHUB_HOST });
  const branch = git(subject.dir, "branch", "--list", "--format=%(refname:short)", "modernization/coding-*");
  return { subject, bare, github, branch };
}

describe.runIf(requireTools("gh", "java", "mvn", "gradle"))("a run stored in format 1", () => {
  it("with Gradle opens at its plan's gate, and finishes", async () => {
    const subject = await gradleUpgrade(await restore("format-1-gradle", "main", RUN));
    expect(await open(subject, RUN)).toMatchObject({
      current_state: "DETERMINE_AWAITING_APPROVAL",
      outputs: { discover: { java: 11, tests_passed: 1, gradle: {} } },
    });
    expect((await finish(subject)).outcome).toMatchObject({
      outcome: "finished",
      branches: [[expect.stringContaining("bump junit"), expect.stringContaining("upgrade to Java")]],
    });
  });

  it("with recordings and a restore opens at its question, and finishes", async () => {
    const subject = await serviceUpgrade(await restore("format-1-comparison", "main", RUN));
    expect((await open(subject, RUN)).next.action).toBe("AWAIT_ANSWER");
    expect((await finish(subject)).outcome.outcome).toBe("finished");
    const { branch } = (await open(subject, RUN)).outputs.code;
    expect(git(subject.dir, "show", `${branch}:src/main/java/app/App.java`)).toContain("UrlHandlerFilter");
    expect(read(subject.dir, RUN, "modernization-summary-report.md")).toContain("Dockerfile");
  });

  it("of pr opens at its gate, and opens the pull request", async () => {
    const { subject, bare, github, branch } = await hosted("format-1-pr");
    expect((await open(subject, `${RUN}/pull-request`, "--run", "pr")).next.action).toBe("AWAIT_APPROVAL");
    expect((await finish({ ...subject, workflow: FLEET_WORKFLOWS.pullRequest })).outcome.outcome).toBe("finished");
    expect(github.pulls).toMatchObject([{ head: { ref: branch } }]);
    expect(git(bare, "rev-parse", branch)).toBe(git(subject.dir, "rev-parse", branch));
  });

  it("of a refresh opens where its driver died, and merges the base", async () => {
    const { subject, github, branch } = await hosted("format-1-refresh");
    git(subject.dir, "push", "-q", "origin", branch);
    github.add({ branch });
    expect((await open(subject, RUN, "--run", "modernize")).current_state).toBe("CODING_RUNNING");
    expect((await finish(subject)).outcome.outcome).toBe("finished");
    expect(git(subject.dir, "merge-base", "main", branch)).toBe(git(subject.dir, "rev-parse", "main"));
    expect(git(subject.dir, "show", `${branch}:pom.xml`)).toContain("4.13.2");
  });

  it("of a loop's follow-up opens at its first gate, and updates the pull request", async () => {
    const folder = ".scratch/greet/.run";
    const subject = await loop({ dir: await restore("format-1-follow-up", "greet", folder) });
    git(subject.dir, "push", "-q", "origin", "greet");
    subject.github.add({ branch: "greet" });
    expect((await open(subject, folder)).current_state).toBe("MODEL_APPROVAL");
    expect((await finish(subject)).outcome).toMatchObject({
      outcome: "finished",
      pushed: [expect.stringContaining("Greet without a name"), expect.stringContaining("Greet by name")],
      pulls: { length: 1 },
    });
  });
});
