//! Calls that wait: for each other, or for an Editor that is not moving.

use super::*;

const WAITS: &str = r#"public class Slow
{
    [UnityTest] public IEnumerator Waits()
    {
        while (!File.Exists("Temp/go")) yield return null;
        Assert.AreEqual(false, File.Exists("Assets/B.cs"));
    }
}"#;

#[test]
fn changes_wait_for_another_clients_test_run_or_play_test_and_say_for_whom() {
    let mut rig = Rig::with(|launch| with_tests(launch, "1.4.6", WAITS, ""));
    let play_test =
        json!({"until": "File.Exists(\"Temp/go\")", "seconds": 600, "watch": ["File.Exists(\"Assets/B.cs\")"]});
    for (tool, arguments, doing) in
        [("run_tests", json!({}), "running the test"), ("play_test", play_test, "running the game")]
    {
        let holding = begin(&mut rig.client, tool, arguments);
        let holder = format!(
            "`{tool}` ({}) from tests 1 (pid {})",
            once_it_is(&mut rig.another_client(), doing).as_str().unwrap(),
            rig.client.pid()
        );
        let mut other = rig.another_client();
        assert_failure(&other.call("compile", json!({"timeoutMs": 100})), "not_run", &format!("waited for {holder}"));
        assert_eq!(other.ok("find_objects", json!({"name": "Main Camera"})).as_array().unwrap().len(), 1);

        let mut waiting = [
            ("write_files", json!({"files": [{"path": "Assets/B.cs", "content": "class B { }"}]})),
            ("set_play_mode", json!({"state": "stopped"})),
            (
                "execute_editor_command",
                json!({"code": format!("Undo.RegisterCreatedObjectUndo(new GameObject(\"{tool}\"), \"\");")}),
            ),
        ]
        .map(|(tool, arguments)| {
            let mut client = rig.another_client();
            (begin(&mut client, tool, arguments), client)
        });
        eventually("all three wait", || other.ok("unity_ping", json!({}))["queue"] == 3);
        rig.editor.write("Temp/go", "");
        let held = rig.client.finish(holding);
        assert!(
            held["result"]["passed"] == 1 || held["result"]["watch"]["File.Exists(\"Assets/B.cs\")"] == false,
            "{held}"
        );
        for (id, client) in &mut waiting {
            let reply = client.finish(*id);
            assert!(reply.get("error").is_none() && reply["waitedFor"] == holder, "{reply}");
        }
        assert_eq!(other.run(&format!("GameObject.Find(\"{tool}\") != null")), true);
        ok(
            &mut other,
            "write_files",
            json!({"files": [{"path": "Assets/B.cs", "delete": true}, {"path": "Temp/go", "delete": true}]}),
        );
    }
}

#[test]
fn a_dialog_is_named_as_the_likely_cause_and_the_call_goes_on_after_it() {
    let Rig { mut client, mut editor, sandbox: _sandbox } = Rig::start();
    client.run(
        r#"EditorApplication.playModeStateChanged += change =>
    {
        if (change != PlayModeStateChange.ExitingEditMode) return;
        File.WriteAllText("Temp/asked", "yes");
        EditorUtility.DisplayDialog("Fix it?", "", "OK");
    };"#,
    );
    let id = begin(&mut client, "set_play_mode", json!({"state": "playing"}));
    eventually("the dialog", || editor.read("Temp/asked") == "yes");
    let log_name = once_it_is(&mut client, "dialog");
    let why = format!("during `set_play_mode` ({})", log_name.as_str().unwrap());
    let stuck = client.call("get_log_by_name", json!({"log_name": log_name, "timeoutMs": 50}));
    assert_failure(&stuck, "running", "It is entering Play mode. The main thread has not answered");
    assert_failure(&client.call("compile", json!({"timeoutMs": 100})), "not_run", &why);
    let files = json!({"files": [{"path": "Assets/a.txt", "content": "a"}], "timeoutMs": 100});
    assert_failure(&client.call("write_files", files), "not_run", "dialog");
    assert_eq!(editor.read("Assets/a.txt"), "");

    eventually("the answer", || editor.command("dismiss") == "dismissed");
    assert_eq!(client.finish(id)["result"]["state"], "playing");
}

#[test]
fn a_cancelled_play_test_stops_and_a_dead_editor_is_named() {
    let Rig { mut client, mut editor, sandbox: _sandbox } = Rig::start();
    let id = begin(&mut client, "play_test", json!({"seconds": 600}));
    let log_name = once_it_is(&mut client, "running the game");
    client.cancel(id);
    assert_failure(&reply_of(&mut client, &log_name), "failed", "Cancelled");
    assert_as_it_was(&mut client);

    let id = begin(&mut client, "play_test", json!({"seconds": 600}));
    once_it_is(&mut client, "running the game");
    editor.kill();
    assert_failure(&client.finish(id), "interrupted", "died while this `play_test`");
}
