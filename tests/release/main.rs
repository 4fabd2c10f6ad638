//! The files in dist/, as users get them. `scripts/test-release` builds them and runs this.

mod binaries;
mod bridges;
mod plugins;
mod wine;

use serde_json::json;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use unitymcp_tests::*;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PLATFORMS: [&str; 4] = ["linux-x64", "macos-arm64", "macos-x64", "windows-x64"];

fn dist(name: &str) -> PathBuf {
    repository().join("dist").join(name.replace("VERSION", VERSION))
}

fn standalone(platform: &str) -> PathBuf {
    dist(&format!("unity-mcp-{platform}{}", if platform.starts_with("windows") { ".exe" } else { "" }))
}

/// One test here compiles the whole bridge, and slows the others.
fn sandbox() -> Sandbox {
    Sandbox::lasting(Duration::from_secs(1800))
}

/// What a program that must succeed printed.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(
        output.status.success(),
        "{command:?}: {}\n{printed}{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    printed
}

/// Opens the project in the simulated Editor, and has `bridge` ask it something.
#[track_caller]
fn assert_answers(sandbox: &Sandbox, project: &Path, mut bridge: Command) -> Editor {
    let editor = Launch::new(sandbox, project.to_owned()).start();
    let mut client = Client::connect(bridge.arg("--project").arg(project));
    assert_eq!(
        client.ok("query", json!({"query": "Camera.main.transform.position"})),
        json!({"x": 0, "y": 1, "z": -10})
    );
    assert!(client.hang_up());
    editor
}

#[test]
fn every_file_has_its_checksum() {
    let checked = run(Command::new("sha256sum").args(["--check", "--strict", "SHA256SUMS"]).current_dir(dist("")));
    assert_eq!(checked.lines().count() + 1, dist("").read_dir().unwrap().count());
}
