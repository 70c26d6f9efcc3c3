import type { Compiler, ProgramRun } from "../../jvm/build/build-runner.ts";
import { commandOf, type Formatting } from "./formatter.ts";
import type { Maven } from "./maven.ts";
import { SKIP_CHECKS, SKIP_FORMAT_CHECKS, SKIP_RESOURCES } from "./plugins.ts";

type Compilation = ProgramRun & { formatterFailed: boolean };

/** Formats and compiles the project, in one start of Maven where that is possible. */
export class MavenCompiler implements Compiler {
  readonly #maven: Maven;
  readonly #formatting: readonly Formatting[];
  readonly #onWork: (work: "format" | "compile") => void;
  /** Some plugins need other modules as jars, which `test-compile` does not make. */
  #needsJars = false;
  #starts = 0;

  constructor(maven: Maven, formatting: readonly Formatting[], onWork: (work: "format" | "compile") => void) {
    this.#maven = maven;
    this.#formatting = formatting;
    this.#onWork = onWork;
  }

  get hasFormatter(): boolean {
    return this.#formatting.length > 0;
  }

  async compile({ format }: { format: boolean }): Promise<Compilation> {
    const formatting = format ? this.#formatting : [];
    const [first] = formatting;
    // Only goals that apply to every module can share a start with the compiler.
    const shared = first && !first.only ? first.goals : [];
    for (const each of shared.length > 0 ? [] : formatting) {
      this.#onWork("format");
      const run = await this.#maven.run(`migration-format-${++this.#starts}`, commandOf(each));
      if (run.failure) return { ...run, formatterFailed: true };
    }
    const run = await this.#compileAfter(shared);
    const message = run.failure?.kind === "build" ? run.failure.message : "";
    const formatterFailed = shared.some((goal) => message.includes(goal.slice(0, goal.lastIndexOf(":"))));
    if (formatterFailed || this.#needsJars || !/has not been packaged yet|is a directory/i.test(message))
      return { ...run, formatterFailed };
    this.#needsJars = true;
    return this.compile({ format });
  }

  #compileAfter(formatGoals: readonly string[]): Promise<ProgramRun> {
    const skips = [...SKIP_CHECKS, ...SKIP_RESOURCES, ...(formatGoals.length > 0 ? [] : SKIP_FORMAT_CHECKS)];
    const maven = this.#maven.with({
      progress: (activity) => {
        const formats = formatGoals.some((goal) =>
          activity.endsWith(goal.replace(/@.*/, "").slice(goal.lastIndexOf(":"))),
        );
        this.#onWork(formats ? "format" : "compile");
        this.#maven.setup.progress(activity);
      },
    });
    const phase = this.#needsJars ? ["package", "-DskipTests"] : ["test-compile"];
    this.#onWork("compile");
    // Without `clean`, sources that were generated for the old classpath would be compiled again.
    return maven.run(`migration-compile-${++this.#starts}`, [
      "--fail-at-end",
      "clean",
      ...formatGoals,
      ...phase,
      ...skips,
    ]);
  }
}
