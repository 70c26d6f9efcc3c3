import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readTail } from "../system/file-tail.ts";
import type { Supervisor } from "../system/supervisor.ts";
import { readActivity } from "./activity.ts";
import { type Failure, MavenError, readFailure } from "./failure.ts";
import type { Jdk } from "./jdk.ts";
import { quickStart } from "./shortcuts.ts";
import { worktreeArgs } from "./worktree-args.ts";

export interface MavenSetup {
  supervisor: Supervisor;
  /** The program and its first arguments, such as `["sh", "./mvnw"]`. */
  launcher: readonly string[];
  /** The user's profiles and properties, given to every run. */
  args: readonly string[];
  jdk: Jdk;
  /** The folder of the root POM, in a worktree. */
  projectDir: string;
  logDir: string;
  timeoutSeconds: number;
  /** Told what the running build is doing, a few times a second. */
  progress: (activity: string) => void;
}

export interface RunOptions {
  /** For every JVM of the run, through `JAVA_TOOL_OPTIONS`. The default suits short-lived JVMs. */
  jvmOptions?: readonly string[];
  /** For Maven's own JVM alone, through `MAVEN_OPTS`, where no option can hold a space. */
  mavenOptions?: readonly string[];
}

export interface MavenRun {
  log: string;
  failure: Failure | undefined;
}

/** Maven's closing report holds at most a hundred compiler errors, which fit in this. */
const FAILURE_BYTES = 2 ** 20;

/** Runs Maven in one project, on one JDK. */
export class Maven {
  readonly setup: MavenSetup;

  constructor(setup: MavenSetup) {
    this.setup = setup;
  }

  get projectDir(): string {
    return this.setup.projectDir;
  }

  with(changes: Partial<MavenSetup>): Maven {
    return new Maven({ ...this.setup, ...changes });
  }

  /** Writes `<logDir>/<name>.log`. A failed build is a result, not an error. */
  async run(name: string, args: readonly string[], options: RunOptions = {}): Promise<MavenRun> {
    const [program = "mvn", ...first] = this.setup.launcher;
    const all = [...first, "-B", ...this.setup.args, ...args];
    const run = await this.#start(name, program, all, options);
    const needed = worktreeArgs(run.failure?.message ?? "");
    return needed.length > 0 ? this.#start(name, program, [...all, ...needed], options) : run;
  }

  /** Like `run`, for a run that nothing can go on without. Gives the log's path. */
  async require(name: string, args: readonly string[], options: RunOptions = {}): Promise<string> {
    return logOf(await this.run(name, args, options));
  }

  /** Runs one of the JDK's own programs, for a job that needs no Maven around it. */
  async jdkTool(tool: "java" | "javac", name: string, args: readonly string[]): Promise<string> {
    return logOf(await this.#start(name, join(this.setup.jdk.home, "bin", tool), args, {}));
  }

  async #start(name: string, program: string, args: readonly string[], options: RunOptions): Promise<MavenRun> {
    const { supervisor, projectDir, logDir, timeoutSeconds, progress } = this.setup;
    const log = join(logDir, `${name}.log`);
    const env = this.#environment(options);
    const running = supervisor.run({ program, args, cwd: projectDir, env, log, timeoutSeconds });
    const watch = setInterval(() => {
      // The log goes with its folder, when that is deleted or moved under the build.
      const activity = existsSync(log) && readActivity(readTail(log, 16_384));
      if (activity) progress(activity);
    }, 400);
    const ending = await running.finally(() => clearInterval(watch));
    switch (ending.kind) {
      case "exited":
        return { log, failure: ending.code === 0 ? undefined : readFailure(readTail(log, FAILURE_BYTES), projectDir) };
      case "timed-out":
        return {
          log,
          failure: { kind: "timeout", message: `Maven was stopped after ${timeoutSeconds} s`, errors: [] },
        };
      case "not-started":
        return { log, failure: { kind: "build", message: `${program} did not start: ${ending.reason}`, errors: [] } };
    }
  }

  #environment({ jvmOptions = quickStart(this.setup.jdk), mavenOptions = [] }: RunOptions): Record<string, string> {
    const { jdk, projectDir } = this.setup;
    const { PATH, JAVA_TOOL_OPTIONS, MAVEN_OPTS, LC_ALL, LC_CTYPE, LANG } = process.env;
    const env: Record<string, string> = { JAVA_HOME: jdk.home, PATH: join(jdk.home, "bin") + delimiter + PATH };
    const quoted = jvmOptions.map((option) =>
      option.includes('"') ? `'${option}'` : /[\s']/.test(option) ? `"${option}"` : option,
    );
    if (quoted.length > 0) env.JAVA_TOOL_OPTIONS = [...quoted, JAVA_TOOL_OPTIONS ?? ""].join(" ").trim();
    if (mavenOptions.length > 0) env.MAVEN_OPTS = [...mavenOptions, MAVEN_OPTS ?? ""].join(" ").trim();
    // In a locale that is not UTF-8, a JVM cannot open a path with an accent in it.
    if (/[^ -~]/.test(projectDir) && !/utf-?8/i.test(LC_ALL || LC_CTYPE || LANG || "")) {
      env.LC_ALL = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
    }
    return env;
  }
}

function logOf({ log, failure }: MavenRun): string {
  if (failure) throw new MavenError(failure, log);
  return log;
}
