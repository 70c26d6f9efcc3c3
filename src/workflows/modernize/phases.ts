import type { WorkflowCode, WorkOf } from "../../engine/index.ts";
import { checkInput } from "./check-input.ts";
import { code } from "./code/code.ts";
import { determine, testGate } from "./determine/determine.ts";
import { diagnose } from "./diagnose.ts";
import { discover } from "./discover/discover.ts";
import { DISPLAY } from "./display.ts";
import { SETTINGS } from "./settings.ts";
import type { TABLE } from "./table.ts";
import { test } from "./test/test-phase.ts";

export const CODE: WorkflowCode<WorkOf<typeof TABLE>> = {
  settings: SETTINGS,
  check: checkInput,
  diagnose,
  display: DISPLAY,
  work: {
    DISCOVER_RUNNING: discover,
    DETERMINE_RUNNING: determine,
    TEST_GATE_CHECK: testGate,
    TEST_RUNNING: test,
    CODING_RUNNING: code,
  },
};
