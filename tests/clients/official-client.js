// Talks to the bridge through the official SDK, and prints each reply.
//   official-client.js stdio COMMAND [ARGUMENT...]    or    official-client.js http PORT TOKEN
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [kind, first, ...rest] = process.argv.slice(2);
const client = new Client({ name: "official-client", version: "1" });
await client.connect(
  kind === "stdio"
    ? new StdioClientTransport({ command: first, args: rest, env: process.env })
    : new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${first}/mcp`), {
        requestInit: { headers: { Authorization: `Bearer ${rest[0]}` } },
      }),
);
await client.listTools();
for (const [name, args] of [
  ["query", { query: "Camera.main.transform.position" }],
  ["execute_editor_command", { code: 'Debug.Log("Hello from Unity!"); return GameObject.FindObjectsOfType<GameObject>().Length;' }],
  ["select_unity_instance", { instance: "My Game 検証" }],
]) {
  console.log((await client.callTool({ name, arguments: args })).content[0].text);
}
await client.close();
