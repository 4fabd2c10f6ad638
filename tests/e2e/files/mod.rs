//! No write loses a file, and any write can be taken back.

mod breakage;
mod encodings;
mod interruptions;
mod paths;
mod replacing;
mod reverting;
mod wildcards;

use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use unitymcp_tests::*;

type Tree = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// A project with no Editor.
pub struct Closed {
    pub client: Client,
    pub project: PathBuf,
    pub sandbox: Sandbox,
}

impl Closed {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let sandbox = Sandbox::default();
        let project = sandbox.empty_project("My Game 検証");
        for (path, bytes) in files {
            write_file(project.join(path), bytes);
        }
        Self { client: sandbox.client_of(&project), project, sandbox }
    }

    pub fn send(&mut self, files: Value) -> Value {
        self.client.call("write_files", json!({ "files": files }))
    }

    /// The whole reply of a write that must succeed.
    #[track_caller]
    fn write(&mut self, files: Value) -> Value {
        let reply = self.send(files);
        assert!(reply.get("error").is_none(), "{reply}");
        reply
    }

    fn revert(&mut self, write: &Value) -> Value {
        self.client.call("revert_call", json!({"log_name": write["logName"]}))
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.project.join(path)).unwrap()
    }
}

/// The user's files and folders, by their paths in the project.
pub fn tree(project: &Path) -> Tree {
    let all =
        contents(project).into_iter().map(|(path, bytes)| (path.strip_prefix(project).unwrap().to_owned(), bytes));
    all.filter(|(path, _)| !path.starts_with("Library")).collect()
}

/// Assets with their .meta files, in two levels of folders.
fn plant(project: &Path) {
    for (number, asset) in ASSETS.iter().enumerate() {
        if asset.contains('.') {
            write_file(project.join(asset), format!("first {asset}\r\nsecond\r\n"));
        }
        write_file(project.join(format!("{asset}.meta")), format!("guid: {number:032x}\n"));
    }
}

const ASSETS: [&str; 9] = [
    "Assets/A.cs",
    "Assets/b 検証.txt",
    "Assets/C.cs",
    "Assets/Art/d.txt",
    "Assets/Art/In/e.txt",
    "Assets/Art/In",
    "Assets/Art",
    "Assets/Old/f.txt",
    "Assets/Old",
];

/// Many such lists are refused, as when an entry names what an earlier one deleted.
fn random_list(random: &mut fastrand::Rng) -> Value {
    let folders = ["Assets", "Assets/Art", "Assets/Art/Fresh", "Assets/Old", "Assets/New/Deep", "Assets/Moved0"];
    let count = random.usize(1..7);
    let entry = |index: usize| {
        let (asset, file) = (ASSETS[random.usize(..ASSETS.len())], ASSETS[random.usize(..5)]);
        let folder = folders[random.usize(..folders.len())];
        match random.u8(..7) {
            0 => json!({"path": file, "content": format!("replaced {index}\n")}),
            1 => json!({"path": file, "oldText": "s", "newText": "ss\n", "replaceAll": true}),
            2 => json!({"path": format!("{folder}/new{index}.txt"), "content": "new"}),
            3 => json!({"path": asset, "moveTo": format!("{folder}/")}),
            4 => json!({"path": ASSETS[[5, 6, 8][random.usize(..3)]], "moveTo": format!("Assets/Moved{index}")}),
            5 => json!({"path": format!("{asset}.meta"), "oldText": "\n", "newText": "\nlabel: a\n"}),
            _ => json!({"path": asset, "delete": true}),
        }
    };
    (0..count).map(entry).collect()
}
