import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ProgramRun } from "../../src/engine/turns/program-run.ts";
import { Supervisor } from "../../src/system/supervisor.ts";
import { permissionsIn } from "../support/permissions.ts";
import { read, scratch } from "../support/repository.ts";
import { standIn, untilCancelled } from "./entry.ts";

const usage = (input) => ({ input, cached: 0, output: 0 });
const shell = (command) => ({ kind: "shell", command, sandboxed: false });

async function watched(behaviour, { limits, ...more } = {}) {
  const [cwd, dir, shown] = [scratch(), scratch(), []];
  const { role, turns } = standIn([behaviour], limits);
  const result = await new ProgramRun({
    role: { ...role, model: "small", thinking: "low" },
    supervisor: { signal: new AbortController().signal, environment: { MARKER: "m" } },
    dir,
    cwd,
    prompt: "Go",
    env: { OWN: "o" },
    permissions: permissionsIn(cwd, cwd, { writes: [], runFolder: dir }),
    answers: {},
    isOverBudget: ({ input }) => input > 100,
    progress: (activity, { input }) => shown.push(`${input} ${activity}`),
    ...more,
  }).run();
  const transcript = () => read(dir, "transcript.jsonl").trim().split("\n").map(JSON.parse);
  return { ...result, dir, shown, transcript, turn: turns[0] };
}

describe("a program's news", () => {
  it("is stored as it comes, and shown on one short line", async () => {
    const text = `two\n  lines ${"x".repeat(300)}`;
    const { dir, shown, transcript, turn, ...result } = await watched(({ report }) => {
      report({ type: "conversation", id: "c" });
      report({ type: "activity", kind: "message", text });
      report({ type: "usage", usage: usage(5) });
    });
    turn.report({ type: "usage", usage: usage(6) });
    const live = { conversation: "c", usage: usage(5) };
    expect(result).toEqual({ ...live, asks: [], denied: [], ending: { kind: "finished", text: "done" } });
    expect(JSON.parse(read(dir, "live.json"))).toEqual(live);
    expect(transcript()).toMatchObject([
      { kind: "prompt", text: "Go" },
      { kind: "message", text },
    ]);
    const line = `two lines ${"x".repeat(190)}`;
    expect(shown).toEqual(["0 ", `0 ${line}`, `5 ${line}`]);
  });

  it("need not repeat the conversation that it was given, with its model and environment", async () => {
    const { conversation, turn } = await watched(() => undefined, { conversation: { id: "c" } });
    expect([conversation, existsSync(turn.scratchDir)]).toEqual(["c", true]);
    expect(turn).toMatchObject({ prompt: "Go", model: "small", thinking: "low", env: { OWN: "o", MARKER: "m" } });
    expect(() => turn.start("true", [])).toThrow("The turn is over");
  });
});

describe("a program's end", () => {
  const overspend = ({ report }) => report({ type: "usage", usage: usage(101) });

  it("is a crash when its adapter throws", async () => {
    const { ending } = await watched(() => Promise.reject(new Error("boom")));
    expect(ending).toEqual({ kind: "failed", cause: "crash", message: "boom" });
  });

  it("is put down to what first stopped it, unless it finished all the same", async () => {
    const kindOf = async (...args) => (await watched(...args)).ending.kind;
    expect(await kindOf((turn) => overspend(turn) ?? untilCancelled(turn))).toBe("over-budget");
    expect(await kindOf(overspend)).toBe("finished");
    const late = (turn) => untilCancelled(turn).finally(() => overspend(turn));
    expect(await kindOf(late, { limits: { idleSeconds: 0.001 } })).toBe("idle");
    const pause = new AbortController();
    const dies = () => pause.abort() ?? { kind: "failed", cause: "crash", message: "SIGINT" };
    expect(await kindOf(dies, { supervisor: pause })).toBe("cancelled");
  });

  it("does not wait for an adapter that ignores the cancellation", async () => {
    const { ending } = await watched(() => new Promise(() => undefined), { limits: { idleSeconds: 0.001 } });
    expect(ending.kind).toBe("idle");
  });

  it("comes after its time of silence, counted from its last output, and ends its child", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const [stdout, seen] = [new PassThrough(), []];
    const open = () => ({ stdout, end: async () => seen.push("ended") });
    const talks = async ({ start, signal, report }) => {
      const heard = start("program", []).stdout;
      report({ type: "usage", usage: usage(1) });
      for (const seconds of [29, 29, 30]) {
        vi.advanceTimersByTime(seconds * 1000);
        seen.push(signal.aborted);
        await Promise.all([once(heard, "data"), stdout.write("word")]);
      }
    };
    await watched(talks, { supervisor: { signal: new AbortController().signal, open } });
    expect(seen).toEqual([false, false, true, "ended"]);
  });

  it("leaves each child's own words in a log of its own", async () => {
    const supervisor = await Supervisor.start(join(scratch(), "record"), new AbortController().signal);
    const said = [];
    const talk = async ({ start }) => {
      for (const WORD of ["one", "two"]) {
        const child = start("sh", ["-c", 'echo "$OWN $WORD" >&2; echo out'], { WORD });
        const [[out]] = await Promise.all([once(child.stdout, "data"), child.exited]);
        said.push(`${out}${child.stderr()}`);
      }
    };
    const { dir } = await watched(talk, { supervisor }).finally(() => supervisor.stop());
    expect(said).toEqual(["out\no one\n", "out\no two\n"]);
    expect(read(dir, "stderr.log") + read(dir, "stderr1.log")).toMatch(/o one\n.*o two\n$/s);
  });
});

describe("a tool call", () => {
  it("is allowed, asked or denied by the rule and by earlier answers, and listed once", async () => {
    const commands = ["git status", "curl yes", "curl new", "curl new", "curl no", "git push", "git push"];
    let rulings = [];
    const { asks, denied, transcript } = await watched(
      ({ judge }) => {
        rulings = commands.map((command) => judge(shell(command)));
      },
      { answers: { "curl yes": true, "curl no": false, "git push": true } },
    );
    expect(rulings.map(({ allowed }) => allowed)).toEqual([true, true, false, false, false, false, false]);
    expect([asks, denied]).toEqual([["curl new"], ["curl no", "git push"]]);
    expect(rulings[2].reason).toContain("they will be asked");
    expect(rulings[4].reason).toContain("denies this: the user has not allowed it");
    expect(rulings[5].reason).toMatch(/denies this: .*push/);
    expect(transcript().map(({ kind }) => kind)).toEqual(["prompt", "asked", "asked", "denied", "denied", "denied"]);
  });

  it("is allowed by the user's own list, which lifts no denial", async () => {
    const { asks, denied } = await watched(({ judge, report }) => {
      report({ type: "allowed", allowed: { commands: ["curl *", "git *"], tools: [], hosts: [] } });
      for (const command of ["curl a", "wget a", "git push"]) judge(shell(command));
    });
    expect([asks, denied]).toEqual([["wget a"], ["git push"]]);
  });

  it("is denied once ten others wait for a person", async () => {
    const commands = Array.from({ length: 11 }, (_, index) => `curl ${index}`);
    const { asks, denied } = await watched(({ judge }) => {
      for (const command of [...commands, "curl 0"]) judge(shell(command));
    });
    expect([asks, denied]).toEqual([commands.slice(0, 10), ["curl 10"]]);
  });
});
