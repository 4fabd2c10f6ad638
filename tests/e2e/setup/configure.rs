//! The command and its buttons. The editing of each client's files is tested in mcp-bridge/client-config.

use super::*;
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;

fn entry_in(file: &Path) -> Value {
    serde_json::from_str::<Value>(&fs::read_to_string(file).unwrap()).unwrap()["mcpServers"]["unity"].take()
}

fn start(sandbox: &Sandbox, entry: &Value) -> Client {
    let arguments = entry["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
    Client::connect(sandbox.command(entry["command"].as_str().unwrap()).args(arguments))
}

#[test]
fn each_client_gets_the_stable_bridge_beside_its_other_servers() {
    let sandbox = Sandbox::default();
    let project = sandbox.empty_project("My \"Game\" 検証");
    let json = "\u{feff}{\r\n  // mine\r\n  \"mcpServers\": {\"git\": {\"command\": \"git\"}}\r\n}\r\n";
    let home = sandbox.path().join("home");
    for (client, file, before) in [
        ("claude-code", project.join(".mcp.json"), json),
        ("claude-desktop", home.join(".config/Claude/claude_desktop_config.json"), json),
        ("cursor", project.join(".cursor/mcp.json"), json),
        ("vscode", project.join(".vscode/mcp.json"), json),
        ("codex", project.join(".codex/config.toml"), "# mine\r\n[mcp_servers.git]\r\ncommand = \"git\"\r\n"),
        ("gemini", project.join(".gemini/settings.json"), json),
        ("windsurf", home.join(".codeium/windsurf/mcp_config.json"), json),
        ("devin", project.join(".devin/mcp_config.json"), json),
    ] {
        let command = ["configure", client, "--project", text(&project)];
        write_file(&file, "{ \"broken");
        expect(&sandbox, &command, false, &[text(&file), "left as it is"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "{ \"broken");

        write_file(&file, before);
        expect(&sandbox, &command, true, &["Added", text(&file), ".bak"]);
        let after = fs::read_to_string(&file).unwrap();
        let kept = before.bytes().zip(after.bytes()).take_while(|(old, new)| old == new).count();
        assert!(after.ends_with(&before[kept..]) && after.contains(STABLE_BRIDGE) && after.contains("検証"), "{after}");
        expect(&sandbox, &command, true, &["already"]);
    }
    let listed = expect(&sandbox, &["configure", "--project", text(&project)], true, &[]);
    assert_eq!(listed.matches("Set up for this project").count(), 8, "{listed}");
}

#[test]
fn the_bridge_is_replaced_under_a_connected_client_unless_it_is_newer() {
    let rig = Rig::start();
    let (sandbox, stable) = (&rig.sandbox, rig.sandbox.path().join(STABLE_BRIDGE));
    let ours = fs::read(bridge_binary()).unwrap();
    let put = |program: &[u8]| {
        // Through `install`, so that no child of this process can inherit the file while it is open for writing.
        write_file(sandbox.path().join("program"), program);
        assert!(sandbox.command("install").args(["-D", "program", STABLE_BRIDGE]).status().unwrap().success());
    };
    put(&[&ours[..], b"another build"].concat());
    let mut connected = Client::connect(sandbox.command(&stable).arg("--project").arg(&rig.editor.project));

    let printed = sandbox
        .bridge()
        .args(["configure", "chatbox"])
        .current_dir(rig.editor.project.join("Assets"))
        .output()
        .unwrap();
    assert!(fs::read(&stable).unwrap() == ours);
    assert_eq!(connected.run("return 1;"), 1);
    let entry = serde_json::from_slice::<Value>(&printed.stdout).unwrap()["mcpServers"]["unity"].take();
    assert_eq!(start(sandbox, &entry).run("return 2;"), 2);

    for (version, is_kept) in [("0.0.1", false), ("99.0.0", true), ("garbled", false)] {
        put(format!("#!/bin/sh\necho unity-mcp {version}\n").as_bytes());
        expect(sandbox, &["configure", "cursor"], true, &["home/.cursor/mcp.json"]);
        assert_eq!(fs::read(&stable).unwrap() != ours, is_kept, "{version}");
    }
    fs::set_permissions(&stable, fs::Permissions::from_mode(0o644)).unwrap();
    expect(sandbox, &["doctor"], false, &["does not run"]);
    expect(sandbox, &["configure", "cursor"], true, &[]);
    expect(sandbox, &["doctor"], true, &[]);
}

#[test]
fn options_that_would_be_lost_are_refused() {
    let sandbox = Sandbox::default();
    sandbox.empty_project("A");
    sandbox.empty_project("B");
    expect(&sandbox, &["configure", "cursor", "--read-only"], false, &["`args`"]);
    expect(&sandbox, &["configure", "cursor", "--project", "A", "--project", "B"], false, &["one --project"]);
    expect(&sandbox, &["configure", "cursor", "--project", "home"], false, &["not a Unity project"]);
    assert!(snapshot(sandbox.path()).is_empty());
}

#[test]
fn the_debug_windows_buttons_connect_a_client_with_no_terminal() {
    let sandbox = Sandbox::default();
    let editor = sandbox.launch("Ann's $Game 検証").file(".gemini/settings.json", "{ \"broken").start();
    let mut client = sandbox.client_of(&editor.project);
    client.run("EditorApplication.ExecuteMenuItem(\"UnityMCP/Debug Window\");");
    let window = "Simulator.Windows.Find(\"UnityMCP\")";
    let mut press = |button: &str, shown: &str| {
        client.run(&format!("Simulator.Windows.Click({window}, \"{button}\");"));
        eventually(shown, || {
            let drawn = client.run(&format!("return Simulator.Windows.Draw({window});")).to_string();
            drawn.contains(shown) && !drawn.contains("Client] (disabled)")
        });
    };
    press("Set Up a Client", "[Configure Claude Code] | Not set up.");
    press("Configure Claude Code", "[Configure Claude Code] | Set up for this project");
    press("Configure Gemini CLI", "(Error) unity-mcp: ");
    press("Copy the Entry for Another Client", "Copied");

    let entry = entry_in(&editor.project.join(".mcp.json"));
    assert_eq!(entry["command"], text(&sandbox.path().join(STABLE_BRIDGE)));
    let copied = start(&sandbox, &entry).ok("query", json!({"query": "EditorGUIUtility.systemCopyBuffer"}));
    assert_eq!(serde_json::from_str::<Value>(copied.as_str().unwrap()).unwrap()["mcpServers"]["unity"], entry);
    assert_eq!(editor.read(".gemini/settings.json"), "{ \"broken");
}
