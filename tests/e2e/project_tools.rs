//! A project's own [McpTool] methods.

use crate::catalog::assert_portable;
use serde_json::{Value, json};
use std::fs;
use unitymcp_tests::*;

const TOOLS: &str = r#"using System; using System.Collections.Generic; using System.Threading; using System.Threading.Tasks; using UnityEngine; using UnityMCP;
public static class Tools {
    public enum Mood { Calm, Wild }
    public class Spot { [Description("Where")] public Vector3 At; public string[] Tags; }
    public class Loop { public Loop Next; }

    [McpTool("echo", "Returns its arguments.", ReadOnly = true)]
    static object Echo(List<Spot> spots, Vector3 from = default, Vector3? to = null, byte small = 1, long big = 0, Mood? mood = Mood.Wild, object any = null, bool flag = false) =>
        new { spots, from, to, small, big, mood, any, flag };
    [McpTool("nothing", "Takes nothing.")] static void Nothing() { }
    [McpTool("later", "Awaits.")] static async ValueTask<string> Later() { await Task.Delay(1); return Camera.main.name; }
    [McpTool("throws", "Throws.")] static async Task Throws() { await Task.Yield();
        throw new InvalidOperationException("no"); }
    [McpTool("patient", "Waits to be cancelled.")] static async Task Patient(CancellationToken cancellation) {
        System.IO.File.WriteAllText("patient", "waiting");
        try { await Task.Delay(-1, cancellation); } finally { System.IO.File.WriteAllText("patient", "cancelled"); } }
    [McpTool("rereads", "Is cut off once.", ReadOnly = true)] static async Task<int> Rereads() {
        if (Simulator.Reload.Count == 0) { UnityEditor.EditorUtility.RequestScriptReload(); await Task.Delay(-1); }
        return Simulator.Reload.Count; }
    [McpTool("read_file", "Has the name of one of the bridge's.")] static string Shadow() => "the project's";

    [McpTool("bad name", "x")] static void BadName() { }
    [McpTool("query", "x")] static void Taken() { }
    [McpTool("twin", "x")] static void TwinA() { }
    [McpTool("twin", "x")] static void TwinB() { }
    [McpTool("generic", "x")] static void Generic<T>() { }
    [McpTool("forgets", "x")] static async void Forgets() { await Task.Yield(); }
    [McpTool("odd", "x")] static void Odd(Action action) { }
    [McpTool("by_ref", "x")] static void ByRef(ref int number) { }
    [McpTool("endless", "x")] static void Endless(Loop loop) { }
    [McpTool("reserved", "x")] static void Reserved(string instance) { }
}
public class NotStatic { [McpTool("not_static", "x")] void Method() { } }"#;

fn rig() -> Rig {
    Rig::with(|launch| launch.file("Assets/Editor/Tools.cs", TOOLS))
}

#[test]
fn they_bind_run_and_are_reached_in_three_ways() {
    let Rig { client, editor, .. } = &mut rig();
    let given = json!({"spots": [{"At": {"y": 2}, "Tags": "one"}], "to": "{\"x\":1}", "small": "255", "big": 568105584918935294u64, "any": "[1,{\"a\":null}]"});
    let zero = json!({"x": 0, "y": 0, "z": 0});
    let wanted = json!({"spots": [{"At": {"x": 0, "y": 2, "z": 0}, "Tags": ["one"]}], "from": zero, "to": {"x": 1, "y": 0, "z": 0}, "small": 255,
        "big": "568105584918935294", "mood": "Wild", "any": [1, {"a": null}], "flag": false});
    assert_eq!(client.ok("echo", given.clone()), wanted);
    for arguments in [given.clone(), given.to_string().into()] {
        assert_eq!(client.ok("call_project_tool", json!({"name": "echo", "arguments": arguments})), wanted);
    }
    assert_eq!(editor.http().command(json!({"method": "later"}))["result"], "Main Camera");
    assert_eq!(client.ok("call_project_tool", json!({"name": "read_file"})), "the project's");
    assert_eq!(client.ok("rereads", json!({})), 1);

    assert_failure(&client.call("echo", json!({"spots": [], "small": 256})), "not_run", "`small` does not fit");
    assert_failure(&client.call("echo", json!({"spots": [{"At": {"w": 1}}]})), "not_run", "`spots[0].At.w`");
    assert_failure(
        &client.call("call_project_tool", json!({"name": "query", "arguments": {"query": "1"}})),
        "not_run",
        "no tool `query`",
    );
    let thrown = client.call("throws", json!({}));
    assert_failure(&thrown, "failed", "InvalidOperationException: no");
    assert!(thrown["stackTrace"].as_str().unwrap().contains("Tools.cs:13"), "{thrown}");

    let call = client.begin("patient", json!({}));
    eventually("it waits", || editor.read("patient") == "waiting");
    client.cancel(call);
    eventually("it is told", || editor.read("patient") == "cancelled");
}

#[test]
fn they_are_listed_for_a_pinned_bridge_and_faulty_ones_are_reported() {
    let Rig { client, editor, sandbox } = &mut rig();
    let reply = client.call("list_project_tools", json!({}));
    assert_eq!(
        each(&reply["result"], "name"),
        ["echo", "later", "nothing", "patient", "read_file", "rereads", "throws"]
    );
    let skipped = reply["skipped"].to_string();
    for method in
        ["BadName", "Taken", "TwinA", "TwinB", "Generic", "Forgets", "Odd", "ByRef", "Endless", "Reserved", "Method"]
    {
        assert!(skipped.contains(&format!(".{method} was skipped")), "{method}: {skipped}");
    }

    editor.quit();
    let listed = client.tools();
    listed.as_array().unwrap().iter().for_each(|tool| assert_portable(&tool["inputSchema"]));
    let named =
        |name: &str| listed.as_array().unwrap().iter().filter(|tool| tool["name"] == name).collect::<Vec<&Value>>();
    assert_eq!(named("read_file").len(), 1);
    assert_eq!(
        named("echo")[0]["inputSchema"]["properties"]["spots"]["items"]["properties"]["At"]["description"],
        "Where"
    );
    assert_eq!(
        (&named("echo")[0]["annotations"]["readOnlyHint"], &named("nothing")[0]["annotations"]["readOnlyHint"]),
        (&json!(true), &json!(false))
    );
    assert!(!each(&sandbox.client().tools(), "name").contains(&json!("echo")));
}

#[test]
fn the_sample_is_callable_after_the_next_compile_and_clients_are_told() {
    let Rig { client, editor, sandbox } = &mut Rig::start();
    let listener = &mut Client::stateless(sandbox.bridge().arg("--project").arg(&editor.project));
    listener.send("subscriptions/listen", json!({"notifications": {"toolsListChanged": true}}));
    listener.notification("notifications/subscriptions/acknowledged");
    assert_failure(&client.call("call_project_tool", json!({"name": "place_in_row"})), "not_run", "no tool");

    let sample =
        fs::read_to_string(repository().join("UnityMCPPlugin/Samples~/ProjectTools/Editor/LevelTools.cs")).unwrap();
    editor.write("Assets/Editor/LevelTools.cs", &sample);
    editor.recompile();
    for client in [&mut *client, listener] {
        client.notification("notifications/tools/list_changed");
        assert!(each(&client.tools(), "name").contains(&json!("place_in_row")));
    }
    assert_eq!(
        client.ok("place_in_row", json!({"parent": "Main Camera", "step": {"x": 2}, "count": 2})),
        json!(["Step 1", "Step 2"])
    );
    assert_failure(
        &client.call("place_in_row", json!({"parent": "Main Camera", "step": {}, "count": 0})),
        "not_run",
        "count must be",
    );
    assert_failure(
        &client.call("place_in_row", json!({"parent": "Main Camra", "step": {}})),
        "not_run",
        "The nearest: Main Camera",
    );
    assert_eq!(client.ok("measure_drift", json!({"target": "Step 2", "milliseconds": 1})), 0);
}
