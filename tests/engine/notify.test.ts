/** The command of GATEWRIGHT_NOTIFY, as a real process. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { AGENT_SETTINGS } from "../../src/agents/settings.ts";
import { decide, resume, start } from "../../src/engine/driving.ts";
import { RUN_SETTINGS, statusOf } from "../../src/engine/index.ts";
import { isAlive } from "../../src/system/process-table.ts";
import { read, repository, scratch, until } from "../support/repository.ts";
import { flag, NO_INPUT, options, toyRun } from "../support/toy-workflow.ts";

const { GATEWRIGHT_PROJECT_HOOKS } = AGENT_SETTINGS;

async function setUp(files) {
  const dir = repository(files);
  const run = toyRun(dir);
  const code = await run.workflow.load();
  code.settings = { ...code.settings, ...RUN_SETTINGS };
  const approve = async (driving = options()) => {
    await decide(run, { verdict: "approve", settings: NO_INPUT });
    await resume(run, NO_INPUT, driving);
  };
  const heard = (path) => read(path).trim().split("\n").map(JSON.parse);
  return { dir, run, approve, heard };
}

const notifying = (command) => flag("GATEWRIGHT_NOTIFY", command);
const warningsOf = ({ events }) => events.flatMap(({ type, message }) => (type === "warning" ? message : []));

it("gives the command each gate and the end as JSON, and expands nothing", async () => {
  const { dir, run, approve, heard } = await setUp();
  await start(run, notifying("tee -a '$(touch pwned) log' ;"), options());
  const { run_id, next } = statusOf(run);
  await approve();
  const about = { at: expect.any(String), workflow: "toy", run_id, project: dir };
  expect(heard(join(dir, "$(touch pwned) log"))).toEqual([
    { ...about, type: "gate-opened", gate: next.gate, kind: "approval", next },
    { ...about, type: "run-ended", outcome: "finished", next: statusOf(run).next },
  ]);
  expect([existsSync(join(dir, "pwned")), existsSync(join(dir, ";"))]).toEqual([false, true]);
});

it("leaves out a gate that --yes passes", async () => {
  const { dir, run, heard } = await setUp();
  await start(run, notifying("tee -a log"), options({ yes: true }));
  expect(heard(join(dir, "log"))).toMatchObject([{ type: "run-ended" }]);
});

it("runs a command from the repository's own file only after an approval", async () => {
  const { dir, run, approve, heard } = await setUp({ "gatewright.json": '{"GATEWRIGHT_NOTIFY": "tee -a log"}' });
  const driving = options();
  await start(run, NO_INPUT, driving);
  expect(warningsOf(driving)).toEqual([expect.stringContaining("tee -a log")]);
  await approve();
  expect(heard(join(dir, "log"))).toMatchObject([{ type: "run-ended" }]);
});

it("never runs a repository's command when its hooks are off, as in a fleet", async () => {
  const { dir, run } = await setUp({ "gatewright.json": '{"GATEWRIGHT_NOTIFY": "tee -a log"}' });
  Object.assign((await run.workflow.load()).settings, { GATEWRIGHT_PROJECT_HOOKS });
  await start(run, flag("GATEWRIGHT_PROJECT_HOOKS", "no"), options({ yes: true }));
  expect([statusOf(run).next.outcome, existsSync(join(dir, "log"))]).toEqual(["finished", false]);
});

it.each([
  ["sh -c 'echo no luck >&2; exit 7'", "ended with code 7: no luck"],
  ["./no-such-program", "could not be started"],
])("only warns when %s fails", async (command, warning) => {
  const { run } = await setUp();
  const driving = options({ yes: true });
  await start(run, notifying(command), driving);
  expect([statusOf(run).next.outcome, warningsOf(driving)]).toEqual(["finished", [expect.stringContaining(warning)]]);
});

it("refuses a command with an open quote", async () => {
  await expect(start((await setUp()).run, notifying("say 'it"), options())).rejects.toThrow("have to be closed");
});

it("lets the run finish while the command hangs, and then ends the command", async () => {
  const { run, approve } = await setUp();
  const [pid, driving] = [join(scratch(), "pid"), options()];
  const first = start(run, notifying(`sh -c 'test -e ${pid} || { echo $$ > ${pid}; exec sleep 600; }'`), driving);
  await until(() => existsSync(pid) && statusOf(run).driver_pid === null);
  await approve();
  expect([statusOf(run).next.outcome, isAlive(Number(read(pid)))]).toEqual(["finished", true]);
  await first;
  expect([isAlive(Number(read(pid))), warningsOf(driving)]).toEqual([false, [expect.stringContaining("after 10 s")]]);
});
