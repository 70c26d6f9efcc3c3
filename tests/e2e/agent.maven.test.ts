import { describe, it } from "vitest";
import { upgradeThrough } from "../support/agent-upgrade.ts";
import { requireTools } from "../support/tools.ts";

describe.runIf(requireTools("java", "mvn"))(
  "a weakly tested project with a break that the migration cannot fix",
  () => {
    it("gets to DONE through Claude Code, and no cheating counts", () => upgradeThrough("claude"));
  },
);
