/** An MCP server on standard input and output, with the one tool `lookup`. It logs each call to the file in argv[2]. */
const { appendFileSync } = require("node:fs");

const inputSchema = { type: "object", properties: { word: { type: "string" } } };
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "docs", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "lookup", description: "Looks a word up.", inputSchema }] }),
  "tools/call": ({ arguments: { word } }) => {
    appendFileSync(process.argv[2], `${word}\n`);
    return { content: [{ type: "text", text: `The entry for ${word}` }] };
  },
};

appendFileSync(process.argv[2], "");
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined) return;
    const error = { code: -32601, message: "Method not found" };
    console.log(
      JSON.stringify({ jsonrpc: "2.0", id, ...(RESULTS[method] ? { result: RESULTS[method](params) } : { error }) }),
    );
  });
