/** Real Maven in each program's sandbox, with a repository on loopback. Only the model is scripted. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { pom } from "../support/poms.ts";
import { repository, scratch } from "../support/repository.ts";
import { steps } from "../support/scripted-model.ts";
import { requireSandbox, requireTools } from "../support/tools.ts";
import { directTurn, useModel } from "./direct-turn.ts";

const PARENT = "com/example/parent/1/parent-1.pom";

describe.runIf(requireTools("java", "mvn") && requireSandbox())("Maven downloads from an approved host", () => {
  test.each(["claude", "codex"])("under %s", async (agent) => {
    const server = createServer((request, response) => {
      if (request.url === `/${PARENT}`) response.end(pom("<packaging>pom</packaging>", "parent"));
      else response.writeHead(404).end();
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const local = scratch();
    const cwd = repository({
      "pom.xml":
        pom(`<parent><groupId>com.example</groupId><artifactId>parent</artifactId><version>1</version><relativePath/></parent>
        <repositories><repository><id>central</id><url>http://127.0.0.1:${server.address().port}</url></repository></repositories>`),
    });
    const shell = `mvn -B -Dmaven.repo.local=${local} validate 2>&1 | tail -20`;
    const model = await useModel((request) => steps(request, [{ shell }]));
    const { calls } = await directTurn(agent, cwd, { sandbox: { writable: [cwd, local], hosts: ["127.0.0.1"] } });
    expect(calls).toMatchObject([{ sandboxed: true }]);
    expect(model.requests.at(-1).results[0]).toContain("BUILD SUCCESS");
    expect(existsSync(join(local, PARENT))).toBe(true);
  });
});
