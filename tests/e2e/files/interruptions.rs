//! A bridge that dies in mid-write, a disk that fills, and bridges that write at once.

use super::*;
use crate::compile_play_test::ok;
use std::process::{Output, Stdio};

struct FailingDisk {
    sandbox: Sandbox,
    shim: PathBuf,
}

impl FailingDisk {
    fn new() -> Self {
        let sandbox = Sandbox::default();
        let shim = sandbox.path().join("failing_disk.so");
        build_preload("tests/e2e/files/failing_disk.c", &shim, &["-ldl"]);
        Self { sandbox, shim }
    }

    /// One call, in a bridge whose disk fails from this step on.
    fn call(&self, project: &Path, (fault, step): (&str, usize), tool: &str, arguments: &Value) -> Output {
        let mut bridge = self.sandbox.bridge();
        bridge.env("LD_PRELOAD", &self.shim).env("FAULT", fault).env("FAULT_AT", step.to_string());
        bridge.arg("--project").arg(project).args(["call", tool, &arguments.to_string()]);
        bridge.stdin(Stdio::null()).output().unwrap()
    }

    fn fresh_project(&self) -> PathBuf {
        for used in ["Game", "home/.local"] {
            let _ = fs::remove_dir_all(self.sandbox.path().join(used));
        }
        let project = self.sandbox.empty_project("Game");
        plant(&project);
        project
    }
}

fn was_struck(output: &Output) -> bool {
    output.stderr.starts_with(b"struck")
}

fn mixed_list() -> Value {
    json!([
        {"path": "Assets/A.cs", "oldText": "first", "newText": "1st"},
        {"path": "Assets/A.cs", "moveTo": "Assets/Code/Deep/Z.cs"},
        {"path": "Assets/b 検証.txt", "content": "other"},
        {"path": "Assets/Art", "moveTo": "Assets/Pictures"},
        {"path": "Assets/Pictures/Fresh/new.txt", "content": "new"},
        {"path": "Assets/C.cs", "delete": true},
        {"path": "Assets/Old", "delete": true},
    ])
}

#[test]
fn at_whatever_step_a_write_or_a_revert_fails_the_next_call_finds_it_whole_or_undone() {
    let disk = FailingDisk::new();
    let client = &mut disk.sandbox.client_of(&disk.fresh_project());
    let mut random = fastrand::Rng::with_seed(1);
    let mut lists = vec![mixed_list()];
    while lists.len() < 2 {
        let (_, list) = (disk.fresh_project(), random_list(&mut random));
        let reply = client.call("write_files", json!({ "files": list }));
        lists.extend(reply["result"]["changed"].get(2).map(|_| list));
    }
    lists.push(json!([{"path": "Assets/C.cs", "delete": true}, {"path": "Assets/A.cs", "moveTo": "Assets/C.cs"}]));
    let cases = lists.iter().map(|list| (list, false)).chain([(&lists[0], true), (&lists[2], true)]);
    for ((list, reverts), fault) in cases.flat_map(|case| [(case, "kill"), (case, "full")]) {
        let prepare = || {
            let (project, write) = (disk.fresh_project(), json!({ "files": list }));
            // A bridge of its own each time, since the files change behind its back.
            let written = || disk.sandbox.client_of(&project).call("write_files", write.clone());
            let (tool, arguments) = match reverts {
                true => ("revert_call", json!({"log_name": written()["logName"]})),
                false => ("write_files", write),
            };
            (project, tool, arguments)
        };
        let (project, tool, arguments) = prepare();
        let old = tree(&project);
        assert!(disk.call(&project, (fault, usize::from(u16::MAX)), tool, &arguments).status.success());
        let (new, mut undone) = (tree(&project), 0);
        for step in 1.. {
            let (project, tool, arguments) = prepare();
            let output = disk.call(&project, (fault, step), tool, &arguments);
            if !was_struck(&output) {
                break;
            }
            // The call that takes it back is itself cut off.
            disk.call(&project, ("kill", random.usize(1..12)), "list_projects", &json!({}));
            client.ok("list_files_in_project", json!({}));
            let (now, case) = (tree(&project), format!("{fault} at step {step} of {tool} {list}"));
            assert!(now == old || now == new, "{case}: {:#?}", now.keys());

            let recent = client.call("get_log_by_name", json!({}));
            let row = recent["result"].as_array().into_iter().flatten().find(|row| row["tool"] == tool);
            let told = row.map(|row| client.call("get_log_by_name", json!({"log_name": row["logName"]})));
            assert_eq!(told.as_ref().is_some_and(|told| told["result"]["changed"].is_array()), now == new, "{case}");
            undone += usize::from(told.is_some_and(|told| told["outcome"] == "not_run"));
            if fault == "full" {
                let reply: Value = serde_json::from_slice(&output.stdout).unwrap();
                assert_eq!(reply.get("error").is_none(), now == new, "{case}: {reply}");
            }
        }
        assert!(fault == "full" || undone > 3, "too few steps of {list} were reached");
    }
}

#[test]
fn an_undo_leaves_what_the_user_has_changed_since() {
    let disk = FailingDisk::new();
    let file = "Assets/b 検証.txt";
    let cut_off = |step: usize| {
        let project = disk.fresh_project();
        assert!(was_struck(&disk.call(&project, ("kill", step), "write_files", &json!({"files": mixed_list()}))));
        (fs::read(project.join(file)).unwrap() == b"other").then_some(project)
    };
    let project = (1..).find_map(cut_off).unwrap();
    write_file(project.join(file), "the user's");
    let client = &mut disk.sandbox.client_of(&project);
    let name = client.ok("get_log_by_name", json!({}))[0]["logName"].take();
    assert_failure(&client.call("get_log_by_name", json!({ "log_name": name })), "interrupted", file);
    assert_eq!(client.ok("read_file", json!({ "path": file })), "the user's");
    assert_eq!(client.ok("read_file", json!({"path": "Assets/A.cs"})), "first Assets/A.cs\r\nsecond\r\n");
}

#[test]
fn files_whose_bridge_died_before_the_import_are_compiled_by_the_next_call() {
    let disk = FailingDisk::new();
    let editor = disk.sandbox.launch("Open").start();
    let write =
        json!({"files": [{"path": "Assets/Late.cs", "content": "public class Late { public const int N = 7; }"}]});
    // The step after the files are in place records them as done. A kill there is the last that can be undone.
    for step in 1.. {
        assert!(was_struck(&disk.call(&editor.project, ("kill", step), "write_files", &write)));
        if editor.project.join("Assets/Late.cs").exists() {
            break;
        }
        disk.sandbox.client_of(&editor.project).ok("unity_ping", json!({}));
    }
    // Taking that step by hand leaves what a kill just after it would.
    let begun = contents(&editor.project.join("Library/UnityMCP/writes-v1")).into_keys();
    let begun = begun.into_iter().find(|path| path.ends_with("begun.json")).unwrap();
    fs::rename(&begun, begun.with_file_name("done.json")).unwrap();

    let client = &mut disk.sandbox.client_of(&editor.project);
    assert_eq!(ok(client, "query", json!({"query": "Late.N"})), 7);
    let recent = client.ok("get_log_by_name", json!({}));
    let row = recent.as_array().unwrap().iter().find(|row| row["tool"] == "write_files").unwrap();
    assert_eq!(row["outcome"], "done");
    assert_eq!(client.ok("get_log_by_name", json!({"log_name": row["logName"]}))["scripts"], "reloaded");
    assert_eq!(ok(client, "revert_call", json!({"log_name": row["logName"]}))["scripts"], "reloaded");
    assert!(!editor.project.join("Assets/Late.cs.meta").exists());
}

#[test]
fn eight_bridges_lose_no_patch_and_the_store_stays_bounded() {
    let sandbox = Sandbox::default();
    let project = sandbox.empty_project("Game");
    assert_no_patch_is_lost(&project, || sandbox.client_of(&project));
    assert_eq!(fs::read_dir(project.join("Library/UnityMCP/writes-v1/all")).unwrap().count(), 200);
}
