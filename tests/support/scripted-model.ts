/** A model on loopback that says what a test tells it to, through the API of whichever agent program asks. */
import { once } from "node:events";
import { createServer, STATUS_CODES } from "node:http";
import { json } from "node:stream/consumers";
import { anthropic } from "./scripted-model/anthropic.ts";
import { chat } from "./scripted-model/chat.ts";
import { responses } from "./scripted-model/responses.ts";

const APIS = { "/v1/messages": anthropic, "/v1/responses": responses, "/v1/chat/completions": chat };
const NO_USAGE = { input: 0, cached: 0, output: 0 };

/** What each reply costs, unless it has a `usage` of its own. */
export const USAGE = { input: 100, cached: 20, output: 10 };

/** The reply for as many tool results as the prompt has had. */
export function steps(request, replies) {
  return replies[request.results.length] ?? { say: "Done." };
}

/**
 * `script` gets `{ api, model, thinking, instructions, prompt, prompts, results, cwd, raw }`, and returns `{ say }`, `{ shell }`,
 * `{ read }`, `{ write, content }`, `{ tool, input }` (a program's own tool), `{ status, headers?, error? }` or
 * `{ hang: true }`, with `usage` if it likes.
 */
export async function scriptedModel(script) {
  const requests = [];
  const sideRequests = [];
  let calls = 0;

  async function answer(incoming, response) {
    const api = APIS[new URL(incoming.url, "http://model").pathname];
    if (!api || incoming.method !== "POST") return response.writeHead(404).end();
    const { side, ...request } = api.read(await json(incoming));
    (side ? sideRequests : requests).push({ ...request, isCompaction: side?.isCompaction });
    const reply = side ? { ...side, usage: NO_USAGE } : await script(request);
    if (reply.hang) return;
    if (reply.status) {
      response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
      return response.end(JSON.stringify({ type: "error", error: { ...errorOf(reply.status), ...reply.error } }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    const usage = reply.usage ? { ...NO_USAGE, ...reply.usage } : USAGE;
    for (const event of api.events({ ...reply, usage }, request, `${process.pid}x${++calls}`)) {
      const data = typeof event === "string" ? event : JSON.stringify(event);
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`);
    }
    response.end();
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => {
      console.error("The scripted model failed:", error);
      response.writeHead(400).end(String(error));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url: `http://127.0.0.1:${server.address().port}`, requests, sideRequests, close };
}

function errorOf(status) {
  const types = { 401: "authentication_error", 429: "rate_limit_error", 529: "overloaded_error" };
  return { type: types[status] ?? "api_error", message: STATUS_CODES[status] ?? "Overloaded" };
}
