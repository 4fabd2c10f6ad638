//! A move onto the path of a file that the same write has deleted.

use super::*;

const OLD: &str = "Assets/Old.txt";
const NEW: &str = "Assets/New.txt";

#[test]
fn a_file_takes_the_place_of_a_deleted_one_and_a_revert_brings_both_back() {
    let metas: [(&str, &[u8]); 2] = [("Assets/Old.txt.meta", b"guid: 1"), ("Assets/New.txt.meta", b"guid: 2")];
    for metas in [&metas[..], &metas[..1], &metas[1..], &[]] {
        for is_patched in [false, true] {
            let mut closed = Closed::with(&[&[(OLD, &b"old"[..]), (NEW, b"new")], metas].concat());
            let first = tree(&closed.project);
            let mut list = vec![json!({"path": OLD, "delete": true}), json!({"path": NEW, "moveTo": OLD})];
            list.extend(is_patched.then(|| json!({"path": OLD, "oldText": "new", "newText": "newer"})));
            let write = closed.write(list.into());
            assert_eq!(each(&write["result"]["changed"], "change")[..2], ["trashed", "moved"]);
            assert_eq!(closed.bytes(OLD), if is_patched { &b"newer"[..] } else { b"new" });
            let second = tree(&closed.project);
            let moved_meta = first.get(Path::new("Assets/New.txt.meta"));
            assert_eq!((second.get(Path::new("Assets/Old.txt.meta")), second.get(Path::new(NEW))), (moved_meta, None));

            let revert = closed.revert(&write);
            assert_eq!(tree(&closed.project), first, "{revert}");
            let again = closed.revert(&revert);
            assert_eq!(tree(&closed.project), second, "{again}");
            write_file(closed.project.join(OLD), "the user's");
            assert_failure(&closed.revert(&write), "not_run", OLD);
        }
    }
}

#[test]
fn only_one_file_can_take_the_place_and_only_of_a_file() {
    let mut closed = Closed::with(&[(OLD, b""), (NEW, b""), ("Assets/A/a.txt", b""), ("Assets/B/b.txt", b"")]);
    let first = tree(&closed.project);
    assert_failure(&closed.send(json!([{"path": NEW, "moveTo": OLD}])), "not_run", "delete it in an earlier entry");
    for list in [
        json!([{"path": "Assets/A", "delete": true}, {"path": "Assets/B", "moveTo": "Assets/A"}]),
        json!([{"path": OLD, "delete": true}, {"path": NEW, "moveTo": OLD}, {"path": "Assets/A/a.txt", "moveTo": OLD}]),
    ] {
        assert_failure(&closed.send(list), "not_run", "in a second call");
    }
    assert_eq!(tree(&closed.project), first);
}
