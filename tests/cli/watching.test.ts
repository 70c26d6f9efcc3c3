/** Watching a role, telling it something and answering it, with the built command and the real Claude Code. */
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { agentEnvironment } from "../support/agent-programs.ts";
import { commandIn } from "../support/command.ts";
import { repository, scratch, until, write } from "../support/repository.ts";
import { scriptedModel, steps } from "../support/scripted-model.ts";
import { terminal } from "../support/terminal.ts";
import { requireTools } from "../support/tools.ts";

const START = ["vdd", "Greet", "--agent", "claude", "--verify", "none", "--yes"];

async function setUp(script, more = {}) {
  const model = await scriptedModel(script);
  onTestFinished(model.close);
  const dir = repository();
  const given = { isolated: true, env: { ...agentEnvironment(model), ...more } };
  return { model, dir, given, ...commandIn(dir, given) };
}

describe.runIf(requireTools("tmux"))("a role at work", { timeout: 120_000 }, () => {
  it("shows in the terminal and in log --follow, and gets a message from tell", async () => {
    const { model, dir, given, launch, ending, json } = await setUp((request) =>
      request.prompt.includes("Use French")
        ? { say: "I heard\x1b]0;you\x07.\nQUESTION: Bonjour?" }
        : steps(request, [{ shell: "ls README.md" }, { hang: true }]),
    );
    const { shows, type } = terminal(dir, START, given);
    await until(() => model.requests.length === 2, "the role's second request", 90);
    await shows("› $ ls README.md");
    const logs = [launch("log", "--follow"), launch("log", "--follow", "--json")];
    onTestFinished(() => logs.forEach(({ child }) => void child.kill()));
    const [text, lines] = logs.map(({ output }) => output);
    await until(() => text.stdout.includes("› $ ls README.md"));
    await until(() =>
      lines.stdout.includes('"kind":"tool","text":"$ ls README.md","type":"activity","role":"Planner"'),
    );

    const inTurn = commandIn(dir, { ...given, env: { ...given.env, GATEWRIGHT_TURN: "1" } });
    expect(await inTurn.ending(2, "tell", "Sign off")).toContain("only a person sends a message");
    expect(await ending(2, "tell", " ")).toContain("empty");
    expect(await json("tell", "Use French")).toMatchObject({ role: "Planner", text: "Use French" });
    await shows("Your answer");
    await shows("│ I heard]0;you.");
    await until(() => text.stdout.includes("│ I heard]0;you."));
    expect(await ending(0, "log")).toMatch(
      /Message from .*: Use French[\s\S]*The Planner gets the message: Use French/,
    );
    expect(await ending(0, "tell", "Later")).toContain("No role is working now");
    type("Escape");
    await shows("exit code 3");
    await ending(1, "abort");
    expect(await ending(2, "tell", "Too late")).toContain("has ended");
  });

  it("gets a message again when the driver is killed before the role has acted on it", async () => {
    let isKilled = false;
    const { model, launch, ending } = await setUp(() => (isKilled ? { say: "QUESTION: Bonjour?" } : { hang: true }));
    const driver = launch(...START);
    onTestFinished(() => void driver.child.kill("SIGKILL"));
    await until(() => model.requests.length === 1, "the first request", 90);
    await ending(0, "tell", "Use French");
    await until(() => model.requests.length === 2, "the second request", 90);
    driver.child.kill("SIGKILL");
    await driver.ended;
    isKilled = true;
    await ending(0, "tell", "Be brief");
    expect(await ending(3, "resume")).toMatch(/gets the message: Use French.*gets the message: Be brief.*Bonjour/s);
    expect(model.requests.at(-1).prompt).toMatch(/Use French.*Be brief/s);
  });

  it("gets an answer of several lines: pasted, typed, or from the editor", async () => {
    const editor = join(scratch(), "editor.sh");
    write("/", { [editor]: 'printf "\\n2. edited\\n" >> "$1"' });
    const { model, dir, given } = await setUp(({ prompts }) => ({ say: `QUESTION: Number ${prompts.length}?` }), {
      EDITOR: `sh ${editor}`,
    });
    const { screen, shows, type, paste } = terminal(dir, START, given);
    const answer = async (number, expected, enter) => {
      await until(() => new RegExp(`\\n  Number ${number}\\?\\s+◆  Your answer`).test(screen()), "the question", 90);
      await enter();
      type("Enter");
      await until(() => model.requests.length > number, "the answer", 90);
      expect(model.requests[number].prompt).toContain(expected);
    };
    await answer(1, "1. one\n\n2.\ttwo", () => paste("1. one\n\n2.\ttwo\n", true));
    await answer(2, "1. plain\n2. paste", () => paste("1. plain\n2. paste", false));
    await answer(3, "1. typed\nmore\n2. edited", async () => {
      type("1. typed", "C-j", "more", "C-g");
      await shows("│  2. edited");
    });
  });
});
