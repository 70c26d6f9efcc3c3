/**
 * Makes Claude Code ask the user before a tool call that could decide a gate. It runs before every shell command, so it
 * only looks for certain words, and asks when in doubt.
 */
import { json } from "node:stream/consumers";

const COMMANDS = "approve|reject|answer|retry|abort|tell|ui|mcp";
const FLAGS =
  "yes|confirm|set|config|agent|model|thinking|(token-)?budget|java|spring-boot|recipe|verify|planner|approve-plan|base";
const DECIDING = new RegExp(`\\s(${COMMANDS}|--(${FLAGS}))\\b|[$\`]`);
const RUN_FILE = /(\.modernization|\.run)\/(\S*\/)?(decisions\b|state\.json)/;

const { command = "", file_path: path = "" } = (await json(process.stdin)).tool_input;
const words = command.replace(/['"\\]/g, "");
const at = words.search(/gatewright(\.js|@\S*)?(\s|;|\)|$)/i);

if ((at >= 0 && DECIDING.test(words.slice(at))) || RUN_FILE.test(`${words} ${path}`)) {
  const hookSpecificOutput = {
    hookEventName: "PreToolUse",
    permissionDecision: "ask",
    permissionDecisionReason: "This could decide a Gatewright gate or change a run, which is yours to do.",
  };
  console.log(JSON.stringify({ hookSpecificOutput }));
}
