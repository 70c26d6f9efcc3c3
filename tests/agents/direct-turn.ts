/** Runs an adapter with no engine above it. */
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { agentNamed } from "../../src/agents/programs.ts";
import { readTail } from "../../src/system/file-tail.ts";
import { Supervisor } from "../../src/system/supervisor.ts";
import { agentEnvironment, replaceEnvironment } from "../support/agent-programs.ts";
import { scratch } from "../support/repository.ts";
import { scriptedModel } from "../support/scripted-model.ts";

/** A scripted model, and this process's environment pointed at it, until the test ends. */
export async function useModel(script, options) {
  const model = await scriptedModel(script);
  onTestFinished(replaceEnvironment(agentEnvironment(model, options)));
  onTestFinished(model.close);
  return model;
}

/** A reply that tells of a limit until `end`, as the provider behind `api` would. */
export function limitedUntil(end, api) {
  if (api !== "responses")
    return { status: 429, headers: { "retry-after": `${Math.ceil((end - Date.now()) / 1000)}` } };
  const headers = { "x-codex-primary-used-percent": "100", "x-codex-primary-reset-at": `${Math.ceil(end / 1000)}` };
  return { status: 429, headers, error: { type: "usage_limit_reached" } };
}

export async function directTurn(name, cwd, { judge = () => ({ allowed: true }), sandbox, ...more } = {}) {
  const dir = scratch();
  const supervisor = await Supervisor.start(join(dir, "supervisor.json"), new AbortController().signal);
  const markers = { GATEWRIGHT_TURN: "a-turn", GIT_CONFIG_PARAMETERS: "'from.engine=yes'" };
  const calls = [];
  const news = [];
  try {
    const ending = await agentNamed(name).run({
      prompt: "Go.",
      instructions: "",
      trustsProject: true,
      cwd,
      dollarsLeft: 100,
      sandbox: { writable: [cwd], readOnly: [], unreadable: [], hosts: [], ...sandbox },
      scratchDir: scratch(),
      signal: new AbortController().signal,
      env: { ...markers, ...supervisor.environment },
      start(program, args, env) {
        const log = join(dir, "stderr.log");
        const child = supervisor.open({ program, args, cwd, env: { ...markers, ...env }, log });
        return { ...child, stderr: () => readTail(log, 4000).replace(/^\$ .*\n/, "") };
      },
      judge(call) {
        calls.push(call);
        return judge(call);
      },
      report: (item) => news.push(item),
      ...more,
    });
    const last = (type) => news.findLast((item) => item.type === type);
    return { ending, calls, news, id: last("conversation")?.id, usage: last("usage")?.usage };
  } finally {
    await supervisor.stop();
  }
}
