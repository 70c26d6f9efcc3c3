/** The settings that the engine itself reads. Every workflow has them. */
import { described } from "../system/described.ts";
import { optionalText } from "./setting-shapes.ts";

export const RUN_SETTINGS = {
  GATEWRIGHT_NOTIFY: described(
    optionalText(/^(?=\s*\S)(?:[^'"]|'[^']*'|"[^"]*")+$/),
    "a program with its arguments, which is run when a gate opens or the run ends. Quotes group words, and have to be closed",
  ),
};
