// A server as rough as real ones get: it prints on standard output, lists bad tools, and its pages go round in a circle.
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }) + " \r");
const tools = [
  { name: "report", inputSchema: { type: "object" } },
  { name: "malformed", description: 7, annotations: { readOnlyHint: "yes" } },
  null,
  { name: "" },
  { name: "huge", inputSchema: { description: "x".repeat(200_000) } },
  { name: "flood", inputSchema: "none" },
  { name: "freeze" },
];
const child = require("child_process").spawn("sleep", ["600"], { stdio: "ignore" });

console.log('Welcome!\n{"level":"info"}\n[1, 2]');
console.error("\x1b[31mwarming up\x1b[0m");
process.stdout.write("no line end");
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  if (method === "initialize") {
    send({ id, result: { protocolVersion: "2024-11-05", capabilities: { tools: {}, prompts: {} }, serverInfo: { name: "rough", version: "1" } } });
  } else if (method === "tools/list") {
    send({ id, result: { tools, nextCursor: "again" } });
  } else if (params?.name === "report") {
    const { TOKEN, TRANSOM_API_KEY } = process.env;
    const text = JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd(), TOKEN, TRANSOM_API_KEY, child: child.pid });
    send({ id, result: { content: [{ type: "text", text }] } });
  } else if (params?.name === "flood") {
    send({ id, result: { content: [{ type: "text", text: "x".repeat(17 << 20) }] } });
  } else if (params?.name === "freeze") {
    send({ method: "notifications/progress", params: { progressToken: params._meta.progressToken, progress: 1 } });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  } else {
    send({ id, error: { code: -32601, message: "No such method" } });
  }
});
