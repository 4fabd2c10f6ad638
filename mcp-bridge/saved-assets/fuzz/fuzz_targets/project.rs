//! Every question about up to three prefabs, which may nest one another, gets an answer or a refusal.
//!
//! The input is the prefabs' text with `%%` between them. `$0`, `$1` and `$2` stand for their GUIDs.
#![no_main]

use std::fs;

use unitymcp_saved_assets::{Direction, SavedAssets};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let guids = ["a", "b", "c"].map(|digit| digit.repeat(32));
    let input = guids.iter().enumerate().fold(input.to_owned(), |text, (n, guid)| text.replace(&format!("${n}"), guid));
    let project = tempfile::tempdir().unwrap();
    let root = project.path();
    fs::create_dir(root.join("Assets")).unwrap();
    for (text, guid) in input.split("%%").zip(&guids) {
        fs::write(root.join(format!("Assets/{guid}.prefab")), text).unwrap();
        fs::write(root.join(format!("Assets/{guid}.prefab.meta")), format!("guid: {guid}")).unwrap();
    }

    let saved = SavedAssets::new();
    let path = format!("Assets/{}.prefab", guids[0]);
    saved.check_project(root, None).unwrap();
    saved.find_references(root, &guids[1], Direction::UsedBy).unwrap();
    _ = saved.find_references(root, &path, Direction::Uses);
    _ = saved.inspect_asset(root, &path, None);
    _ = saved.inspect_asset(root, &path, Some("A"));
});
