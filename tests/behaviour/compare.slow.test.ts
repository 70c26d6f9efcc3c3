import { describe, expect, it } from "vitest";
import { commandIn } from "../support/command.ts";
import { repository } from "../support/repository.ts";
import { requireTools } from "../support/tools.ts";
import { service } from "./service.ts";

describe.runIf(requireTools("java", "mvn"))("gatewright compare", () => {
  it("finds no difference between a noisy service and itself", async () => {
    const output = await commandIn(repository(service())).ending(0, "compare", "HEAD", "HEAD");
    expect(output).toMatch(/^The same in 4 exchanges, \d+ variations, \d+ routes, 1 JSON type, 1 entity, /m);
    expect(output).not.toContain("Notices");
  });
});
