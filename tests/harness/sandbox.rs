use crate::{Client, Launch, bridge_binary};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};
use tempfile::TempDir;

/// A temporary home, registry and place for projects, so that nothing touches the user's own.
pub struct Sandbox {
    folder: TempDir,
    _watchdog: mpsc::Sender<()>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::lasting(Duration::from_secs(400))
    }
}

impl Sandbox {
    /// A test that outlasts `limit` is taken to hang, and ends the run with its name.
    pub fn lasting(limit: Duration) -> Self {
        let (watchdog, ended) = mpsc::channel();
        let test = thread::current().name().unwrap_or_default().to_owned();
        thread::spawn(move || {
            if ended.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                use std::io::Write;
                // Past the test runner's capture, which would be lost with the process.
                std::io::stderr().write_all(format!("{test} hangs\n").as_bytes()).unwrap();
                std::process::exit(1);
            }
        });
        let folder = tempfile::Builder::new().prefix("umcp").tempdir().unwrap();
        fs::create_dir(folder.path().join("home")).unwrap();
        Self { folder, _watchdog: watchdog }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn registry(&self) -> PathBuf {
        self.path().join("registry")
    }

    pub fn records(&self) -> Vec<Value> {
        let files = fs::read_dir(self.registry()).into_iter().flatten().map(|entry| entry.unwrap().path());
        files
            .filter(|path| path.extension().is_some_and(|end| end == "json"))
            .map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap())
            .collect()
    }

    /// Any program, confined to this sandbox's home and registry.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        for (name, _) in env::vars().filter(|(name, _)| {
            ["UNITYMCP_", "UNITY_", "XDG_", "CODEX_", "CLAUDE_"].iter().any(|start| name.starts_with(start))
        }) {
            command.env_remove(name);
        }
        command
            .env("UNITYMCP_REGISTRY_DIR", self.registry())
            .env("HOME", self.path().join("home"))
            .env("TMPDIR", self.path())
            .current_dir(self.path());
        command
    }

    pub fn bridge(&self) -> Command {
        self.command(bridge_binary())
    }

    /// Runs `unity-mcp` to its end, and returns whether it succeeded and all that it printed.
    pub fn cli(&self, arguments: &[&str]) -> (bool, String) {
        let output = self.bridge().args(arguments).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    /// A client that has chosen no Editor.
    pub fn client(&self) -> Client {
        Client::connect(&mut self.bridge())
    }

    pub fn client_of(&self, project: &Path) -> Client {
        Client::connect(self.bridge().arg("--project").arg(project))
    }

    /// A project without the plugin.
    pub fn empty_project(&self, name: &str) -> PathBuf {
        let project = self.path().join(name);
        for folder in ["Assets", "ProjectSettings"] {
            fs::create_dir_all(project.join(folder)).unwrap();
        }
        project
    }

    /// A project with the plugin, installed by the real command.
    pub fn project(&self, name: &str) -> PathBuf {
        let project = self.empty_project(name);
        let (installed, output) = self.cli(&["install", project.to_str().unwrap()]);
        assert!(installed, "{output}");
        project
    }

    pub fn launch(&self, name: &str) -> Launch {
        Launch::new(self, self.project(name))
    }
}
