// Runs the MCP conformance suite's product scenarios against `unity-mcp serve`: conformance.js PORT TOKEN
// The suite cannot send a token, so it goes through a relay on loopback that adds one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { fileURLToPath } from "node:url";

const [port, token] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const scenarios = {
  "2025-11-25": ["server-initialize", "ping", "tools-list", "resources-list"],
  "2026-07-28": ["server-stateless", "caching", "tools-list", "resources-list"],
};

const relay = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
  const onward = request({ host: "127.0.0.1", port, method: incoming.method, path: incoming.url, headers }, (answer) => {
    outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.pipe(outgoing);
  });
  incoming.pipe(onward).on("error", () => outgoing.destroy());
  outgoing.on("close", () => onward.destroy());
}).listen(0, "127.0.0.1");
await once(relay, "listening");

let failed = false;
for (const [revision, names] of Object.entries(scenarios)) {
  for (const name of names) {
    const options = ["--url", `http://127.0.0.1:${relay.address().port}/mcp`, "--scenario", name, "--spec-version", revision];
    const suite = spawn(process.execPath, [here("node_modules/.bin/conformance"), "server", ...options, "--expected-failures", here("not-offered.yaml")]);
    let output = "";
    for (const stream of [suite.stdout, suite.stderr]) stream.on("data", (text) => (output += text));
    const [code] = await once(suite, "close");
    console.log(code === 0 ? `passed ${revision} ${name}` : `FAILED ${revision} ${name}\n${output}`);
    failed ||= code !== 0;
  }
}
process.exit(failed ? 1 : 0);
