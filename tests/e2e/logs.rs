use serde_json::{Value, json};
use unitymcp_tests::*;

fn messages(client: &mut Client, query: Value) -> Vec<Value> {
    each(&client.ok("get_logs", query), "message")
}

#[test]
fn nothing_is_lost_or_doubled_at_start_or_in_a_reload() {
    let early = r#"[UnityEditor.InitializeOnLoad] static class Early {
        static Early() { UnityEngine.Debug.LogWarning("load " + Simulator.Reload.Count); } }"#;
    let Rig { client, editor, .. } = &mut Rig::with(|launch| launch.file("Assets/Editor/Early.cs", early));
    let console = r#"var console = typeof(EditorApplication).Assembly.GetType("UnityEditor.LogEntries"); object Call(string name, params object[] with) => console.GetMethod(name).Invoke(null, with);"#;
    // The user has the Console collapsed, with every level off and a search typed.
    client
        .run(&format!(r#"{console} Debug.Log("live"); Call("set_consoleFlags", 1); Call("SetFilteringText", "zzz");"#));
    editor.command("gap-log in the gap");
    editor.reload();
    let logs = client.ok("get_logs", json!({}));
    assert_eq!(each(&logs, "message"), ["load 0", "live", "in the gap", "load 1"]);
    assert_eq!(each(&logs, "logType"), ["Warning", "Log", "Log", "Warning"]);
    assert_eq!(each(&logs, "repeats"), [Value::Null, Value::Null, Value::Null, Value::Null]);
    assert_eq!(
        client.run(&format!(r#"{console} return Call("get_consoleFlags") + " " + Call("GetFilteringText");"#)),
        "1 zzz"
    );

    // As with Clear on Recompile.
    client.run(&format!(r#"{console} AssemblyReloadEvents.beforeAssemblyReload += () => Call("Clear");"#));
    editor.reload();
    assert_eq!(messages(client, json!({"count": 2})), ["load 1", "load 2"]);
}

#[test]
fn filters_fields_repeats_and_the_cursor() {
    let thrower =
        "public static class Thrower {\n  public static void Fail() { UnityEngine.Debug.LogError(\"Broken\"); } }";
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Thrower.cs", thrower));
    client.run(r#"for (int i = 0; i < 3; i++) { Debug.Log("tick"); Debug.LogWarning("tock"); } Thrower.Fail();"#);
    let all = client.call("get_logs", json!({}));
    assert_eq!(each(&all["result"], "message"), ["tick", "tock", "Broken"]);
    assert_eq!(each(&all["result"], "repeats"), [json!(3), json!(3), Value::Null]);
    let trace = all["result"][2]["stackTrace"].as_str().unwrap();
    assert!(
        trace.starts_with("Thrower:Fail")
            && trace.contains("Thrower.cs:2")
            && !trace.contains("UnityEngine.")
            && !trace.contains("UnityMCP."),
        "{trace}"
    );

    assert_eq!(messages(client, json!({"types": "[\"error\", \"Warning\"]"})), ["tock", "Broken"]);
    assert_eq!(messages(client, json!({"messageContains": "BROK"})), ["Broken"]);
    assert_eq!(messages(client, json!({"stackTraceContains": "Thrower"})), ["Broken"]);
    assert_eq!(client.ok("get_logs", json!({"fields": ["logType"], "count": "1"})), json!([{"logType": "Error"}]));
    assert_eq!(client.call("get_logs", json!({"count": 1}))["omitted"], 2);
    assert_eq!(
        messages(client, json!({"timestampAfter": "2020-01-01", "timestampBefore": "2999-01-01T00:00:00+09:00"})).len(),
        3
    );
    assert_eq!(messages(client, json!({"timestampAfter": all["result"][2]["timestamp"]})).len(), 0);
    assert_eq!(messages(client, json!({"timestampBefore": "2020-01-01T00:00:00Z"})).len(), 0);
    assert_failure(&client.call("get_logs", json!({"timestampAfter": "yesterday"})), "not_run", "is not a time");
    assert_failure(&client.call("get_logs", json!({"type": "Error"})), "not_run", "valid ones are: types");

    client.run(r#"Debug.Log("a"); Debug.Log("b"); Debug.Log("c");"#);
    let first = client.call("get_logs", json!({"after": all["cursor"], "count": 2}));
    assert_eq!(each(&first["result"], "message"), ["a", "b"]);
    assert_eq!(messages(client, json!({"after": first["cursor"]})), ["c"]);

    assert_eq!(client.ok("clear_logs", json!({})), 10);
    assert_eq!(messages(client, json!({})).len(), 0);
}

#[test]
fn a_million_lines_from_eight_threads_leave_the_error_and_bounded_memory() {
    let Rig { client, editor, .. } = &mut Rig::start();
    // Straight to the listeners, since the simulator's stack traces would take most of the time.
    let flood = |lines: u32| {
        format!(
            r#"var flags = System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic;
            var log = (Application.LogCallback)typeof(Application).GetField("logMessageReceivedThreaded", flags).GetValue(null);
            await Task.WhenAll(Enumerable.Range(0, 8).Select(t => Task.Factory.StartNew(() => {{
                for (int i = 0; i < {lines} / 8; i++) log($"{lines} {{t}} {{i}} " + new string('x', 200), "", t % 2 == 0 ? LogType.Log : LogType.Warning);
            }}, TaskCreationOptions.LongRunning)));"#
        )
    };
    client.run(r#"Debug.LogError("the one error");"#);
    client.run(&flood(80_000));
    let before = process_figure(editor.pid(), "VmRSS");
    let flooding = client.begin("execute_editor_command", json!({"code": flood(1_000_000), "timeoutMs": 300_000}));
    assert_eq!(client.run("Camera.main.name"), "Main Camera");
    assert_eq!(client.finish(flooding).get("error"), None);

    assert_eq!(messages(client, json!({"types": ["Error"]})), ["the one error"]);
    let reply = client.call("get_logs", json!({"count": 1}));
    assert_eq!(reply["dropped"].as_u64().unwrap() + reply["omitted"].as_u64().unwrap(), 1_080_000);
    // The lines come to over 200 MB.
    assert!(process_figure(editor.pid(), "VmRSS") < before + 50_000);
}
