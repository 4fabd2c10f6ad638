use super::*;
use crate::files::{Closed, tree};
use std::fs;

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn with_no_editor_it_writes_and_says_that_nothing_was_compiled() {
    let mut closed = Closed::with(&[]);
    let reply = closed.send(json!([{"path": "Assets\\新しい folder\\A.cs", "content": ""}]));
    assert_eq!(
        reply["result"],
        json!({"changed": [{"path": "Assets/新しい folder/A.cs", "change": "created"}], "scripts": "notCompiled"})
    );
    assert!(reply["note"].as_str().unwrap().contains("nothing was compiled"));
    assert_eq!(closed.bytes("Assets/新しい folder/A.cs"), b"");
    assert_eq!(reply_of(&mut closed.client, &reply["logName"]), reply);
}

#[test]
fn a_file_keeps_its_mark_encoding_and_line_ends() {
    type Saved = fn(&str) -> Vec<u8>;
    let forms: [(&str, Saved); 4] = [
        ("plain", |text| text.into()),
        ("crlf", |text| text.replace('\n', "\r\n").into()),
        ("marked", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("wide", |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")))),
    ];
    for (name, saved) in forms {
        let mut closed = Closed::with(&[("Assets/a.txt", &saved("一\ntwo\nthree\nfour\n"))]);
        for (edit, wanted) in [
            (json!({"oldText": "two\nthree", "newText": "2\n三"}), "一\n2\n三\nfour\n"),
            (json!({"oldText": "\r\nfour\r\n", "newText": "\r\n"}), "一\n2\n三\n"),
            (json!({"oldText": "一", "newText": ""}), "\n2\n三\n"),
            (json!({"content": "a\nb\r\n"}), "a\nb\n"),
        ] {
            let mut edit = edit;
            edit["path"] = "Assets/a.txt".into();
            assert_eq!(closed.send(json!([edit]))["result"]["changed"][0]["change"], "edited");
            assert_eq!(closed.bytes("Assets/a.txt"), saved(wanted), "{name}: {edit}");
        }
    }
    let mut mixed = Closed::with(&[("Assets/a.txt", b"a\r\nb\nc\r\nd\r\n")]);
    mixed.send(json!([{"path": "Assets/a.txt", "oldText": "d", "newText": "d\ne"}]));
    assert_eq!(mixed.bytes("Assets/a.txt"), b"a\r\nb\nc\r\nd\r\ne\r\n");
}

#[test]
fn meta_files_go_with_their_assets_and_deletions_go_to_the_trash() {
    let mut closed = Closed::with(&[
        ("Assets/Old.cs", b"class Old {}"),
        ("Assets/Old.cs.meta", b"guid: 1"),
        ("Assets/Art/a.txt", b"a"),
        ("Assets/Art.meta", b"guid: 2"),
        ("Assets/Gone.cs", b"gone"),
        ("Assets/Gone.cs.meta", b"guid: 3"),
    ]);
    let reply = closed.send(json!([
        {"path": "Assets/Old.cs", "oldText": "Old", "newText": "Mid"},
        {"path": "Assets/Old.cs", "moveTo": "Assets/Code/New.cs"},
        {"path": "Assets/Code/New.cs", "oldText": "Mid", "newText": "New"},
        {"path": "Assets/Art", "moveTo": "Assets/Pictures"},
        {"path": "Assets/Pictures/b.txt", "content": "b"},
        {"path": "Assets/Gone.cs", "delete": true},
    ]));
    assert_eq!(
        json!(each(&reply["result"]["changed"], "change")),
        json!(["edited", "moved", "moved", "created", "trashed"])
    );
    let assets = closed.project.join("Assets");
    let files: Vec<String> = contents(&assets)
        .into_iter()
        .filter_map(|(path, bytes)| {
            Some(format!("{}={}", path.strip_prefix(&assets).unwrap().display(), String::from_utf8(bytes?).unwrap()))
        })
        .collect();
    assert_eq!(
        files,
        [
            "Code/New.cs=class New {}",
            "Code/New.cs.meta=guid: 1",
            "Pictures/a.txt=a",
            "Pictures/b.txt=b",
            "Pictures.meta=guid: 2"
        ]
    );
    let trash = closed.sandbox.path().join("home/.local/share/Trash/files");
    assert_eq!(
        [fs::read(trash.join("Gone.cs")).unwrap(), fs::read(trash.join("Gone.cs.meta")).unwrap()],
        [&b"gone"[..], b"guid: 3"]
    );
}

#[test]
fn one_bad_entry_changes_nothing() {
    let mut closed = Closed::with(&[
        ("Assets/a.txt", b"aaa\none\ntwo one\n"),
        ("Assets/a.txt.meta", b"guid: 1\n"),
        ("Assets/kept.txt", b"kept"),
        ("Assets/moved.txt", b"moved"),
        ("Assets/locked.txt", b""),
        ("Assets/Folder/torn.txt", b"\xef\xbb\xbf\x82\xa0 x"),
        ("Assets/Folder/data.bytes", b"\0"),
        ("Assets/Held/locked.txt", b""),
        ("ProjectSettings/ProjectVersion.txt", b""),
        (".git/HEAD", b"ref"),
    ]);
    for locked in ["Assets/locked.txt", "Assets/Held/locked.txt"] {
        fs::set_permissions(closed.project.join(locked), std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    }
    std::os::unix::fs::symlink("a.txt", closed.project.join("Assets/link")).unwrap();
    std::os::unix::fs::symlink(closed.sandbox.path().join("home"), closed.project.join("Assets/out")).unwrap();
    // With a file where the trash should be, deleting fails only after everything else has been done.
    fs::write(closed.sandbox.path().join("home/.local"), "").unwrap();
    let before = tree(&closed.project);
    let a = "Assets/a.txt";
    for (bad, why) in [
        (json!({"path": a, "oldText": "one", "newText": ""}), "first at line 2 and last at line 3"),
        (json!({"path": a, "oldText": "aa", "newText": ""}), "more than once"),
        (json!({"path": a, "oldText": "three", "newText": ""}), "is not in it"),
        (json!({"path": a, "oldText": "", "newText": ""}), "is empty"),
        (json!({"path": a, "oldText": "two"}), "give one of"),
        (json!({"path": a, "content": "", "delete": true}), "give one of"),
        (json!({"path": a, "moveTo": "Assets/Folder"}), "exists"),
        (json!({"path": a, "moveTo": "Assets/Texts"}), "has no extension"),
        (json!({"path": "Assets/Empty/", "content": ""}), "names a folder"),
        (json!({"path": a, "moveTo": "../a.txt"}), "outside the project"),
        (json!({"path": a, "moveTo": "Assets/locked.txt/a.txt"}), "Could not move"),
        (json!({"path": a, "delete": true}), "The trash did not take"),
        (json!({"path": "Assets/a.txt.meta", "delete": true}), "goes with its asset"),
        (json!({"path": "Assets/a.txt.meta", "content": "guid: 2\n"}), "guid must stay 1"),
        (json!({"path": "Assets/none.txt", "oldText": "a", "newText": ""}), "does not exist"),
        (json!({"path": "Assets/none.txt", "delete": true}), "does not exist"),
        (json!({"path": "Assets/moved.txt", "content": ""}), "an earlier entry moves"),
        (json!({"path": "Assets/KEPT.txt", "content": ""}), "one spelling"),
        (json!({"path": "Assets/locked.txt", "content": ""}), "read-only"),
        (json!({"path": "Assets/Folder", "content": ""}), "not a file"),
        (json!({"path": "Assets/Folder", "moveTo": "Assets/Folder/In"}), "into itself"),
        (json!({"path": "Assets/Folder/torn.txt", "content": "\u{fffd}\u{fffd} y"}), "Do not rewrite the file"),
        (json!({"path": "Assets/Folder/data.bytes", "content": ""}), "binary"),
        (json!({"path": "Assets/new.PNG", "content": ""}), "binary"),
        (json!({"path": ".git/HEAD", "content": ""}), "version control"),
        (json!({"path": a, "moveTo": ".git/"}), "version control"),
        (json!({"path": "Library", "delete": true}), "Unity's own"),
        (json!({"path": "Library/a.txt", "content": ""}), "Unity's own"),
        (json!({"path": "ProjectSettings/ProjectVersion.txt", "delete": true}), "needs it"),
        (json!({"path": "Assets/locked.txt", "delete": true}), "read-only"),
        (json!({"path": "Assets/locked.txt", "moveTo": "Assets/free.txt"}), "read-only"),
        (json!({"path": "Assets/Held", "delete": true}), "read-only"),
        (json!({"path": "Assets/con.cs", "content": ""}), "Windows cannot"),
        (json!({"path": "Assets/LPT1/a.cs", "content": ""}), "Windows cannot"),
        (json!({"path": a, "moveTo": "Assets/why?.txt"}), "Windows cannot"),
        (json!({"path": "Assets/end./a.cs", "content": ""}), "Windows cannot"),
        (json!({"path": "Assets/A.txt", "content": ""}), "letter case"),
        (json!({"path": "Assets/folder/b.txt", "content": ""}), "letter case"),
        (json!({"path": "Assets/new/b.txt", "content": ""}), "letter case"),
        (json!({"path": a, "moveTo": "Assets/Kept.txt"}), "letter case"),
        (json!({"path": "Assets/New/Deep/new.txt/under.txt", "content": ""}), "Could not write"),
        (json!({"path": "Assets/link", "delete": true}), "a link"),
        (json!({"path": "Assets/out/a.txt", "content": ""}), "outside the project"),
        (json!({"path": "ProjectSettings", "delete": true}), "needs it"),
        (json!({"path": "Packages/manifest.json", "content": "{"}), "JSON"),
    ] {
        let reply = closed.send(json!([
            {"path": "Assets/New/Deep/new.txt", "content": "new"},
            {"path": "Assets/kept.txt", "content": "changed"},
            {"path": "Assets/moved.txt", "moveTo": "Assets/Away/moved.txt"},
            bad,
        ]));
        assert_failure(&reply, "not_run", why);
        assert_eq!(tree(&closed.project), before, "{bad}");
    }
    assert_failure(&closed.send(json!(vec![json!({"path": a, "content": ""}); 1001])), "not_run", "1 to 1000");
}

#[test]
fn patches_sent_together_all_take() {
    let lines: String = (0..20).map(|index| format!("<{index}>")).collect();
    let mut closed = Closed::with(&[("Assets/a.txt", lines.as_bytes())]);
    let patch = |index| json!({"files": [{"path": "Assets/a.txt", "oldText": format!("<{index}>"), "newText": "x"}]});
    for id in Vec::from_iter((0..20).map(|index| closed.client.begin("write_files", patch(index)))) {
        assert!(closed.client.finish(id).get("error").is_none());
    }
    assert_eq!(closed.bytes("Assets/a.txt"), [b'x'; 20]);
}

#[test]
fn an_open_scene_and_read_only_mode_are_refused() {
    let mut rig = Rig::start();
    let before = contents(&rig.editor.project.join("Assets/Scenes"));
    let scene = "Assets/Scenes/SampleScene.unity";
    for edit in [
        json!({"path": scene, "content": ""}),
        json!({"path": scene, "moveTo": "Assets/B.unity"}),
        json!({"path": "Assets/Scenes", "delete": true}),
    ] {
        assert_failure(
            &call(&mut rig.client, "write_files", json!({ "files": [edit] })),
            "not_run",
            "SampleScene.unity is open",
        );
    }
    let mut reader = Client::connect(rig.sandbox.bridge().args(["--read-only", "--project"]).arg(&rig.editor.project));
    assert_failure(&write(&mut reader, "Assets/Scenes/a.txt", ""), "not_run", "--read-only");
    rig.client
        .run(r#"Type.GetType("UnityMCP.Host.Plugin, UnityMCP.Editor").GetProperty("ReadOnly").SetValue(null, true);"#);
    assert_failure(&write(&mut rig.client, "Assets/Scenes/a.txt", ""), "not_run", "read-only mode");
    rig.editor.kill();
    assert_failure(&write(&mut rig.client, "Assets/Scenes/a.txt", ""), "not_run", "holds while Unity is closed");
    assert_eq!(contents(&rig.editor.project.join("Assets/Scenes")), before);
}

#[test]
fn a_running_editor_imports_keeps_guids_and_resolves_the_manifest() {
    let Rig { mut client, editor: _editor, sandbox: _sandbox } = Rig::start();
    let written = write(&mut client, "Assets/a.txt", "a");
    assert_eq!(written["result"]["scripts"], "unchanged");
    assert_eq!(reply_of(&mut client, &written["logName"]), written);
    let guid = client.run(r#"AssetDatabase.AssetPathToGUID("Assets/a.txt")"#);
    ok(&mut client, "write_files", json!({"files": [{"path": "Assets/a.txt", "moveTo": "Assets/In/b.txt"}]}));
    assert_eq!(client.run(&format!("AssetDatabase.GUIDToAssetPath({guid})")), "Assets/In/b.txt");

    let files = json!([
        {"path": "Packages/manifest.json", "oldText": "{}", "newText": r#"{"com.unity.ugui": "1.0.0"}"#},
        {"path": "Assets/Menu.cs", "content": "public class Menu { public UnityEngine.UI.Button start; }"},
    ]);
    assert_eq!(ok(&mut client, "write_files", json!({ "files": files }))["scripts"], "reloaded");
    assert_eq!(client.run("typeof(Menu).GetField(\"start\").FieldType.Name"), "Button");

    let unknown =
        patch(&mut client, "Packages/manifest.json", "\"1.0.0\"", r#""1.0.0", "com.nobody.nothing": "1.0.0""#);
    assert_failure(
        &unknown,
        "failed",
        "The files were written. The Package Manager could not resolve Packages/manifest.json: com.nobody.nothing",
    );
    assert_eq!(unknown["result"]["changed"][0]["change"], "edited");

    // Each reply tells of the manifest as it is now, though the Package Manager's first answer is of the one before.
    let registered = "UnityEditor.PackageManager.PackageInfo.GetAllRegisteredPackages().Select(p => p.packageId)";
    for (old, new, expected) in
        [(r#", "com.nobody.nothing": "1.0.0""#, "", "com.unity.ugui@1.0.0"), ("1.0.0", "2.0.0", "com.unity.ugui@2.0.0")]
    {
        let reply = patch(&mut client, "Packages/manifest.json", old, new);
        assert!(reply["error"].is_null(), "{reply}");
        assert_eq!(client.run(registered), json!([expected]));
    }
}

#[test]
fn a_destination_that_ends_in_a_slash_is_a_folder() {
    for (from, to, found) in [
        ("Assets/Art/a.txt", "Assets/New/", "Assets/New/a.txt"),
        ("Assets/Art/a.txt", "Assets\\Old\\", "Assets/Old/a.txt"),
        ("Assets/Art", "Assets/Old/", "Assets/Old/Art/a.txt"),
        ("Assets/Art", "Assets/New/", "Assets/New/a.txt"),
        ("Assets/Art/a.txt", "Assets/Art/a", "Assets/Art/a"),
    ] {
        let mut closed = Closed::with(&[("Assets/Art/a.txt", b"a"), ("Assets/Old/b.txt", b"b")]);
        let reply = closed.send(json!([{"path": from, "moveTo": to}]));
        assert_eq!(std::fs::read(closed.project.join(found)).ok().as_deref(), Some(&b"a"[..]), "{reply}");
    }
}
