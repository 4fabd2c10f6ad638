//! The Editor's own HTTP server, as curl meets it.

use serde_json::json;
use std::net::TcpListener;
use unitymcp_tests::*;

#[test]
fn curl_can_ping_and_call() {
    let Rig { editor, .. } = &mut Rig::start();
    let mut http = editor.http();
    assert_eq!(http.request("GET /ping", &["Host: localhost"], b""), (200, r#"{"server":"UnityMCP"}"#.into()));
    assert_eq!(http.command(json!({"method": "Log", "message": "héllo"}))["logs"][0]["message"], "héllo");
    assert_eq!(http.command(json!({"method": "Ping"}))["result"]["queue"], 0);
    assert_eq!(http.command(json!({"method": "query", "query": "6 * 7"}))["result"], 42);
    assert_eq!(http.post("/command", &[], "\u{feff}{\"method\": \"Ping\"}\r\n".as_bytes()).0, 200);
}

#[test]
fn bad_requests_are_refused_and_the_editor_carries_on() {
    let Rig { client, editor, .. } = &mut Rig::start();
    let token = editor.http().token;
    let (right, log) = (format!("Authorization: Bearer {token}"), br#"{"method":"Log","message":"got in"}"#);
    let (shorter, longer) = (&right[..right.len() - 1], format!("{right}0"));
    for (headers, status) in [
        (&["Host: 127.0.0.1"][..], 401),
        (&["Host: 127.0.0.1", "Authorization: Bearer "], 401),
        (&["Host: 127.0.0.1", shorter], 401),
        (&["Host: 127.0.0.1", &longer], 401),
        (&["Host: 127.0.0.1", &right, "Origin: https://example.com"], 403),
        (&["Host: 127.0.0.1", &right, "Origin: null"], 403),
        (&["Host: example.com", &right], 403),
        (&["Host: 127.0.0.1.example.com", &right], 403),
        (&["Host: example.com@localhost", &right], 403),
        (&[&right], 403),
    ] {
        assert_eq!(editor.http().request("POST /command", headers, log).0, status, "{headers:?}");
    }
    assert_eq!(editor.http().request("GET /ping", &["Host: example.com"], b"").0, 403);

    let (deep, large) = ("[".repeat(100_000), format!(r#"{{"method":"Log","message":"{}"}}"#, "x".repeat(16 << 20)));
    for (body, status, text) in [
        (&b"{\"method\":"[..], 400, "not a JSON object"),
        (b"\xff\xfe", 400, "not a JSON object"),
        (b"[]", 400, "not a JSON object"),
        (deep.as_bytes(), 400, "not a JSON object"),
        (b"{}", 400, "names no tool"),
        (br#"{"method":"nope"}"#, 400, "no tool `nope`"),
        (br#"{"method":"Log"}"#, 400, "`message` is required"),
        (br#"{"method":"Log","message":"got in","timeoutMs":300001}"#, 400, "300000"),
        (large.as_bytes(), 413, "16 MiB"),
    ] {
        let (found, reply) = editor.http().post("/command", &[], body);
        assert_eq!(found, status, "{reply}");
        assert_failure(&serde_json::from_str(&reply).unwrap(), "not_run", text);
    }
    assert_failure(&client.call("unity_log", json!({"message": "x".repeat(16 << 20)})), "not_run", "16 MiB");
    assert_eq!(client.ok("get_logs", json!({})), json!([]));
    assert_eq!(client.run("1"), 1);
}

#[test]
fn it_listens_once_and_on_loopback_only() {
    let Rig { editor, .. } = &mut Rig::start();
    (0..3).for_each(|_| editor.reload());
    let sockets: Vec<String> = std::fs::read_dir(format!("/proc/{}/fd", editor.pid()))
        .unwrap()
        .filter_map(|entry| {
            Some(
                std::fs::read_link(entry.ok()?.path())
                    .ok()?
                    .to_str()?
                    .strip_prefix("socket:[")?
                    .trim_end_matches(']')
                    .to_owned(),
            )
        })
        .collect();
    let tables =
        ["tcp", "tcp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default()).concat();
    let rows = tables.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening: Vec<String> = rows
        .filter(|row| row[3] == "0A" && sockets.iter().any(|inode| inode == row[9]))
        .map(|row| row[1].to_owned())
        .collect();
    assert_eq!(listening, [format!("0100007F:{:04X}", editor.http().port)]);
}

#[test]
fn a_fixed_port_is_used_or_the_fault_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let sandbox = Sandbox::default();
    let mut editor = sandbox.launch("Game").env("UNITYMCP_PORT", &port.to_string()).start();
    assert!(editor.log().contains("UNITYMCP_PORT") && sandbox.records().is_empty(), "{}", editor.log());
    drop(taken);
    // Another test's process may hold the port for a moment between its fork and its exec.
    eventually("the next reload gets the port", || {
        editor.reload();
        !sandbox.records().is_empty()
    });
    assert_eq!(editor.record()["port"], port);
}
