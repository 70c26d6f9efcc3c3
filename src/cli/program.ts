/** The command line's commands and flags. Each is a promise to the programs that use it. */

import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import type { Verdict } from "../engine/index.ts";
import { modernize } from "../workflows/modernize/index.ts";
import { EXIT } from "./exit-codes.ts";
import { Invocation, type Options } from "./invocation.ts";
import { graphCommand, nextCommand, statusCommand } from "./read-commands.ts";
import { reportError } from "./report-error.ts";

type Action = (invocation: Invocation, argument: string | undefined) => unknown;

const driving = (): Promise<typeof import("./drive-commands.ts")> => import("./drive-commands.ts");
const looping = (): Promise<typeof import("./vdd-commands.ts")> => import("./vdd-commands.ts");

const DECISIONS: [verdict: Verdict, description: string][] = [
  ["approve", "approve the report at the open gate"],
  ["reject", "reject the report, and have it done again"],
  ["answer", "answer the open question"],
  ["retry", "go back to the state that failed, with fresh attempts"],
  ["abort", "end the run, at any time"],
];

const CLOSING_HELP = `
Exit codes: 0 done; 1 failed or aborted; 2 bad input or a refused decision;
3 waiting for a person; 4 another process drives the run; 130 paused.`;

const appended = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function withRun(command: Command): Command {
  return command.option("--run <id>", "the run, by its id or its workflow");
}

function withTargets(command: Command): Command {
  const joined = (value: string, earlier?: string): string => (earlier ? `${earlier},${value}` : value);
  return command
    .option("--java <release>", "the target Java, such as 25")
    .option("--spring-boot <line>", "the target Spring Boot: a line such as 4.0, or a version")
    .option("--recipe <id>", "run this OpenRewrite recipe before the migration; repeatable", joined)
    .option("--recipe-artifact <group:artifact:version>", "a jar that holds such a recipe; repeatable", joined);
}

function withLoopSettings(command: Command): Command {
  return command
    .option("--verify <command>", 'the command that has to pass before code is reviewed, or "none"')
    .option("--planner <who>", "hosted, or external for a conversation of your own")
    .option("--approve-plan", "ask before the signed-off plan is built");
}

function withSharedSettings(command: Command): Command {
  return command
    .option("--agent <program>", "the coding agent: claude, codex, acp:COMMAND or none")
    .option("--model <name>", "every role's model, as its program names it")
    .option("--thinking <level>", "every role's thinking level")
    .option("--budget <dollars>", "what the run may spend before it asks")
    .option("--set <name=value>", "any setting, by its name; repeatable", appended)
    .option("--config <file>", "read settings from this file, in place of gatewright.json");
}

function withSettings(command: Command): Command {
  return withSharedSettings(withLoopSettings(withTargets(command)));
}

type Add = (name: string, description: string, action: Action, parent: Command) => Command;

function addFleet(fleet: Command, add: Add): void {
  const running = (): Promise<typeof import("./fleet/fleet-run.ts")> => import("./fleet/fleet-run.ts");
  const deciding = (): Promise<typeof import("./fleet/fleet-decide.ts")> => import("./fleet/fleet-decide.ts");
  const withStore = (command: Command): Command =>
    command.option("--store <url>", "the bare git repository through which runs travel to workers");
  const withPlace = (command: Command): Command =>
    withStore(command)
      .option("--jobs <n>", "repositories at a time on this machine")
      .option("--temporal <address>", "Temporal's host:port");
  const withFilter = (command: Command): Command =>
    command
      .option("--match <pattern>", "only repositories whose name or source holds this")
      .option("--confirm <token>", "confirm the list that this command printed");
  const run = add(
    "run [list]",
    "modernize each repository of a list, or go on with the fleet",
    async (invocation, list) => (await running()).fleetRunCommand(invocation, list),
    fleet,
  );
  withPlace(withSharedSettings(withTargets(run))).option(
    "--token-budget <tokens>",
    "the fleet's budget in tokens, as --budget is in dollars",
  );
  withPlace(
    add(
      "worker",
      "work for fleets on Temporal",
      async (invocation) => (await running()).fleetWorkerCommand(invocation),
      fleet,
    ),
  );
  add(
    "status",
    "show the fleet as a table",
    async (invocation) => (await import("./fleet/fleet-status.ts")).fleetStatusCommand(invocation),
    fleet,
  ).option("--csv", "as CSV");
  for (const [verdict, description] of DECISIONS) {
    const action: Action = async (invocation, text) =>
      (await deciding()).fleetDecideCommand(invocation, verdict, text ?? invocation.options.reason);
    const command = withStore(
      withFilter(
        add(verdict === "answer" ? "answer <text>" : verdict, `for each that matches: ${description}`, action, fleet),
      ),
    )
      .option("--state <name>", "only those whose state starts with this")
      .option("--cause <text>", "only those whose error or question holds this")
      .option("--no-resume", "record the decisions, and do not go on");
    if (verdict === "reject") command.requiredOption("--reason <text>", "why");
    if (verdict !== "abort")
      withTargets(command)
        .option("--set <name=value>", "amend a setting; repeatable", appended)
        .option("--config <file>", "amend the settings in this file");
  }
  withFilter(
    add(
      "pr",
      "push each finished upgrade, and open its pull request",
      async (invocation) => (await import("./fleet/fleet-pr.ts")).fleetPrCommand(invocation),
      fleet,
    ),
  );
}

/** Commands that drive a run without first recording a decision. */
const STARTING = ["modernize", "vdd", "pr", "resume"];

function createProgram(args: readonly string[], finish: (code: number) => void): Command {
  const program = new Command("gatewright")
    .description("Orchestrates coding agents: code sequences the work and checks every claim, and you decide at gates.")
    .version(manifest.version)
    .option("-C <dir>", "work as if started in this folder", appended)
    .option("--json", "print only machine-readable output on stdout")
    .option(
      "--yes",
      "approve reports and take offered defaults; never accepts a low score or a failure, and never pushes",
    )
    .option("--detach", "drive the run in the background, and return at once")
    .option("--debug", "show an error's stack trace")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("See: gatewright --help")
    .addHelpText("after", CLOSING_HELP)
    .exitOverride();
  const add = (name: string, description: string, action: Action, parent = program): Command => {
    const command = parent.command(name).description(description);
    return command.action(async () => {
      const invocation = new Invocation(command.optsWithGlobals<Options>());
      if (
        invocation.options.detach &&
        parent === program &&
        STARTING.includes(command.name()) &&
        !(await import("./detached.ts")).isDetached
      )
        return (await import("./detach-command.ts")).detachCommand(invocation, args);
      const code = await action(invocation, command.args[0]);
      finish(typeof code === "number" ? code : EXIT.done);
    });
  };

  const upgrade = add("modernize", "upgrade this Maven project, or continue its unfinished run", async (invocation) =>
    (await driving()).startCommand(invocation, modernize),
  );
  withSharedSettings(withTargets(upgrade));
  const loop = add(
    "vdd [task]",
    "take a task to a reviewed pull request, or continue the loop",
    async (invocation, task) => (await looping()).vddCommand(invocation, task),
  )
    .option("--task-file <file>", "read the task from this file")
    .option("--slug <slug>", "the loop's name, in kebab-case; by default from the task")
    .option("--base <branch>", "the branch to start from and merge into; by default the current one")
    .option("--branch <branch>", "the feature branch; by default the slug")
    .option("--minors <fix|leave>", "whether an open minor finding withholds sign-off; by default leave")
    .option("--pr <yes|ask|manual>", "manual prints the pull request, and pushes nothing; by default ask")
    .option("--tracker <continue|move>", "what to do with a tracker folder that an earlier loop left")
    .option("--worktree", "work in a worktree of the loop's own, and leave this checkout alone");
  withSharedSettings(withLoopSettings(loop));
  withRun(
    add(
      "ring <line>",
      "deliver an external Planner's Doorbell",
      async (invocation, line) => (await looping()).ringCommand(invocation, line ?? ""),
      loop,
    ),
  ).option("--no-resume", "record the Doorbell, and do not go on with the run");
  withSharedSettings(
    add("pr", "push a finished modernize run's branch, and open its pull request", async (invocation) =>
      (await import("./pr-command.ts")).prCommand(invocation),
    ).option("--base <branch>", "the branch to merge into; by default the current one"),
  );
  withSettings(
    withRun(
      add("resume", "continue the unfinished run", async (invocation) => (await driving()).resumeCommand(invocation)),
    ),
  );
  withRun(add("status", "show where the run stands", statusCommand));
  withRun(add("next", "name the one action that is due", nextCommand));
  withRun(
    add("log", "show the run's events", async (invocation) =>
      (await import("./log-command.ts")).logCommand(invocation),
    ),
  ).option("--follow", "go on showing them until the run ends");
  withRun(add("graph [workflow]", "print the workflow's states as a Mermaid diagram", graphCommand));
  for (const [verdict, description] of DECISIONS) {
    const command = withRun(
      add(verdict === "answer" ? "answer <text>" : verdict, description, async (invocation, text) =>
        (await driving()).decideCommand(invocation, verdict, text ?? invocation.options.reason),
      ),
    )
      .option(
        "--gate <id>",
        verdict === "abort" ? "only if this gate is still open" : "the gate that you saw; required without a terminal",
      )
      .option("--no-resume", "record the decision, and do not go on with the run");
    if (verdict === "reject") command.requiredOption("--reason <text>", "why");
    if (verdict !== "abort") withSettings(command);
  }
  addFleet(program.command("fleet").description("modernize many repositories, here or on Temporal"), add);
  add("mcp", "serve the runs to a coding assistant, over stdio", async ({ dir }) =>
    (await import("../mcp/server.ts")).serve(dir),
  );
  add("doctor [workflow]", "check this machine, and say how to mend it", async (invocation, name) =>
    (await import("./doctor.ts")).doctorCommand(invocation, name),
  ).option("--config <file>", "read settings from this file, in place of gatewright.json");
  withRun(
    add("clean", "remove the worktrees of finished runs", async (invocation) =>
      (await import("./clean-command.ts")).cleanCommand(invocation),
    ),
  );
  add("ui", "watch runs and decide gates in a browser", async (invocation) =>
    (await import("./web-commands.ts")).uiCommand(invocation),
  ).option("--port <number>", "the port on 127.0.0.1; by default 4817 or the next free one, and 0 takes any");
  withRun(
    add("report [file]", "write a run that has ended as one HTML file", async (invocation, file) =>
      (await import("./web-commands.ts")).reportCommand(invocation, file),
    ),
  );
  return program;
}

export async function runProgram(args: readonly string[]): Promise<number> {
  let code: number = EXIT.done;
  const program = createProgram(args, (result) => {
    code = result;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
    return reportError(error, program.opts<Options>());
  }
}
