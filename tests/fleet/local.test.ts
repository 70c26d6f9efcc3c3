/** The fleet's own work, on real git and the real engine, with the toy workflow in place of modernize. */
import { once } from "node:events";
import { cpSync, createReadStream, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it, onTestFinished } from "vitest";
import { AGENT_SETTINGS } from "../../src/agents/settings.ts";
import { decide } from "../../src/engine/driving.ts";
import { stateOf } from "../../src/engine/index.ts";
import { cloneOf, runFor } from "../../src/fleet/fleet.ts";
import { fleetStatus } from "../../src/fleet/repository-status.ts";
import { commandIn } from "../support/command.ts";
import { commit, filesOf, git, repository, scratch, until, write } from "../support/repository.ts";
import { NO_INPUT } from "../support/toy-workflow.ts";
import { fleetOf } from "./toy-fleet.ts";

describe("a fleet on one machine", () => {
  it("runs as many at a time as it may, lets none stop another, and continues", async () => {
    let [running, most, builds] = [0, 0, 0];
    const BUILD = async ({ project }) => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 1500));
      running--;
      builds++;
      if (existsSync(join(project.dir, "broken"))) throw new Error("It is broken");
      return { outcome: "built" };
    };
    const tagged = repository({ broken: "" });
    git(tagged, "tag", "v1");
    git(tagged, "rm", "-q", "broken");
    commit(tagged, { "app/a": "" });
    const { fleet, members, pass } = fleetOf(
      [`${tagged} v1`, "/no/such/place", `${tagged} main app`, repository(), `${tagged} v9`],
      { BUILD },
    );
    expect(await pass(false)).toEqual(["waiting", "refused", "waiting", "waiting", "refused"]);
    await decide(runFor(fleet, members[3]), { verdict: "approve", settings: NO_INPUT });
    expect(fleetStatus(fleet)[3].standing).toBe("paused");
    expect(await pass()).toEqual(["failed", "refused", "done", "done", "refused"]);
    await pass();
    expect([most, builds]).toEqual([2, 3]);
    expect(fleetStatus(fleet).map(({ reason }) => reason)).toEqual([
      "It is broken",
      expect.stringContaining("cannot be cloned"),
      undefined,
      undefined,
      "It has no branch, tag or commit v9.",
    ]);
  });

  it.each([
    [{}, "no"],
    [{ GATEWRIGHT_PROJECT_HOOKS: "yes" }, "yes"],
  ])(
    "leaves a clone's hooks off, whatever the clone says, unless the fleet allows them: %j",
    async (settings, expected) => {
      const source = repository({ "gatewright.json": '{ "GATEWRIGHT_PROJECT_HOOKS": "yes" }' });
      const { fleet, members, pass } = fleetOf([source], {}, { settings });
      const code = await fleet.workflow.load();
      code.settings = { ...code.settings, ...AGENT_SETTINGS };
      await pass();
      expect(stateOf(runFor(fleet, members[0])).settings.GATEWRIGHT_PROJECT_HOOKS.value).toBe(expected);
    },
  );

  it("uses a URL's credentials, and keeps them nowhere", async () => {
    const served = repository();
    git(served, "update-server-info");
    const server = createServer(({ url, headers }, response) => {
      if (headers.authorization !== `Basic ${btoa("me:s3cret")}`)
        return response.writeHead(401, { "www-authenticate": "Basic" }).end();
      createReadStream(join(served, ".git", url.replace(/^\/app|\?.*/g, "")))
        .on("error", () => response.writeHead(404).end())
        .pipe(response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const url = `http://me:s3cret@127.0.0.1:${server.address().port}`;
    const { dir, fleet, members, pass } = fleetOf([`${url}/app`, `${url}/gone`]);
    expect(await pass()).toEqual(["done", "refused"]);
    expect(git(cloneOf(fleet, members[0]), "remote", "get-url", "origin")).toMatch(/^http:\/\/127/);
    expect(Object.values(filesOf(dir)).join()).not.toContain("s3cret");
  });
});

describe("the fleet command", () => {
  it("makes a row of each repository that cannot be worked on, also as CSV", async () => {
    const [dir, plain] = [scratch(), repository()];
    write(dir, { "list.txt": `\ufeff${plain}\r\n${plain}/\r\n=cmd:x -x\r\n` });
    const { ending, json, launch } = commandIn(dir);
    expect(await ending(2, "fleet", "status")).toContain("There is no fleet");
    expect(await ending(2, "fleet", "run", "list.txt", "--jobs", "0")).toContain("--jobs");
    expect(await ending(1, "fleet", "run", "list.txt")).toMatch(
      /3 refused[\s\S]*no pom\.xml[\s\S]*duplicate of line 1/,
    );
    expect((await json("fleet", "status")).causes).toHaveLength(3);
    expect(parse(await ending(0, "fleet", "status", "--csv"), { columns: true })[2]).toMatchObject({
      source: "'=cmd:x",
      standing: "refused",
    });
    expect(await ending(2, "fleet", "approve")).toContain("No repository that matches");

    const ui = launch("ui", "--port", "0", "--json");
    onTestFinished(() => ui.child.kill() && ui.ended);
    const { origin, hash } = new URL(JSON.parse(await until(() => ui.output.stdout)).url);
    const listed = await fetch(`${origin}/api/runs`, {
      headers: { authorization: hash.replace("#token=", "Bearer ") },
    });
    expect((await listed.json()).data.fleet).toMatchObject({ totals: "3 refused.", causes: { length: 3 } });
  });

  it("says what to install for --temporal, and starts no fleet without it", async () => {
    const [dir, installed] = [scratch(), scratch()];
    cpSync("dist", installed, { recursive: true });
    write(dir, { "list.txt": repository() });
    const { ending } = commandIn(dir, { program: join(installed, "gatewright.js"), env: { NODE_PATH: "" } });
    for (const command of [["run", "list.txt"], ["worker"]])
      expect(await ending(2, "fleet", ...command, "--temporal", "127.0.0.1:1", "--store", dir)).toContain(
        "npm install -g @temporalio/activity",
      );
    expect(readdirSync(dir)).toEqual(["list.txt"]);
  });
});
