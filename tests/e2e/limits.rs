//! A slow, silent or flooding client cannot starve the others, and each limit has a clear refusal.

use serde_json::json;
use std::io::Write;
use std::net::TcpStream;
use unitymcp_tests::*;

const HOLD: &str = r#"File.WriteAllText("held", "1"); while (!File.Exists("go")) System.Threading.Thread.Sleep(5);"#;

fn native_mebibytes(editor: &Editor) -> u64 {
    editor.http().command(json!({"method": "server_status"}))["result"]["nativeBytes"].as_u64().unwrap() >> 20
}

#[test]
fn a_flood_is_refused_past_the_limit_and_another_client_gets_its_turn() {
    let Rig { client, editor, sandbox } = &mut Rig::start();
    let holder = client.begin("execute_editor_command", json!({"code": HOLD, "timeoutMs": 300_000}));
    eventually("the main thread is held", || editor.read("held") == "1");

    let mut capped = sandbox.command("prlimit");
    let flooder =
        &mut Client::connect(capped.arg("--data=134217728").arg(bridge_binary()).arg("--project").arg(&editor.project));
    let flood: Vec<u64> = (0..1100)
        .map(|index| flooder.begin("unity_log", json!({"message": format!("flood {index}"), "timeoutMs": 300_000})))
        .collect();
    eventually("the flood is queued", || flooder.ok("unity_ping", json!({}))["queue"] == 32);
    let polite = client.begin("unity_log", json!({"message": "polite", "timeoutMs": 300_000}));
    eventually("the polite call is queued", || flooder.ok("unity_ping", json!({}))["queue"] == 33);
    editor.write("go", "");

    let refused: Vec<_> =
        flood.into_iter().map(|call| flooder.finish(call)).filter(|reply| reply.get("error").is_some()).collect();
    assert_eq!(refused.len(), 1100 - 1024);
    assert_failure(&refused[0], "not_run", "1024 calls are waiting");
    assert!([holder, polite].iter().all(|call| client.finish(*call).get("error").is_none()));
    let order = each(&client.ok("get_logs", json!({"count": 2000, "fields": ["message"]})), "message");
    assert_eq!(order.len(), 1025);
    assert!(order[..3].contains(&json!("polite")), "{:?}", &order[..40]);
}

#[test]
fn silent_and_stuck_connections_hold_up_no_one() {
    let rig = &mut Rig::start();
    let (port, authorization) = (rig.editor.http().port, format!("Authorization: Bearer {}", rig.editor.http().token));
    // It asks for 20 MB, and never reads.
    let mut deaf = rig.editor.http();
    deaf.send(
        "POST /command",
        &["Host: localhost", &authorization],
        br#"{"method":"query","query":"new string('x', 20000000)"}"#,
    );
    // This one never finishes its request.
    let mut slow = TcpStream::connect(("127.0.0.1", port)).unwrap();
    write!(slow, "POST /command HTTP/1.1\r\nHost: localhost\r\n{authorization}\r\nContent-Length: 100\r\n\r\n{{")
        .unwrap();

    let mut silent = Vec::new();
    eventually("the port is full", || {
        silent.extend((0..130).map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap()));
        let (status, reply) = Http::connect(port, "").request("GET /ping", &["Host: localhost"], b"");
        status == 503 && reply.contains("256 connections")
    });
    assert_eq!(rig.another_client().run("1"), 1);
    eventually("the silent ones are dropped", || {
        Http::connect(port, "").request("GET /ping", &["Host: localhost"], b"").0 == 200
    });
}

#[test]
fn large_requests_and_replies_take_bounded_memory() {
    let Rig { client, editor, .. } = &mut Rig::start();
    let holder = client.begin("execute_editor_command", json!({"code": HOLD, "timeoutMs": 300_000}));
    eventually("the main thread is held", || editor.read("held") == "1");
    let large = json!({"name": "x".repeat(15 << 20), "timeoutMs": 300_000});
    let queued: Vec<u64> = (0..4).map(|_| client.begin("find_objects", large.clone())).collect();
    eventually("they are queued", || client.ok("unity_ping", json!({}))["queue"] == 4);
    assert_failure(&client.call("find_objects", large), "not_run", "64 MiB of requests");
    assert!(native_mebibytes(editor) < 200);
    editor.write("go", "");
    assert!(queued.into_iter().chain([holder]).all(|call| client.finish(call).get("error").is_none()));

    let mut http = editor.http();
    let names: Vec<_> = (0..12)
        .map(|_| http.command(json!({"method": "query", "query": "new string('x', 20 << 20)"}))["logName"].take())
        .collect();
    assert!(native_mebibytes(editor) < 70);
    assert!(
        client.call("get_log_by_name", json!({"log_name": names[0]}))["note"]
            .as_str()
            .unwrap()
            .contains("The call succeeded")
    );
}

#[test]
fn the_plugins_json_reader_agrees_with_serde_and_fails_only_as_it_should() {
    let reader = r#"using System; using System.Linq; using System.Reflection; using UnityMCP;
    static class Fuzz { [McpTool("reread", "Parses and writes again.")] static string[] Reread(string[] texts) => texts.Select(text => {
        object Call(string type, string method, object given) => typeof(McpRefusal).Assembly.GetType("UnityMCP." + type).GetMethod(method).Invoke(null, new[] { given });
        try { return (string)Call("JsonWriter", "ToText", Call("JsonReader", "Parse", text)); }
        catch (TargetInvocationException error) when (error.InnerException is FormatException) { return null; }
    }).ToArray(); }"#;
    let Rig { client, .. } = &mut Rig::with(|launch| launch.file("Assets/Editor/Fuzz.cs", reader));
    let seed: Vec<char> = r#"{"a": [1, -2.5, true, null, {"b\n": "\u00e9\ud83d\ude00\\\"/日"}], "": [[], {}], "c": false}"#.chars().collect();
    let (letters, mut random): (Vec<char>, _) =
        ("{}[]\",:\\u019-.+ \ttn日\0".chars().collect(), fastrand::Rng::with_seed(1));
    let mut damaged = || {
        let mut text = seed.clone();
        for _ in 0..random.usize(..4) {
            let at = random.usize(..text.len());
            let end = if random.usize(..20) == 0 { text.len() } else { at + random.usize(..2) };
            text.splice(at..end, random.choice(&letters).copied());
        }
        String::from_iter(text)
    };
    let cases = std::env::var("PROPTEST_CASES").map_or(20_000, |cases| cases.parse().unwrap());
    let mut valid = 0;
    for _ in 0..cases / 5000 {
        let texts: Vec<String> = std::iter::repeat_with(&mut damaged).take(5000).chain(["[".repeat(100_000)]).collect();
        for (text, ours) in texts.iter().zip(client.ok("reread", json!({ "texts": texts })).as_array().unwrap()) {
            let ours = ours.as_str().map(|written| serde_json::from_str::<serde_json::Value>(written).unwrap());
            if let Ok(theirs) = serde_json::from_str::<serde_json::Value>(text) {
                assert_eq!(ours.as_ref().map(as_floats), Some(as_floats(&theirs)), "{text}");
                valid += 1;
            }
        }
    }
    assert!(valid > cases / 5);
}

/// So that 1.0 equals 1.
fn as_floats(value: &serde_json::Value) -> serde_json::Value {
    match value {
        serde_json::Value::Number(number) => json!(number.as_f64()),
        serde_json::Value::Array(items) => items.iter().map(as_floats).collect(),
        serde_json::Value::Object(fields) => {
            fields.iter().map(|(name, field)| (name.clone(), as_floats(field))).collect()
        }
        other => other.clone(),
    }
}
