/** The Responses API, with the tools of Codex. Most of its models call them from JavaScript, in the one tool `exec`. */
import { conversationOf, textsOf } from "./conversation.ts";

/** Codex hands a long command back unfinished. The server waits for it, so that a script sees one result. */
const RUNNING = /^Process running with session ID (\d+)/m;
const WAITING = "call_waiting";

function entriesOf(items) {
  const entries = [];
  for (const item of items) {
    if (item.role === "user") entries.push(...textsOf(item.content).map((user) => ({ user })));
    if (!item.type?.endsWith("_call_output")) continue;
    const earlier = item.call_id.startsWith(WAITING) ? entries.pop().result : "";
    entries.push({ result: earlier + textsOf(item.output).join("\n") });
  }
  return entries;
}

function sideReply(raw, prompt) {
  if (prompt.includes("CONTEXT CHECKPOINT COMPACTION")) return { say: "A summary.", isCompaction: true };
  const session = RUNNING.exec(textsOf(raw.input.at(-1).output).join("\n"))?.[1];
  if (!session) return undefined;
  return { tool: "write_stdin", input: { session_id: Number(session), yield_time_ms: 300_000 }, waiting: true };
}

function callOf(reply) {
  if (reply.shell) return ["exec_command", { cmd: reply.shell, login: false }];
  if (reply.read) return ["exec_command", { cmd: `cat '${reply.read}'`, login: false }];
  if (!reply.write) return [reply.tool, reply.input];
  const lines = reply.content.replace(/\n$/, "").replace(/^/gm, "+");
  return ["apply_patch", `*** Begin Patch\n*** Add File: ${reply.write}\n${lines}\n*** End Patch\n`];
}

function codeFor(name, input) {
  const call = `await tools.${name}(${JSON.stringify(input)})`;
  if (name !== "exec_command") return `text(${call});`;
  return `// @exec: {"yield_time_ms": 900000}
let result = ${call};
let output = result.output;
while (result.session_id !== undefined) {
  result = await tools.write_stdin({ session_id: result.session_id, yield_time_ms: 300000 });
  output += result.output;
}
text(output + "\\nProcess exited with code " + result.exit_code);`;
}

function itemOf(name, input, call_id, raw) {
  const [namespace, member] = name.split(".");
  if (member) return { type: "function_call", call_id, namespace, name: member, arguments: JSON.stringify(input) };
  if (!raw.tools?.some((tool) => tool.name === "exec_command"))
    return { type: "custom_tool_call", call_id, name: "exec", input: codeFor(name, input) };
  if (typeof input === "string") return { type: "custom_tool_call", call_id, name, input };
  return { type: "function_call", call_id, name, arguments: JSON.stringify(input) };
}

export const responses = {
  read(raw) {
    const conversation = conversationOf(entriesOf(raw.input));
    const text = raw.input.flatMap(({ content }) => textsOf(content)).join("\n");
    return {
      api: "responses",
      model: raw.model,
      thinking: raw.reasoning?.effort,
      ...conversation,
      instructions: raw.input.flatMap(({ role, content }) => (role === "developer" ? textsOf(content) : [])).join("\n"),
      cwd: [...text.matchAll(/<cwd>(.*?)<\/cwd>/g)].at(-1)?.[1],
      raw,
      side: sideReply(raw, conversation.prompt),
    };
  },

  *events(reply, request, id) {
    yield { type: "response.created", response: { id: `resp_${id}` } };
    const done = (item) => ({ type: "response.output_item.done", item });
    if (reply.say !== undefined) {
      const content = [{ type: "output_text", text: reply.say }];
      yield done({ type: "message", id: `msg_${id}`, role: "assistant", content });
    }
    const [name, input] = callOf(reply);
    if (name) yield done(itemOf(name, input, (reply.waiting ? WAITING : "call_") + id, request.raw));
    const { input: fresh, cached, output } = reply.usage;
    const usage = {
      input_tokens: fresh + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      total_tokens: fresh + cached + output,
    };
    yield { type: "response.completed", response: { id: `resp_${id}`, usage } };
  },
};
