/** Asks a person about the tool calls that a turn needed permission for. One question covers them all. */
import { sha256 } from "../../system/hash.ts";
import { joinLists } from "../rule/tool-rule.ts";
import type { AgentInvocation, AllowList, Question } from "../state.ts";
import type { Work } from "../work.ts";

const [ALLOW, SIMILAR, EACH, DENY] = ["allow", "allow-similar", "each", "deny"];

export function describeList({ commands, tools, hosts }: AllowList): string {
  return [
    ...commands.map((pattern) => `the commands ${pattern}`),
    ...tools.map((tool) => `the tool ${tool}`),
    ...hosts.map((host) => `the host ${host}`),
  ].join(", ");
}

function missingFor({ missing = {} }: AgentInvocation, calls: readonly string[]): AllowList {
  return joinLists(calls.map((call) => missing[call] ?? {}));
}

function questionAbout(invocation: AgentInvocation, calls: readonly string[]): Question {
  const missing = missingFor(invocation, calls);
  const hosts = describeList(joinLists([{ hosts: missing.hosts }]));
  const similar = describeList({ ...missing, hosts: [] });
  const meanings = [
    [
      ALLOW,
      `${calls.length > 1 ? "these exact calls" : "this exact call"}${hosts && `, and ${hosts} for the whole run`}`,
    ],
    ...(similar ? [[SIMILAR, `also ${similar}, for every role until the run ends`]] : []),
    ...(calls.length > 1 ? [[EACH, "decide on one call at a time"]] : []),
  ];
  return {
    id: `permission-${invocation.number}-${sha256(calls.join("\n")).slice(0, 12)}`,
    topic: "permission",
    text: [
      `The ${invocation.role} asks to run this, which no sandbox covers:`,
      ...calls,
      meanings.map(([choice, meaning]) => `${choice}: ${meaning}`).join("\n"),
    ].join("\n\n"),
    choices: [...meanings.flatMap(([choice]) => choice ?? []), DENY],
  };
}

/** Returns the invocation with the person's answers. It suspends the state until there are answers to all calls. */
export function askForGrants(work: Work, invocation: AgentInvocation): AgentInvocation {
  const { asks } = invocation;
  const single = (call: string): Question => questionAbout(invocation, [call]);
  // An earlier release always asked about one call at a time, and a run may be waiting at such a question.
  const hasBegun = asks.some((call) => single(call).id in work.state.answers);
  const forAll = hasBegun ? EACH : work.ask(questionAbout(invocation, asks));
  const answers = asks.map((call) => ({ call, answer: forAll === EACH ? work.ask(single(call)) : forAll }));
  const granted = answers.map(({ call, answer }) => {
    const missing = missingFor(invocation, [call]);
    // A sandbox can open only a whole host.
    return answer === SIMILAR ? missing : { hosts: answer === ALLOW ? missing.hosts : [] };
  });
  return {
    ...invocation,
    answers: Object.fromEntries(answers.map(({ call, answer }) => [call, answer !== DENY])),
    granted: joinLists(granted),
  };
}
