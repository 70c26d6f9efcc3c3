/** The Messages API, with the tools of Claude Code. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { conversationOf, textsOf } from "./conversation.ts";

/** Claude Code overwrites only a file that it has read. The script does not see that read. */
const UNSEEN = "toolu_unseen";

function entriesOf({ role, content }) {
  if (role !== "user") return [];
  if (typeof content === "string") return [{ user: content }];
  return content.flatMap((block) => {
    if (block.type === "text") return { user: block.text };
    if (block.type !== "tool_result" || block.tool_use_id.startsWith(UNSEEN)) return [];
    return { result: textsOf(block.content).join("\n") };
  });
}

function callsOf(reply, cwd, id) {
  const call = (name, input, prefix = "toolu_") => ({ id: prefix + id, name, input });
  if (reply.shell) return [call("Bash", { command: reply.shell, timeout: 600_000 })];
  if (reply.read) return [call("Read", { file_path: resolve(cwd, reply.read) })];
  if (!reply.write) return reply.tool ? [call(reply.tool, reply.input)] : [];
  const file_path = resolve(cwd, reply.write);
  const write = call("Write", { file_path, content: reply.content });
  return existsSync(file_path) ? [call("Read", { file_path }, UNSEEN), write] : [write];
}

function sideReply(raw) {
  const last = textsOf(raw.messages.findLast(({ role }) => role === "user")?.content).join("\n");
  if (/create a detailed summary of/.test(last)) return { say: "<summary>A summary.</summary>", isCompaction: true };
  return raw.tools?.length ? undefined : { say: '{"title":"Scripted"}' };
}

export const anthropic = {
  read(raw) {
    const text = [raw.system, ...raw.messages.map(({ content }) => content)].flatMap(textsOf).join("\n");
    return {
      api: "anthropic",
      model: raw.model,
      thinking: raw.output_config?.effort,
      ...conversationOf(raw.messages.flatMap(entriesOf)),
      instructions: textsOf(raw.system).join("\n"),
      cwd: [...text.matchAll(/working directory: (\/.*?)(?: \(was .*)?$/gim)].at(-1)?.[1],
      raw,
      side: sideReply(raw),
    };
  },

  *events(reply, request, id) {
    const calls = callsOf(reply, request.cwd, id);
    const { input, cached, output } = reply.usage;
    const usage = { input_tokens: input, cache_read_input_tokens: cached, cache_creation_input_tokens: 0 };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: request.model, content: [] };
    yield { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 0 } } };
    const blocks = calls.map(({ input, ...call }) => [
      { type: "tool_use", ...call, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]);
    if (reply.say !== undefined) {
      blocks.unshift([
        { type: "text", text: "" },
        { type: "text_delta", text: reply.say },
      ]);
    }
    for (const [index, [content_block, delta]] of blocks.entries()) {
      yield { type: "content_block_start", index, content_block };
      yield { type: "content_block_delta", index, delta };
      yield { type: "content_block_stop", index };
    }
    const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
    yield { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: output } };
    yield { type: "message_stop" };
  },
};
