use crate::measure::*;
use serde_json::json;
use unitymcp_tests::*;

pub const TOOLS: &str = r#"static class BenchTools {
    static readonly string Large = new string('x', 1 << 20);
    [UnityMCP.McpTool("plain", "Does nothing.")] static int Plain() => 1;
    [UnityMCP.McpTool("large", "Returns 1 MiB.")] static string Big() => Large;
}"#;

pub fn run() {
    let sandbox = sandbox();
    let mut editor = sandbox.launch("Game").file("Assets/Editor/BenchTools.cs", TOOLS).start();
    let (client, mut http) = (&mut sandbox.client_of(&editor.project), editor.http());
    let (plain, query) = (json!({"name": "plain"}), json!({"query": "Camera.main.transform.position"}));
    client.ok("query", query.clone());

    let ping = Samples::of(5000, |_| client.blocks("unity_ping", json!({}))).median();
    row("A call that needs no main thread, stdio, back to back", ms(ping), String::new());
    let direct = Samples::of(5000, |_| http.command(json!({"method": "Ping"}))).median();
    row("The same by `POST /command`", ms(direct), String::new());

    let tick = Samples::spaced(60, 100, |_| {
        let before = editor.command("ticks");
        while editor.command("ticks") == before {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
    });
    let woken = Samples::spaced(2000, 4, |_| client.ok("call_project_tool", plain.clone()));
    row(
        "A call on the main thread, stdio, at a random moment",
        ms(woken.median()),
        faster(woken.median(), "waiting for the tick", tick.median()),
    );
    row("The same, 99th percentile", ms(woken.percentile(99)), String::new());
    let repeated = Samples::spaced(2000, 4, |_| client.ok("query", query.clone())).median();
    row("A repeated query", ms(repeated), times(repeated, "a plain call", woken.median()));

    let first_page = Samples::of(200, |_| client.blocks("call_project_tool", json!({"name": "large"}))).median();
    row("A 1 MiB reply, stdio, to its first page", ms(first_page), String::new());
    row(
        "The same, fetched whole and parsed",
        ms(Samples::of(200, |_| client.ok("call_project_tool", json!({"name": "large"}))).median()),
        String::new(),
    );
    row(
        "The same by `POST /command`",
        ms(Samples::of(200, |_| http.command(json!({"method": "large"}))).median()),
        String::new(),
    );

    let idle = client.run(IDLE_TICK);
    row(
        "An idle tick",
        format!("{:.0} ns", idle["nanoseconds"].as_f64().unwrap()),
        format!("{} bytes allocated", idle["bytes"]),
    );
    let mut ticks = || editor.command("ticks").parse::<u32>().unwrap();
    let before = ticks();
    std::thread::sleep(std::time::Duration::from_secs(3));
    row("Editor ticks in 3 idle seconds, client connected", (ticks() - before).to_string(), "30 with no plugin".into());
}
