/**
 * The supervisor's own process. The driver writes `+GROUP` to its stdin when it starts a process group, and `-GROUP`
 * when that group has ended. The kernel closes this pipe when the driver ends for any reason. The supervisor then ends
 * every process that the driver left behind.
 */
import { createInterface } from "node:readline";
import { endFamily } from "./process-family.ts";

const [marker, since] = process.argv.slice(2);
if (!marker || !since) throw new Error("The supervisor is started by a Gatewright driver, not by hand");

const groups = new Set<number>();
createInterface({ input: process.stdin })
  .on("line", (line) =>
    line.startsWith("+") ? groups.add(Number(line.slice(1))) : groups.delete(Number(line.slice(1))),
  )
  .on("close", () => void endFamily({ marker, since: Number(since), groups: [...groups] }));
