/**
 * Loops for the many rule and fault cases. The engine, git and gh are real, and the agent program is a stand-in in this
 * process: each role does its honest best unless a test scripts a turn. tests/e2e/vdd.test.ts has the real programs.
 */

import { vi } from "vitest";
import { decide, resume, start } from "../../../src/engine/driving.ts";
import { statusOf } from "../../../src/engine/index.ts";
import { loopText } from "../../../src/workflows/vdd/files/loop-file.ts";
import { slugIn } from "../../../src/workflows/vdd/files/paths.ts";
import { vdd } from "../../../src/workflows/vdd/index.ts";
import { roleNamed } from "../../../src/workflows/vdd/roles/roles.ts";
import { prepareLoop } from "../../../src/workflows/vdd/start/new-loop.ts";
import { prepareRestart } from "../../../src/workflows/vdd/start/restart.ts";
import { commit, git, repository, write } from "../../support/repository.ts";
import { options } from "../../support/toy-workflow.ts";

const { scripts } = vi.hoisted(() => ({ scripts: new Map() }));

vi.mock("../../../src/agents/programs.ts", () => ({
  firstInstalled: () => "claude",
  agentNamed: (name) => ({
    name,
    isStandIn: true,
    inspect: async () => ({ installed: true, version: "1", gaps: [] }),
    run: (turn) => [...scripts].findLast(([dir]) => turn.cwd.startsWith(dir))[1](turn, name),
  }),
}));

// A module that was loaded before this one would hold the real programs. Import such modules after it.
if (!roleNamed("Coder", {}).agent.isStandIn) throw new Error("The stand-in came too late");

export const T = ".scratch/greet/";
export const LOOP = {
  repository: "project",
  slug: "greet",
  base: "main",
  branch: "greet",
  minors: "leave",
  pr: "ask at sign-off",
};
export const PLAN = { [`${T}spec.md`]: "MARKER spec\n", [`${T}issues/01-greet.md`]: "# 01: Greet\n\n- [ ] MARKER\n" };
export const SIGNED_PLAN = { ...PLAN, [`${T}PLAN-REVIEW.md`]: "SIGNED OFF\nRound 1\n" };

export const fixes = (round, branch = "greet") => `Base: main\nBranch: ${branch}\nRound ${round}\n\nMARKER\n`;

export function reviewText(round, findings = [], isSignedOff = findings.length === 0) {
  const lines = findings.map((finding, index) => `${index + 1}. ${finding} MARKER\n`);
  return `${isSignedOff ? "SIGNED OFF\n" : ""}Round ${round}\n\n${lines.join("")}`;
}

/** What a role can do in a turn. Each of its deeds gives the words to end the turn with. */
function deedsOf(role, cwd, round) {
  const slug = slugIn(cwd);
  const tracker = `.scratch/${slug}/`;
  const file = { "Plan-Reviewer": "PLAN-REVIEW.md", Coder: "FIXES.md", "Code-Reviewer": "CODEREVIEW.md" }[role];
  const put = (text) => write(cwd, { [tracker + file]: text });
  const ring = (rest) => `MARKER\nDOORBELL: VDD ${role}: ${rest} MARKER\nMARKER`;
  const signOff = () => ring(`${file} SIGNED OFF, round ${round}.`);
  const open = (counts) => ring(`${file} written, round ${round}: ${counts}. Read it.`);
  const review = (...findings) => {
    put(reviewText(round, findings));
    const counts = ["blocker", "major", "minor"].map(
      (severity) => `${findings.filter((each) => each === `${severity} (open)`).length} ${severity}`,
    );
    return findings.length === 0 ? signOff() : open(counts.join(", "));
  };
  const account = () => {
    put(fixes(round, slug));
    return ring(`FIXES.md written, round ${round}. Read it.`);
  };
  const code = (files = { "greet.txt": `hello ${crypto.randomUUID()}\n` }, subject = `Round ${round}`) => {
    write(cwd, files);
    git(cwd, "add", "-A");
    git(cwd, "commit", "-qm", subject);
    return account();
  };
  const plan = () => {
    write(cwd, {
      [`${tracker}spec.md`]: `MARKER ${round}\n`,
      [`${tracker}issues/01-greet.md`]: "# 01: Greet\n\n- [ ] MARKER\n",
    });
    return ring(`${tracker} ready, round ${round}. Read spec.md and issues/.`);
  };
  const draft = () => "<title>Greet</title>\n<body>\nIt greets.\n</body>";
  const best = { Planner: plan, Coder: code, "PR-Author": draft }[role] ?? review;
  return { cwd, round, put, ring, signOff, open, review, account, code, best };
}

/** `script` has, by role, a function for each of its first turns. Gives the list of turns taken. */
export function scriptRolesIn(dir, script = {}) {
  const [turns, roles, rounds] = [[], new Map(), {}];
  scripts.set(dir, async (turn, program) => {
    const id = turn.conversation?.id ?? `conversation-${turns.length}`;
    const role = roles.get(id) ?? /You are the ([\w-]+)/.exec(turn.instructions + turn.prompt)[1];
    roles.set(id, role);
    rounds[role] = Number(/This is round (\d+)/.exec(turn.prompt)?.[1] ?? rounds[role]);
    turn.report({ type: "conversation", id });
    turn.report({ type: "usage", usage: { input: 100, cached: 0, output: 10, dollars: 0.25 } });
    const scripted = script[role]?.[turns.filter((each) => each.role === role).length];
    turns.push({
      role,
      round: rounds[role],
      prompt: turn.prompt,
      instructions: turn.instructions,
      isResumed: !!turn.conversation,
      program,
      model: turn.model,
    });
    const deeds = deedsOf(role, turn.cwd, rounds[role]);
    const ending = scripted ? await scripted(deeds, turn) : deeds.best();
    return typeof ending === "string" ? { kind: "finished", text: ending } : ending;
  });
  return turns;
}

export function inputOf(settings = {}) {
  const flags = Object.entries(settings).map(([key, value]) => [key, { flag: `--set ${key}=`, value: String(value) }]);
  return { flags: Object.fromEntries(flags), env: {} };
}

/** Drives `run` as `--yes` would, and keeps what it said. */
export function driverOf(run, driving = {}) {
  const events = [];
  const given = () => options({ yes: true, onEvent: (event) => events.push(event), ...driving });
  const status = () => statusOf(run);
  const go = async (settings) => {
    await resume(run, inputOf(settings), given());
    return status().next;
  };
  const record = (verdict, text, settings) => decide(run, { verdict, text, settings: inputOf(settings) });
  return {
    run,
    status,
    go,
    record,
    next: () => status().next,
    said: () => events.flatMap(({ message, note }) => message ?? note ?? []).join("\n"),
    begin: (input) => start(run, input, given()),
    decide: (...decision) => record(...decision).then(() => go()),
  };
}

export const project = () => repository({ "check.sh": "! grep -H broken *.txt\n", "base.txt": "base\n" });

const SETTINGS = { VDD_VERIFY: "sh check.sh" };

/** A new loop, driven to where it first needs a person. */
export async function newLoop(script, { dir = project(), request = {}, settings = {}, driving } = {}) {
  const { run, input, notes } = await prepareLoop(
    vdd,
    dir,
    { task: "Greet", ...request },
    inputOf({ ...SETTINGS, ...settings }),
  );
  const turns = scriptRolesIn(run.projectDir, script);
  const driver = driverOf(run, driving);
  await driver.begin(input);
  return { ...driver, dir, turns, notes, order: () => turns.map(({ role, round }) => `${role} ${round || ""}`.trim()) };
}

/** A loop that is taken up from its files alone. By default its plan is signed off. `work` is committed on its branch. */
export async function loopFrom(
  script,
  { dir = project(), files = SIGNED_PLAN, loop = {}, work = undefined, settings = {}, driving } = {},
) {
  if (work) {
    git(dir, "switch", "-qc", "greet");
    commit(dir, work);
  }
  write(dir, { "LOOP.md": loopText({ ...LOOP, ...loop }), ...files });
  const turns = scriptRolesIn(dir, script);
  const driver = driverOf((await prepareRestart(vdd, dir)).run, driving);
  await driver.begin(inputOf({ ...SETTINGS, ...settings }));
  return { ...driver, dir, turns, order: () => turns.map(({ role, round }) => `${role} ${round || ""}`.trim()) };
}
