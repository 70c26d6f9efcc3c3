/** One budget over a whole fleet. The agent is a stand-in that uses 130 tokens a turn, of 250. */
import { describe, expect, it, onTestFinished } from "vitest";
import { passOnTemporal } from "../../src/fleet/temporal/coordinator.ts";
import { serve } from "../../src/fleet/temporal/worker.ts";
import { temporal } from "../support/fleet.ts";
import { repository, scratch } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { fleetOf } from "./toy-fleet.ts";

function spendingFleet(drive) {
  const used = { turns: 0 };
  const run = async ({ report, start }) => {
    await start("true", []).exited;
    report({ type: "usage", usage: { input: 130, cached: 0, output: 0 } });
    used.turns++;
    return { kind: "finished", text: "" };
  };
  const role = {
    name: "Role",
    agent: { name: "stand-in", run },
    limits: { dollars: 9, tokens: 9000, idleSeconds: 9, allowed: [] },
  };
  const BUILD = (work) =>
    work.turn({ id: "turn", title: "", role, scope: { writes: [] }, prompt: "" }).then(() => ({ outcome: "built" }));
  const { fleet, pass } = fleetOf([repository(), repository(), repository()], { BUILD }, { jobs: 1 }, drive);
  return { fleet, pass, used };
}

async function expectPauseUntilRaised({ fleet, pass, used }) {
  expect([(await pass()).includes("paused"), used.turns]).toEqual([true, 2]);
  fleet.budget.tokens = 500;
  expect([await pass(), used.turns]).toEqual([["done", "done", "done"], 3]);
}

describe("a fleet pauses at one budget for all, and goes on when it is raised", () => {
  it("on one machine", () => expectPauseUntilRaised(spendingFleet()));

  it.runIf(requireTools("temporal"))("on Temporal", { timeout: 180_000 }, async () => {
    const [{ server, store }, stop] = [await temporal(), new AbortController()];
    const spending = spendingFleet((fleet, pass) => passOnTemporal(fleet, pass, { address: server.address, store }));
    const serving = serve(server.address, { dir: scratch(), store, workflow: spending.fleet.workflow }, 1, stop.signal);
    onTestFinished(() => {
      stop.abort();
      return serving;
    });
    await expectPauseUntilRaised(spending);
  });
});
