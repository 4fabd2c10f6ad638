use super::*;

const EDIT_MODE: &str = r#"public class Sums
{
    [Test, Category("C#")] public void Add() => Assert.AreEqual(2, 1 + 1);
    [Test] public void Subtract()
    {
        Assert.AreEqual(0, 2 - 1);
    }
    [Test, Ignore("Later")] public void Divide() { }
}"#;

const PLAY_MODE: &str = r#"public class Frames
{
    [UnityTest] public IEnumerator Pass()
    {
        for (int start = Time.frameCount; Time.frameCount < start + 3;) yield return null;
        File.AppendAllText("Temp/ran", "x");
    }
    [UnityTest] public IEnumerator Endless()
    {
        while (true) yield return null;
    }
}"#;

#[test]
fn it_compiles_runs_and_reports_each_failure_with_its_place() {
    let Rig { mut client, editor, sandbox: _sandbox } =
        Rig::with(|launch| with_tests(launch, "1.4.6", EDIT_MODE, PLAY_MODE));
    let reply = call(&mut client, "run_tests", json!({}));
    assert_failure(&reply, "failed", "1 of 2 tests failed");
    let (counts, failure) = (&reply["result"], &reply["result"]["failures"][0]);
    assert_eq!(json!([counts["passed"], counts["failed"], counts["skipped"]]), json!([1, 1, 1]));
    assert_eq!(
        json!([failure["test"], failure["file"], failure["line"]]),
        json!(["Sums.Subtract", "Assets/Edit/EditTests.cs", 7])
    );
    assert!(failure["message"].as_str().unwrap().contains("But was:  1"), "{failure}");

    for chosen in [
        json!({"filter": "[\"Sums.Add\"]"}),
        json!({"filter": "Add"}),
        json!({"categories": ["C#"], "assemblies": ["Edit"]}),
    ] {
        assert_eq!(ok(&mut client, "run_tests", chosen)["passed"], 1);
    }
    // The project is called `My Game`, and its suites are named for that.
    for nothing in [
        json!({"filter": "Game"}),
        json!({"filter": "Sums.(.*)"}),
        json!({"categories": "C"}),
        json!({"assemblies": "Play"}),
    ] {
        assert_failure(&call(&mut client, "run_tests", nothing), "failed", "No EditMode test matched");
    }
    assert_failure(&call(&mut client, "run_tests", json!({"filter": "Divide"})), "failed", "skipped");

    let source = editor.read("Assets/Edit/EditTests.cs");
    editor.write("Assets/Edit/EditTests.cs", &source.replace("2 - 1", "2 -"));
    assert_eq!(call(&mut client, "run_tests", json!({}))["diagnostics"][0]["line"], 7);
    editor.write("Assets/Edit/EditTests.cs", &source.replace("2 - 1", "2 - 2"));
    assert_eq!(ok(&mut client, "run_tests", json!({}))["passed"], 2);
}

#[test]
fn a_play_mode_run_outlasts_a_long_reload_and_its_caller() {
    let Rig { mut client, editor, sandbox: _sandbox } =
        Rig::with(|launch| with_tests(launch, "1.1.33", EDIT_MODE, PLAY_MODE));
    client.run("Simulator.Reload.SetNextGap(25000);");
    let id = client.send("tools/call", json!({
        "name": "run_tests", "arguments": {"mode": "PlayMode", "filter": "Pass", "timeoutMs": PATIENCE_MS}, "_meta": {"progressToken": 1},
    }));
    let log_name = once_it_is(&mut client, "reloading its scripts");
    let impatient = client.call("get_log_by_name", json!({"log_name": log_name, "timeoutMs": 50}));
    assert_failure(&impatient, "running", "Unity has been reloading its scripts");
    assert_eq!(client.finish(id)["result"]["passed"], 1);
    assert!(client.notifications.iter().any(|message| message["method"] == "notifications/progress"));
    assert_eq!(editor.read("Temp/ran"), "x");
    assert_as_it_was(&mut client);
}

#[test]
fn a_run_that_is_cancelled_or_stopped_in_the_editor_ends() {
    for version in ["1.1.33", "1.4.6"] {
        let stopping = PLAY_MODE.replace("while (true) yield return null;", "while (!File.Exists(\"Temp/stop\")) yield return null;\nwhile (true) { UnityEditor.EditorApplication.isPlaying = false; yield return null; }");
        let Rig { mut client, editor, sandbox: _sandbox } =
            Rig::with(|launch| with_tests(launch, version, EDIT_MODE, &stopping));
        let endless = json!({"mode": "PlayMode", "filter": "Endless"});
        let id = begin(&mut client, "run_tests", endless.clone());
        let log_name = once_it_is(&mut client, "running the test Frames.Endless");
        client.cancel(id);
        assert_failure(&reply_of(&mut client, &log_name), "failed", "Cancelled, at Frames.Endless");
        assert_as_it_was(&mut client);

        editor.write("Temp/stop", "");
        assert_failure(&call(&mut client, "run_tests", endless), "failed", "no result, at Frames.Endless");
    }
}

#[test]
fn unsaved_scenes_play_mode_and_a_missing_package_are_refused() {
    let Rig { mut client, editor: _editor, sandbox: _sandbox } = Rig::start();
    assert_failure(&call(&mut client, "run_tests", json!({})), "not_run", "Add \"com.unity.test-framework\"");
    ok(&mut client, "set_play_mode", json!({"state": "playing"}));
    assert_failure(&call(&mut client, "run_tests", json!({})), "not_run", "Stop it");
    ok(&mut client, "set_play_mode", json!({"state": "stopped"}));

    patch(&mut client, "Packages/manifest.json", "{}", r#"{"com.unity.test-framework": "1.4.6"}"#);
    assert_failure(&call(&mut client, "run_tests", json!({})), "failed", "No EditMode test matched");
    client.run("EditorUtility.SetDirty(Camera.main); EditorSceneManager.MarkSceneDirty(EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive));");
    assert_failure(&call(&mut client, "run_tests", json!({})), "not_run", "Assets/Scenes/SampleScene.unity, Untitled");
    assert_eq!(client.run("SceneManager.GetSceneAt(0).isDirty && SceneManager.GetSceneAt(1).isDirty"), true);
}
