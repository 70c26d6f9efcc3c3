import { describe, expect, it } from "vitest";
import { requireTools } from "../support/tools.ts";
import { gradleUpgrade, LIGHT_AGENT, loop, serviceUpgrade, upgrade } from "./subjects.ts";
import { finish } from "./user.ts";

describe.runIf(requireTools("gh", "java", "mvn"))("a run whose drivers are killed at every point", () => {
  it.each([
    ["vdd", loop],
    ["modernize", () => upgrade(LIGHT_AGENT)],
  ])("ends as an undisturbed one does: %s", async (name, subject) => {
    const calm = await finish(await subject());
    const { outcome, kills } = await finish(await subject(), { killAt: () => 1 });
    console.log(`${name}: ${kills} kills`);
    expect(calm.outcome.outcome).toBe("finished");
    expect(outcome).toEqual(calm.outcome);
    expect(kills).toBeGreaterThanOrEqual(500);
  });
});

/** Each write of a run's state or results, and each start and end of the build tool. The runs above cover git. */
const OWN_POINTS = /(state|data|worklist)\.json|recording#|\] (nice )?(mvn|gradle) /;

describe.runIf(requireTools("java", "mvn", "gradle"))(
  "a run whose drivers are killed around each step and build",
  () => {
    it.each([
      ["with Gradle", gradleUpgrade, ["] gradle "]],
      ["with a look ahead, a restore and a question", serviceUpgrade, ["] nice mvn ", "recording#", " restores/"]],
    ])("ends as an undisturbed one does: %s", async (name, subject, places) => {
      const calm = await finish(await subject());
      const disturbed = await subject();
      disturbed.env.KILL_ONLY = OWN_POINTS.source;
      const { outcome, kills, points } = await finish(disturbed, { killAt: () => 1 });
      console.log(`${name}: ${kills} kills`);
      expect(calm.outcome.outcome).toBe("finished");
      expect(outcome).toEqual(calm.outcome);
      expect(kills).toBeGreaterThanOrEqual(100);
      expect(places.filter((place) => !points.includes(place))).toEqual([]);
    });
  },
);
