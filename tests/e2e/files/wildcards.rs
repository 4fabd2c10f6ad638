//! Moves and deletions whose path has a `*`.

use super::*;

#[test]
fn a_wildcard_reaches_its_matches_with_their_meta_files_and_is_reverted() {
    let mut closed = Closed::with(&[
        ("Assets/[Old] g.txt", b""),
        ("Assets/l.txt", b""),
        ("Assets/Art/.hidden", b""),
        ("Assets/UnityMCPPlugin/Own.cs", b""),
    ]);
    plant(&closed.project);
    let first = tree(&closed.project);
    let delete = |path: &str| json!({"path": path, "delete": true});
    for (list, paths) in [
        (json!([delete("Assets/*.cs")]), vec!["Assets/A.cs", "Assets/C.cs"]),
        (json!([delete("Assets/**/*.cs")]), vec!["Assets/A.cs", "Assets/C.cs"]),
        (json!([delete("Assets\\Art\\*")]), vec!["Assets/Art/In", "Assets/Art/d.txt"]),
        (json!([delete("Assets/Art/**/*.txt")]), vec!["Assets/Art/In/e.txt", "Assets/Art/d.txt"]),
        (json!([delete("Assets/*/")]), vec!["Assets/Art", "Assets/Old"]),
        (json!([delete("Assets/[Old]*")]), vec!["Assets/[Old] g.txt"]),
        (
            json!([{"path": "Assets/C.cs", "moveTo": "Assets/Old/"}, delete("Assets/*.cs")]),
            vec!["Assets/C.cs", "Assets/A.cs"],
        ),
        (json!([{"path": "Assets/Art/*", "moveTo": "Assets/Art/In"}]), vec!["Assets/Art/d.txt"]),
    ] {
        let write = closed.write(list);
        assert_eq!(each(&write["result"]["changed"], "path"), paths);
        let is_gone = |path: &&str| {
            [path.to_string(), format!("{path}.meta")].iter().all(|path| !closed.project.join(path).exists())
        };
        assert!(paths.iter().all(is_gone), "{write}");
        closed.revert(&write);
        assert_eq!(tree(&closed.project), first);
    }

    for (list, text) in [
        (json!([delete("*.cs")]), "as in Assets/**/*.cs"),
        (json!([delete("Assets/*.png")]), "matches nothing"),
        (json!([delete("../*")]), "outside"),
        (json!([{"path": "Assets/*.cs", "moveTo": "Assets/One.cs"}]), "must be a folder"),
        (json!([delete("Assets/*.cs"), delete("Assets/Nothing.cs")]), "files[1], Assets/Nothing.cs"),
    ] {
        assert_failure(&closed.send(list), "not_run", text);
        assert_eq!(tree(&closed.project), first);
    }

    let moved = closed.write(json!([{"path": "Assets/Art/*", "moveTo": "Assets/Fresh/"}]));
    assert_eq!(each(&moved["result"]["changed"], "to"), ["Assets/Fresh/In", "Assets/Fresh/d.txt"]);
}

#[test]
fn a_wildcard_does_not_delete_an_open_scene() {
    let Rig { client, editor, .. } = &mut Rig::start();
    let reply = client.call("write_files", json!({"files": [{"path": "Assets/**/*.unity", "delete": true}]}));
    assert_failure(&reply, "not_run", "open");
    assert!(editor.project.join("Assets/Scenes/SampleScene.unity").exists());
}
