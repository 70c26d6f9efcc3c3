/**
 * Reports an error that ends the command: to the person, as JSON with `--json`, and to the process that started us
 * detached.
 */

import { CommanderError } from "commander";
import { EXIT } from "../app/exit-codes.ts";
import { isDiskFull } from "../system/disk.ts";
import { errorCode, InputError, messageOf } from "../system/errors.ts";
import type { Options } from "./invocation.ts";
import { printable } from "./screen.ts";

function exitCodeFor(error: unknown): number {
  if (error instanceof InputError || error instanceof CommanderError) return EXIT.badInput;
  return error instanceof Error && error.name === "DriverAttached" ? EXIT.driverAttached : EXIT.failed;
}

function usageFault({ code, message }: CommanderError): string {
  return `${code === "commander.help" ? "Name a command" : message.replace(/^error: /, "")}. See: gatewright --help`;
}

/** Gives the exit code. */
export async function reportError(error: unknown, { debug, json }: Options): Promise<number> {
  const code = exitCodeFor(error);
  const message = error instanceof CommanderError ? usageFault(error) : messageOf(error);
  const advice =
    errorCode(error) || isDiskFull(error)
      ? "Fix that, and run the command again. No finished step is lost."
      : "For a stack trace, add --debug.";
  const told = printable(code === EXIT.failed ? `${message}\n${advice}` : message);
  // Commander has already printed its own errors.
  if (!(error instanceof CommanderError))
    process.stderr.write(`gatewright: ${debug && error instanceof Error ? error.stack : told}\n`);
  (await import("../app/detached.ts")).reportToStarter({ error: message, code });
  if (json) process.stdout.write(`${JSON.stringify({ error: message })}\n`);
  return code;
}
