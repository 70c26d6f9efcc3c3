import { join } from "node:path";
import { defineWorkflow } from "../../engine/index.ts";
import { COMMAND } from "./command.ts";
import { causeOf, FLEET } from "./fleet.ts";
import { TABLE } from "./table.ts";

export const modernize = defineWorkflow({
  name: "modernize",
  table: TABLE,
  folder: (projectDir) => join(projectDir, ".modernization"),
  command: COMMAND,
  causeOf,
  fleet: FLEET,
  load: async () => (await import("./phases.ts")).CODE,
});
