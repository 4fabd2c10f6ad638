use crate::{Http, Sandbox};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

/// `unity-mcp serve`, and a connection to it.
pub struct Served {
    pub http: Http,
    process: Child,
}

impl Served {
    pub fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut process =
            sandbox.bridge().args(["serve", "--port", "0"]).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let lines: Vec<String> =
            BufReader::new(process.stdout.take().unwrap()).lines().take(2).map(Result::unwrap).collect();
        let port = lines[0].trim_start_matches("URL: http://127.0.0.1:").trim_end_matches("/mcp").parse().unwrap();
        Self { process, http: Http::connect(port, lines[1].trim_start_matches("Authorization: Bearer ")) }
    }

    /// One stateless call. Returns its MCP result.
    pub fn blocks(&mut self, tool: &str, arguments: Value) -> Value {
        let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments, "_meta": meta}});
        let headers = [
            "Content-Type: application/json",
            "Accept: application/json, text/event-stream",
            "MCP-Protocol-Version: 2026-07-28",
            "Mcp-Method: tools/call",
            &format!("Mcp-Name: {tool}"),
        ];
        let (_, body) = self.http.post("/mcp", &headers, request.to_string().as_bytes());
        serde_json::from_str::<Value>(&body).unwrap_or_else(|_| panic!("{body}"))["result"].take()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
