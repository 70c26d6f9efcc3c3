import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { procTable as proc, psTable as ps } from "../../src/system/process-table.ts";
import { scratch } from "../support/repository.ts";

describe.each(Object.entries(process.platform === "linux" ? { proc, ps } : { ps }))(
  "processes, from %s",
  (_, table) => {
    it("are listed with parent, group and start, whatever their name, until they end", async () => {
      const program = join(scratch(), "a) Z 1 (b");
      symlinkSync("/bin/sleep", program);
      const child = spawn(program, ["300"], { env: { MARK: "one/2/" }, detached: true });
      onTestFinished(() => child.kill());
      const { pid } = child;
      const found = (await table.list()).find((each) => each.pid === pid);
      expect(found).toMatchObject({ parent: process.pid, group: pid });
      expect(found.started).toBe((await ps.list()).find((each) => each.pid === pid).started);
      expect(await table.findMarked("MARK=one/", [process.pid, pid])).toEqual([pid]);
      expect(await table.findMarked("a) Z 1 (b", [process.pid, pid])).toEqual([pid]);
      expect(await table.findMarked("MARK=two/", [pid])).toEqual([]);
      child.kill();
      await once(child, "exit");
      expect((await table.list()).map((each) => each.pid)).not.toContain(pid);
      expect(await table.findMarked("MARK=one/", [pid])).toEqual([]);
    });
  },
);
