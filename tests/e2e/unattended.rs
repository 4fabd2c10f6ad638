//! Opening and closing the Editor, and the dialogs that our own calls would raise.

use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use unitymcp_tests::*;

const VERSION: &str = "2022.3.22f1";
const SCENE: &str = "Assets/Scenes/SampleScene.unity";

/// A closed project, and a place to install Unity. Whatever was started from there is killed with it.
struct Machine {
    project: PathBuf,
    sandbox: Sandbox,
}

impl Machine {
    fn new() -> Self {
        let sandbox = Sandbox::default();
        let project = sandbox.project("My Game 検証");
        let recorded = format!("\u{feff}m_EditorVersion: {VERSION}\r\nm_EditorVersionWithRevision: {VERSION} (0)\r\n");
        write_file(project.join("ProjectSettings/ProjectVersion.txt"), &recorded);
        Self { project, sandbox }
    }

    fn home(&self, path: &str) -> PathBuf {
        self.sandbox.path().join("home").join(path)
    }

    /// A program that notes its pid, and then runs these shell commands.
    fn install_program(&self, executable: &Path, commands: &str) {
        let starts = self.home("starts");
        write_file(executable, format!("#!/bin/sh\necho $$ >>'{}'\n{commands}\n", starts.display()));
        fs::set_permissions(executable, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn install_unity(&self, executable: &Path) {
        let simulator = repository().join("target/simulator/2022.3/Unity");
        self.install_program(executable, &format!("exec '{}' \"$@\"", simulator.display()));
    }

    fn starts(&self) -> Vec<u32> {
        fs::read_to_string(self.home("starts")).unwrap_or_default().lines().map(|pid| pid.parse().unwrap()).collect()
    }

    fn bridge(&self) -> Command {
        let mut bridge = self.sandbox.bridge();
        bridge.arg("--project").arg(&self.project).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        bridge
    }

    fn client(&self) -> Client {
        Client::connect(&mut self.bridge())
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let is_ours = |pid: &u32| fs::read_link(format!("/proc/{pid}/cwd")).is_ok_and(|cwd| cwd == self.project);
        self.starts().into_iter().filter(is_ours).for_each(|pid| signal(pid, "KILL"));
    }
}

fn open(client: &mut Client, batch_mode: bool) -> Value {
    client.call("open_editor", json!({"batchMode": batch_mode, "timeoutMs": 300_000}))
}

fn write_answer(client: &mut Client, value: &str) -> Value {
    let content = format!("public static class Answer {{\n public static int Value => {value};\n}}");
    client.call("write_files", json!({"files": [{"path": "Assets/Answer.cs", "content": content}]}))
}

#[track_caller]
fn assert_names_the_error(reply: &Value, outcome: &str, text: &str) {
    assert_failure(reply, outcome, text);
    let error = &reply["diagnostics"][0];
    assert_eq!((&error["file"], &error["line"]), (&json!("Assets/Answer.cs"), &json!(2)), "{reply}");
}

#[test]
fn a_closed_project_with_an_error_is_fixed_played_built_and_closed_in_each_layout_of_the_hub() {
    let machine = Machine::new();
    let client = &mut machine.client();
    let (settings, elsewhere) = (machine.home(".config/unityhub"), machine.home("Program Files 検証"));
    let fix_play_build_and_close = |client: &mut Client, executable: &Path, batch_mode: bool| {
        let written = write_answer(client, "42");
        assert!(written.get("error").is_none() && written.to_string().contains("open_editor"), "{written}");
        let opened = open(client, batch_mode);
        assert_eq!(opened["result"]["unityVersion"], VERSION, "{opened}");
        assert_eq!(opened.to_string().contains("-nographics"), batch_mode, "{opened}");
        assert_eq!(client.run("Application.isBatchMode"), batch_mode);
        client.ok("play_test", json!({"until": "Answer.Value == 42"}));
        let player = machine.project.join(client.ok("build_player", json!({}))["path"].as_str().unwrap());
        assert_eq!(fs::read_to_string(player).unwrap().trim(), SCENE);
        assert_eq!(client.ok("close_editor", json!({})), json!({"state": "closed"}));
        assert!(!machine.starts().into_iter().any(is_running) && machine.sandbox.records().is_empty());
        assert_failure(&client.execute("1"), "not_run", "Start it with open_editor");
        fs::remove_file(executable).unwrap();
        write_answer(client, "\"wrong\"");
    };

    // Linux, in the Hub's own folder. Unity has never built the project, and batch mode exits at the error.
    let executable = machine.home(&format!("Unity/Hub/Editor/{VERSION}/Editor/Unity"));
    machine.install_unity(&executable);
    write_answer(client, "\"wrong\"");
    assert_names_the_error(&open(client, true), "failed", "Unity exited");
    fix_play_build_and_close(client, &executable, true);

    // macOS, in a folder that the user chose. The last build lets the error be found with no start.
    let executable = elsewhere.join(format!("{VERSION}-arm64/Unity.app/Contents/MacOS/Unity"));
    machine.install_unity(&executable);
    write_file(settings.join("secondaryInstallPath.json"), json!(elsewhere).to_string());
    assert_names_the_error(&open(client, false), "not_run", "Unity was not started");
    assert_eq!(machine.starts().len(), 2);
    fix_play_build_and_close(client, &executable, false);

    // Windows, located by hand. With no last build, Unity stops at its Safe Mode prompt.
    let executable = elsewhere.join("By hand/Editor/Unity.exe");
    machine.install_unity(&executable);
    let located = json!({"data": [{"version": VERSION, "location": [executable], "manual": true}]});
    write_file(settings.join("editors-v2.json"), format!("\u{feff}{located:#}"));
    fs::remove_dir_all(machine.project.join("Library/Bee")).unwrap();
    assert_names_the_error(&open(client, false), "failed", "Safe Mode prompt");
    let at_the_prompt = client.call("query", json!({"query": "1", "timeoutMs": 300_000}));
    assert_failure(&at_the_prompt, "not_run", "Unity has it open without the plugin");
    assert_failure(&client.call("close_editor", json!({})), "not_run", "ended by force");
    client.ok("close_editor", json!({"discardUnsaved": true}));
    fix_play_build_and_close(client, &executable, false);
    assert_eq!(machine.starts().len(), 5);
}

#[test]
fn bridges_that_open_at_once_get_one_editor_which_outlives_them_and_keeps_unsaved_work() {
    const WINDOW: &str = "public class Graph : UnityEditor.EditorWindow { public void Mark(bool on) => \
                          hasUnsavedChanges = on; }";
    let machine = Machine::new();
    machine.install_unity(&machine.home(&format!("Unity/Hub/Editor/{VERSION}/Editor/Unity")));
    write_file(machine.project.join("Assets/Editor/Graph.cs"), WINDOW);
    // As a crash leaves it.
    write_file(machine.project.join("Temp/UnityLockfile"), "");
    let mut clients = [(); 3].map(|()| Client::connect(machine.bridge().process_group(0)));
    let calls = clients.each_mut().map(|client| client.begin("open_editor", json!({"timeoutMs": 300_000})));
    for (client, id) in clients.iter_mut().zip(calls) {
        assert_eq!(client.finish(id)["result"]["projectPath"], json!(machine.project));
    }
    let [unity] = machine.starts()[..] else { panic!("started {:?}", machine.starts()) };
    for client in &clients {
        assert_ne!(process_figure(unity, "PPid"), u64::from(client.pid()));
        assert_ne!(process_figure(unity, "NSpgid"), u64::from(client.pid()));
    }
    drop(clients);

    let client = &mut machine.client();
    client.run(
        r#"new GameObject("Unsaved");
        EditorWindow.GetWindow<Graph>("Graph").Mark(true);
        var material = new Material(Shader.Find("Standard"));
        AssetDatabase.CreateAsset(material, "Assets/Red.mat");
        EditorUtility.SetDirty(material);"#,
    );
    let unsaved = format!("changes: {SCENE}, Assets/Red.mat, the window Graph.");
    assert_failure(&client.call("close_editor", json!({})), "not_run", &unsaved);
    client.ok("edit_scene", json!({"operations": [{"op": "save_scene"}, {"op": "save_assets"}]}));
    assert_failure(&client.call("close_editor", json!({})), "not_run", "changes: the window Graph.");
    client.ok("set_play_mode", json!({"state": "playing"}));
    assert_failure(&client.call("close_editor", json!({})), "not_run", "Play mode");
    assert_eq!(client.ok("open_editor", json!({}))["state"], "playing");
    let reader = &mut Client::connect(machine.bridge().arg("--read-only"));
    assert_failure(&reader.call("close_editor", json!({"discardUnsaved": true})), "not_run", "read-only");
    assert_failure(&client.call("answer_dialog", json!({"button": "OK"})), "not_run", "only on Windows");

    client.ok("close_editor", json!({"discardUnsaved": true}));
    assert!(!is_running(unity) && machine.starts() == [unity]);
    assert_eq!(client.call("close_editor", json!({}))["note"], "It was not open.");
}

#[test]
fn a_call_waits_for_a_unity_that_open_editor_has_started() {
    let machine = Machine::new();
    let (gate, simulator) = (machine.home("gate"), repository().join("target/simulator/2022.3/Unity"));
    let commands =
        format!("until [ -e '{}' ]; do sleep 0.05; done; exec '{}' \"$@\"", gate.display(), simulator.display());
    machine.install_program(&machine.home(&format!("Unity/Hub/Editor/{VERSION}/Editor/Unity")), &commands);
    let client = &mut machine.client();
    assert_failure(&client.call("open_editor", json!({"timeoutMs": 200})), "running", "not loaded");
    assert_failure(&client.call("query", json!({"query": "1", "timeoutMs": 200})), "not_run", "while it starts");
    assert_failure(&client.call("unity_ping", json!({"timeoutMs": 300_000})), "not_run", "while it starts");
    assert!(write_answer(client, "42")["note"].as_str().unwrap().contains("while it starts"));

    let arguments = json!({"query": "Answer.Value", "timeoutMs": 300_000});
    let id = client.send("tools/call", json!({"name": "query", "arguments": arguments, "_meta": {"progressToken": 1}}));
    let progress = client.notification("notifications/progress");
    assert_eq!(progress["params"]["message"], "Unity is starting, importing and compiling");
    write_file(gate, "");
    assert_eq!(client.finish(id)["result"], 42);

    client.ok("close_editor", json!({}));
    assert_eq!(client.ok("get_log_by_name", json!({}))[0]["tool"], "close_editor");
}

#[test]
fn each_reason_that_unity_does_not_come_up_is_named() {
    let machine = Machine::new();
    let client = &mut machine.client();
    let in_hub = |version: &str| machine.home(&format!("Unity/Hub/Editor/{version}/Editor/Unity"));
    for version in ["2022.3.2f1", "6000.0.9f1", "2022.3.22f1c1", "6000.0.10b2", "Downloads"] {
        machine.install_unity(&in_hub(version));
    }
    let installed = "Installed: 6000.0.10b2, 6000.0.9f1, 2022.3.22f1c1, 2022.3.2f1.";
    assert_failure(&open(client, false), "not_run", installed);
    let bare = machine.sandbox.empty_project("Bare");
    assert_failure(&client.call("open_editor", json!({"projectName": bare})), "not_run", "unity-mcp install");
    machine.install_program(&in_hub(VERSION), "echo 'No valid Unity Editor license found.' >&2; exit 198");
    write_file(machine.project.join("UserSettings/UnityMCP-read-only.txt"), "");
    assert_failure(&open(client, false), "not_run", "read-only");
    fs::remove_dir_all(machine.project.join("UserSettings")).unwrap();

    // A Unity that the user started, and that has no plugin loaded.
    write_file(machine.project.join("Temp/UnityLockfile"), "");
    let lock = fs::File::open(machine.project.join("Temp/UnityLockfile")).unwrap();
    lock.lock().unwrap();
    assert_failure(&client.call("open_editor", json!({"timeoutMs": 50})), "running", "starts no second Unity");
    assert_failure(&client.call("close_editor", json!({"discardUnsaved": true})), "not_run", "did not start it");
    lock.unlock().unwrap();
    assert!(machine.starts().is_empty());

    // The errors of an earlier run are not this one's.
    write_file(machine.project.join("Logs/Editor.log"), "Assets/A.cs(1,2): error CS0001: old\n");
    assert_failure(&open(client, true), "failed", "no licence");
    machine.install_program(&in_hub(VERSION), r"printf -- '-password\nsecret\nSegmentation fault\n' >&2; kill -9 $$");
    let crashed = open(client, false);
    assert_failure(&crashed, "failed", "crashed");
    assert_eq!(crashed["log"], "-password\nSegmentation fault");

    // One that hangs before it has locked the project, and a copy of that project.
    machine.install_program(&in_hub(VERSION), "exec sleep 300");
    for _ in 0..2 {
        assert_failure(&machine.client().call("open_editor", json!({"timeoutMs": 200})), "running", "not loaded");
    }
    let call = json!({"name": "open_editor", "arguments": {}, "_meta": {"progressToken": 1}});
    let id = client.send("tools/call", call);
    let progress = client.notification("notifications/progress");
    assert_eq!(progress["params"]["message"], "Unity is starting, importing and compiling");
    client.cancel(id);
    let (copy, note) = (machine.sandbox.project("Copy"), "Library/UnityMCP/launch.json");
    write_file(copy.join(note), fs::read_to_string(machine.project.join(note)).unwrap());
    assert_eq!(
        client.call("close_editor", json!({"instance": copy, "discardUnsaved": true}))["note"],
        "It was not open."
    );
    eventually("it has noted its start", || machine.starts().len() == 3);
    assert!(is_running(machine.starts()[2]));
    client.ok("close_editor", json!({"discardUnsaved": true}));
    assert!(machine.starts().len() == 3 && !is_running(machine.starts()[2]));

    let named = machine.home("Unity of my own");
    let open_named = || open(&mut Client::connect(machine.bridge().env("UNITYMCP_EDITOR", &named)), true);
    assert_failure(&open_named(), "not_run", "is no file");
    machine.install_program(&named, "echo 6000.0.9f1");
    assert_failure(&open_named(), "not_run", "is Unity 6000.0.9f1");
    machine.install_program(&named, &format!("[ $1 = -version ] && echo {VERSION} || echo \"$1 $2\" >&2"));
    assert_eq!(open_named()["log"], "-projectPath ".to_owned() + machine.project.to_str().unwrap());
    fs::remove_file(machine.project.join("ProjectSettings/ProjectVersion.txt")).unwrap();
    assert_failure(&open(client, true), "not_run", "ProjectVersion.txt");
}

#[test]
fn a_scene_that_changes_on_disk_is_reloaded_or_refused_and_raises_no_dialog() {
    let Rig { client, editor, .. } = &mut Rig::start();
    let edit = |client: &mut Client, operations: Value| client.ok("edit_scene", json!({ "operations": operations }));
    let [first, second] = ["First", "Second"].map(|name| {
        edit(client, json!([{"op": "create", "name": name}, {"op": "save_scene"}]));
        editor.read(SCENE)
    });
    let has_second = |client: &mut Client| client.run(r#"GameObject.Find("Second") != null"#) == true;
    let compile = |client: &mut Client| client.call("compile", json!({}));

    // The scene is still named after the domain reload that the script brings.
    editor.write(SCENE, &first);
    editor.write("Assets/Pulled.cs", "class Pulled { }");
    let reply = compile(client);
    assert_eq!(
        (&reply["result"]["scripts"], &reply["reloadedScenes"]),
        (&json!("reloaded"), &json!([SCENE])),
        "{reply}"
    );
    assert!(!has_second(client));

    edit(client, json!([{"op": "create", "name": "Unsaved"}]));
    editor.write(SCENE, &first);
    assert_eq!(compile(client)["result"]["scripts"], "unchanged");
    editor.write(SCENE, &second);
    for (tool, arguments) in [("compile", json!({})), ("play_test", json!({"until": "true"}))] {
        assert_failure(&client.call(tool, arguments), "not_run", "also has unsaved changes");
    }
    let manifest = json!({"files": [{"path": "Packages/manifest.json", "content": "{\"dependencies\": { }}"}]});
    assert_failure(&client.call("write_files", manifest), "failed", "also has unsaved changes");
    assert_eq!(client.run(r#"GameObject.Find("Unsaved") != null"#), true);
    edit(client, json!([{"op": "open_scene", "path": SCENE, "discardUnsaved": true}]));
    assert_eq!(compile(client)["result"]["scripts"], "unchanged");
    assert!(has_second(client));

    editor.write(SCENE, &format!("<<<<<<< ours\n{first}=======\n{second}>>>>>>> theirs\n"));
    assert_failure(&compile(client), "not_run", "merge conflict");
    editor.write(SCENE, &second);
    client.ok("set_play_mode", json!({"state": "playing"}));
    editor.write(SCENE, &first);
    assert_failure(&compile(client), "not_run", "Stop Play mode");
    assert_eq!(client.call("set_play_mode", json!({"state": "stopped"}))["reloadedScenes"], json!([SCENE]));
    assert!(!has_second(client));

    // Only an open prefab that has unsaved changes is in the way, and our own saves of it never are.
    const LAMP: &str = "Assets/Lamp.prefab";
    edit(client, json!([{"op": "save_prefab", "target": "First", "path": LAMP}, {"op": "save_scene"}]));
    client.run(&format!(r#"Simulator.Scenes.PrefabAutoSave = false; PrefabStageUtility.OpenPrefab("{LAMP}");"#));
    let opened = editor.read(LAMP);
    edit(client, json!([{"op": "create", "name": "Bulb", "parent": "Lamp"}]));
    editor.write(LAMP, &format!("{opened}# Pulled\n"));
    assert_failure(&compile(client), "not_run", "Lamp.prefab has changed on disk");
    edit(client, json!([{"op": "save_scene"}]));
    edit(client, json!([{"op": "create", "name": "Shade", "parent": "Lamp"}]));
    assert_eq!(compile(client)["result"]["scripts"], "unchanged");

    // A refresh that is not ours still raises it.
    editor.write(SCENE, &second);
    assert_eq!(editor.command("refresh"), "refreshed");
    eventually("the dialog", || editor.command("dismiss") == "dismissed");

    // A call that waits behind a dialog says what raised it.
    client.run(
        r#"void Ask() { EditorApplication.update -= Ask; EditorUtility.DisplayDialog("", "", "OK"); }
        EditorApplication.update += Ask;"#,
    );
    eventually("the dialog", || client.ok("unity_ping", json!({}))["state"] == "stalled");
    let held = client.call("get_editor_state", json!({"timeoutMs": 100}));
    assert_failure(&held, "not_run", "dialog");
    assert!(held["stack"].as_str().unwrap().contains("DisplayDialog"), "{held}");
}
