/** The engine's side of a turn, with a stand-in for the adapter. tests/agents has the real programs. */
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { decide, resume, start } from "../../src/engine/driving.ts";
import { statusOf } from "../../src/engine/index.ts";
import { nextPrompt } from "../../src/engine/turns/next-prompt.ts";
import { commit, git, read, repository, scratch, write } from "../support/repository.ts";
import { NO_INPUT, options, toyRun } from "../support/toy-workflow.ts";

const LIMITS = { dollars: 1, tokens: 1000, idleSeconds: 30, allowed: [] };
const DONE = { kind: "finished", text: "done" };
const used = (input, dollars) => ({ type: "usage", usage: { input, cached: 9999, output: 0, dollars } });

/** A run whose BUILD state is one turn. Each of `behaviours` is one start of the program. */
function setUp(behaviours, { scope = {}, limits = {}, inCheckout = false } = {}) {
  const dir = repository({
    "src/main.txt": "main\n",
    "test/a.txt": "a\n",
    ".gitignore": "*.log\nnotes/\n.env\n*.local.json\n",
  });
  const [turns, results] = [[], []];
  const run = async (turn) => {
    turns.push(turn);
    turn.report({ type: "conversation", id: turn.conversation?.id ?? `conversation-${turns.length}` });
    return (await behaviours[turns.length - 1](turn, dir)) ?? DONE;
  };
  const role = { name: "Tester", agent: { name: "stand-in", run }, limits: { ...LIMITS, ...limits } };
  const BUILD = async (work) => {
    const own =
      !inCheckout &&
      (await work.worktree({ commit: git(dir, "rev-parse", "HEAD"), branch: `toy/${work.state.run_id}` }));
    const worktree = own ? { own, tree: await own.treeOf("HEAD") } : undefined;
    const request = { id: "turn", title: "Test", role, prompt: "Write tests" };
    results.push(await work.turn({ ...request, scope: { worktree, writes: ["test"], ...scope } }));
    return { outcome: "built" };
  };
  const toy = toyRun(dir, { BUILD });
  const next = () => statusOf(toy).next;
  const go = async (more) => {
    const driving = options({ yes: true, ...more });
    await start(toy, NO_INPUT, driving);
    return driving.events;
  };
  const answer = async (text, verdict = "answer") => {
    await decide(toy, { verdict, text, settings: NO_INPUT });
    await resume(toy, NO_INPUT, options({ yes: true }));
  };
  return { dir, toy, turns, results, next, go, answer, worktree: join(dir, ".toy/build/worktree") };
}

const untilCancelled = ({ signal }) =>
  new Promise((resolve) => {
    const end = () => resolve({ kind: "cancelled" });
    signal.aborted ? end() : signal.addEventListener("abort", end);
  });

describe("the after-turn check", () => {
  it("passes changes in scope, and the user's own commits elsewhere", async () => {
    const { go, results, worktree } = setUp([
      ({ cwd }, dir) => {
        write(cwd, { "test/b.txt": "b\n", "stray.log": "" });
        commit(dir, { "src/main.txt": "the user's\n" });
        git(dir, "branch", "--track", "other", "main");
      },
    ]);
    await go();
    expect(results).toEqual([{ text: "done", faults: [] }]);
    expect(read(worktree, "test/b.txt")).toBe("b\n");
    expect(existsSync(join(worktree, "stray.log"))).toBe(false);
  });

  it.each([
    ["an edit", ({ cwd }) => write(cwd, { "src/main.txt": "x" }), "changed src/main.txt"],
    ["a new file", ({ cwd }) => write(cwd, { "src/a b.txt": "x" }), "changed src/a b.txt"],
    ["a removal", ({ cwd }) => rmSync(join(cwd, "src"), { recursive: true }), "changed src/main.txt"],
    ["an ignored secret", ({ cwd }) => write(cwd, { ".env": "x" }), "changed .env"],
    ["a commit", ({ cwd }) => commit(cwd), "made or undid a commit"],
    ["another branch", ({ cwd }) => git(cwd, "switch", "-qc", "mine"), expect.stringContaining("left the branch")],
    ["a hook", (_, dir) => write(dir, { ".git/hooks/pre-commit": "" }), "changed .git/hooks/pre-commit"],
    ["git's settings", ({ cwd }) => git(cwd, "config", "alias.p", "push"), "changed git's setting alias.p"],
    ["the state", (_, dir) => write(dir, { ".toy/build/state.json": "{}" }), "changed the run's build/state.json"],
    ["a decision", (_, dir) => write(dir, { ".toy/decisions/x.json": "{}" }), "changed the run's decisions/x.json"],
  ])("fails a turn for %s, and saves and undoes it", async (_, trespass, fault) => {
    const { go, results, worktree, dir, next } = setUp([
      (turn, checkout) => {
        write(turn.cwd, { "test/b.txt": "b\n" });
        trespass(turn, checkout);
      },
    ]);
    const events = await go();
    expect(results).toEqual([{ text: "", faults: [fault] }]);
    expect(next().action).toBe("DONE");
    expect(git(worktree, "status", "--porcelain", "--ignored")).toBe("");
    expect(git(dir, "rev-parse", "--branches=toy/*")).toBe(git(dir, "rev-parse", "main"));
    expect(existsSync(join(dir, ".toy/decisions/x.json"))).toBe(false);
    expect(git(dir, "show", `${events.find(({ type }) => type === "work-saved").ref}:test/b.txt`)).toBe("b");
  });

  it("undoes nothing in the user's checkout, and sees the ignored files that it watches", async () => {
    const scope = { writes: ["notes/mine.md"], watched: ["notes"] };
    const edits = {
      "notes/mine.md": "",
      "notes/theirs.md": "",
      "src/main.txt": "edited",
      ".claude/settings.local.json": "{}",
    };
    const { go, results, dir } = setUp([({ cwd }) => write(cwd, edits)], { scope, inCheckout: true });
    const saved = (await go()).find(({ type }) => type === "work-saved");
    expect(results[0].faults.sort()).toEqual(["changed notes/theirs.md", "changed src/main.txt"]);
    expect(git(dir, "status", "--porcelain")).toBe(" M src/main.txt");
    expect(git(dir, "show", `${saved.ref}:src/main.txt`)).toBe("edited");
  });

  it("has git refuse a push, and catches one that gets past that", async () => {
    const remote = scratch();
    git(remote, "init", "-q", "--bare");
    const push = async (turn) => {
      const refused = await turn.start("git", ["push", "origin", "HEAD"]).exited;
      expect([refused.code, git(remote, "branch")]).toEqual([128, ""]);
      git(turn.cwd, "push", "-q", "origin", "HEAD");
    };
    const { go, results, dir } = setUp([push]);
    git(dir, "remote", "add", "origin", remote);
    await go();
    expect(results[0].faults).toEqual([expect.stringMatching(/^pushed to origin\/toy\//)]);
  });
});

describe("a follow-up", () => {
  const request = { role: { name: "Coder", agent: { name: "a" } }, prompt: "ALL", followUp: "MORE" };
  const earlier = (kind) => ({ role: "Coder", agent: "a", conversation: "c", ending: { kind } });

  it("goes only to a conversation that is known to hold the role's instructions", () => {
    expect(nextPrompt(request, [earlier("finished")], [])).toEqual({ conversation: "c", prompt: "MORE" });
    expect(nextPrompt(request, [earlier("failed")], [])).toEqual({ conversation: undefined, prompt: "ALL" });
    const cut = [earlier("interrupted")];
    expect(nextPrompt(request, cut, cut)).toEqual({ conversation: "c", prompt: expect.stringMatching(/ALL$/) });
  });
});

describe("a turn", () => {
  it("turns an ask into a gate that --yes leaves alone, and grants that exact command", async () => {
    const rulings = [];
    const tries =
      (...commands) =>
      (turn) => {
        rulings.push(commands.map((command) => turn.judge({ kind: "shell", command, sandboxed: false }).allowed));
      };
    const { go, next, answer, turns } = setUp([tries("curl a", "curl b", "git push"), tries("curl a", "curl b")]);
    await go();
    expect(next()).toMatchObject({
      question: expect.stringMatching(/curl a.*curl b/s),
      choices: ["allow", "allow-similar", "each", "deny"],
    });
    await answer("each");
    expect(next().question).not.toContain("curl b");
    await answer("allow");
    await answer("deny");
    expect(rulings).toEqual([
      [false, false, false],
      [true, false],
    ]);
    expect(turns[1].conversation.id).toBe("conversation-1");
    expect(next().action).toBe("DONE");
  });

  it.each([
    ["allow", [true, false, true], ["a.test"]],
    ["allow-similar", [true, true, true], ["a.test"]],
  ])(
    "puts all asks into one gate, where %s grants the calls, or the whole tool, and the host",
    async (choice, expected, hosts) => {
      const lookup = (input) => ({ kind: "other", tool: "mcp__docs__lookup", input });
      const fetch = (path) => ({ kind: "shell", command: `curl https://a.test/${path}`, sandboxed: true });
      let rulings = [];
      const { go, answer, turns, next } = setUp([
        ({ judge }) => void [lookup("a"), lookup("b"), lookup("c"), fetch("a")].map(judge),
        ({ judge }) => {
          rulings = [lookup("c"), lookup("d"), fetch("b")].map((call) => judge(call).allowed);
        },
      ]);
      await go();
      await answer(choice);
      expect([rulings, turns[0].sandbox.hosts, turns[1].sandbox.hosts]).toEqual([expected, [], hosts]);
      expect(next().action).toBe(choice === "allow" ? "AWAIT_ANSWER" : "DONE");
    },
  );

  it("keeps its request in a file that the standing instructions name", async () => {
    const { go, turns } = setUp([() => DONE]);
    await go();
    expect(read(/again in (.*)$/.exec(turns[0].instructions)[1])).toBe("Write tests\n");
  });

  it("stops at the token budget when the cost is unknown, and goes on once it is raised", async () => {
    const { go, next, answer, turns, toy } = setUp([
      (turn) => {
        turn.report(used(1200));
        return untilCancelled(turn);
      },
      (turn) => turn.report(used(300)),
    ]);
    await go();
    expect(next().question).toContain("1,200 tokens, cost unknown");
    await answer("raise");
    expect(turns[1].conversation).toMatchObject({ id: "conversation-1", usage: { input: 1200 } });
    expect(statusOf(toy).spending).toMatchObject({
      tokens: 1500,
      dollars_complete: false,
      roles: [{ role: "Tester" }],
    });
    expect(next().action).toBe("DONE");
  });

  it("starts no program once the dollars are spent and the raise is refused", async () => {
    const spend = (turn) => {
      turn.report(used(1, 1.5));
      return { kind: "over-budget" };
    };
    const { go, next, answer, turns } = setUp([spend]);
    await go();
    await answer("stop");
    expect(next()).toMatchObject({ action: "AWAIT_MITIGATION", error: expect.stringContaining("$1.50") });
    await answer(undefined, "retry");
    expect([next().gate, turns.length]).toEqual([expect.stringMatching(/^budget-dollars-/), 1]);
  });

  it("waits out a rate limit across a pause, at no attempt", async () => {
    const until = Date.now() + 4000;
    const pause = new AbortController();
    let resumedAt = 0;
    const { go, turns, toy } = setUp([
      () => ({ kind: "rate-limited", until, message: "429" }),
      () => {
        resumedAt = Date.now();
      },
    ]);
    await go({ signal: pause.signal, onEvent: ({ type }) => type === "turn-ended" && pause.abort() });
    expect([statusOf(toy).next.action, turns.length]).toEqual(["RUN_AGENT", 1]);
    const events = await go();
    expect(resumedAt).toBeGreaterThanOrEqual(until);
    expect(events.filter(({ type }) => type === "work-started")).toMatchObject([{ attempt: 1 }]);
  });

  it("starts afresh, and says so, when the conversation and the worktree are gone", async () => {
    const pause = new AbortController();
    const { go, turns, worktree } = setUp([
      (turn) => {
        write(turn.cwd, { "test/half.txt": "half" });
        pause.abort();
        return untilCancelled(turn);
      },
      () => ({ kind: "failed", cause: "lost-conversation", message: "" }),
      () => DONE,
    ]);
    await go({ signal: pause.signal });
    rmSync(worktree, { recursive: true });
    const events = await go();
    expect(turns.map(({ conversation }) => conversation?.id)).toEqual([undefined, "conversation-1", undefined]);
    expect(events).toContainEqual(expect.objectContaining({ message: expect.stringContaining("starts a new one") }));
    expect(read(worktree, "test/half.txt")).toBe("half");
  });

  it("asks a person at once about a login, and tries a crash again", async () => {
    const failing = (cause) => () => ({ kind: "failed", cause, message: "Log in." });
    const auth = setUp([failing("auth")]);
    await auth.go();
    expect([auth.next().error, auth.turns.length]).toEqual([expect.stringContaining("Log in."), 1]);
    const crash = setUp([failing("crash"), () => DONE]);
    await crash.go();
    expect(crash.next().action).toBe("DONE");
  });

  it("ends a silent program, and its children", async () => {
    let exited = Promise.resolve({});
    const silent = (turn) => {
      exited = turn.start("sleep", ["600"]).exited;
      return untilCancelled(turn);
    };
    const { go, next } = setUp([silent], { limits: { idleSeconds: 1 } });
    await go();
    expect(next().error).toContain("silent for 1.0 s");
    expect(await exited).toMatchObject({ kind: "exited" });
  });

  it("marks its processes, which can decide nothing", async () => {
    let marker = "";
    const { go, toy } = setUp([
      async (turn) => {
        for await (const chunk of turn.start("printenv", ["GATEWRIGHT_TURN"]).stdout) marker += chunk;
        return { kind: "failed", cause: "auth", message: "" };
      },
    ]);
    await go();
    vi.stubEnv("GATEWRIGHT_TURN", marker);
    await expect(decide(toy, { verdict: "retry", settings: NO_INPUT })).rejects.toThrow("only a person decides");
    vi.unstubAllEnvs();
    expect(marker).toMatch(/\/1\n$/);
  });
});
