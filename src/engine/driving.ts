export { cleanRun } from "./archive.ts";
export { decide, refuseInTurn, requireOpenGate } from "./decide.ts";
export { actOnDecision, resume, start } from "./driver.ts";
export { parseEvent, readEvents } from "./event-log.ts";
export { RunRecord } from "./record.ts";
export { DriverAttached } from "./run-lock.ts";
export { tell } from "./tell.ts";
