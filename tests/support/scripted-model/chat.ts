/** The Chat Completions API, with the tools of OpenCode. */
import { resolve } from "node:path";
import { conversationOf, textsOf } from "./conversation.ts";

function entriesOf({ role, content }) {
  if (role === "tool") return { result: textsOf(content).join("\n") };
  return role === "user" ? textsOf(content).map((user) => ({ user })) : [];
}

function callOf(reply, cwd) {
  if (reply.shell) return ["bash", { command: reply.shell, description: "Scripted", timeout: 600_000 }];
  if (reply.read) return ["read", { filePath: resolve(cwd, reply.read) }];
  if (reply.write) return ["write", { filePath: resolve(cwd, reply.write), content: reply.content }];
  return [reply.tool, reply.input];
}

export const chat = {
  read(raw) {
    return {
      api: "chat",
      model: raw.model,
      thinking: raw.reasoning_effort,
      ...conversationOf(raw.messages.flatMap(entriesOf)),
      cwd: /Working directory: (.*)/.exec(raw.messages.flatMap(({ content }) => textsOf(content)).join("\n"))?.[1],
      instructions: raw.messages.flatMap(({ role, content }) => (role === "system" ? textsOf(content) : [])).join("\n"),
      raw,
      side: raw.tools?.length ? undefined : { say: "Scripted" },
    };
  },

  *events(reply, request, id) {
    const chunk = { id: `chat_${id}`, object: "chat.completion.chunk", model: request.model };
    const [name, input] = callOf(reply, request.cwd);
    const call = { index: 0, id: `call_${id}`, type: "function", function: { name, arguments: JSON.stringify(input) } };
    const delta = { role: "assistant", content: reply.say, tool_calls: name && [call] };
    yield { ...chunk, choices: [{ index: 0, delta }] };
    const { input: fresh, cached, output } = reply.usage;
    yield {
      ...chunk,
      choices: [{ index: 0, delta: {}, finish_reason: name ? "tool_calls" : "stop" }],
      usage: {
        prompt_tokens: fresh + cached,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: output,
        total_tokens: fresh + cached + output,
      },
    };
    yield "[DONE]";
  },
};
