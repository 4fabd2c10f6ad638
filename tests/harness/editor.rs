use crate::{Http, Sandbox, build_preload, repository, signal, write_file};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs, thread};

const WORKER_FOLDER: &str = "Library/UnityMCP/compiler";
const HEAP_COUNT: &str = "heap-count";
const LOG_LINES_SHOWN: usize = 300;

/// A simulated Editor that has not started yet.
pub struct Launch {
    pub project: PathBuf,
    registry: PathBuf,
    command: Command,
    version: String,
    reuses_worker: bool,
}

pub struct Editor {
    pub project: PathBuf,
    registry: PathBuf,
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Launch {
    pub fn new(sandbox: &Sandbox, project: PathBuf) -> Self {
        let mut command = sandbox.command("bash");
        command.args(["-c", r#"exec "$SIMULATOR" "$@""#, "Unity", "--quit-with-stdin", "--ignore-errors"]);
        command.arg("-projectPath").arg(&project);
        let version = env::var("UNITYMCP_TEST_UNITY").unwrap_or("2022.3".into());
        Self { project, registry: sandbox.registry(), command, version, reuses_worker: true }
    }

    pub fn version(mut self, version: &str) -> Self {
        self.version = version.into();
        self
    }

    pub fn args(mut self, arguments: &[&str]) -> Self {
        self.command.args(arguments);
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn file(self, path: &str, content: &str) -> Self {
        write_file(self.project.join(path), content);
        self
    }

    /// Leaves the Editor to compile its own worker, as on a first run. Other tests share one, to save a second each.
    pub fn cold(mut self) -> Self {
        self.reuses_worker = false;
        self
    }

    /// Counts the native library's memory from outside, for `Editor::native_bytes`.
    pub fn counting_heap(mut self) -> Self {
        let (count, counter) = (self.project.join(HEAP_COUNT), self.project.join("count_heap.so"));
        fs::write(&count, 0u64.to_ne_bytes()).unwrap();
        build_preload("tests/harness/count_heap.c", &counter, &["-O2"]);
        // LD_PRELOAD is split at spaces, and a project's name may have one.
        self.command.env("LD_LIBRARY_PATH", &self.project).env("LD_PRELOAD", "count_heap.so");
        self.command.env("HEAP_COUNT_FILE", count);
        self
    }

    pub fn start(mut self) -> Editor {
        if self.reuses_worker {
            copy_workers(&shared_workers(), &self.project.join(WORKER_FOLDER));
        }
        self.command.env("SIMULATOR", repository().join("target/simulator").join(&self.version).join("Unity"));
        let mut process = self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut editor = Editor { project: self.project, registry: self.registry, process, output };
        assert_eq!(editor.answer(), "ready");
        editor
    }
}

impl Editor {
    /// One of the commands in docs/simulator.md, and its answer.
    pub fn command(&mut self, line: &str) -> String {
        self.send(line);
        self.answer()
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn answer(&mut self) -> String {
        let mut line = String::new();
        assert!(self.output.read_line(&mut line).unwrap() > 0, "the Editor has gone:\n{}", self.log());
        line.trim_end().to_owned()
    }

    pub fn reload(&mut self) {
        assert_eq!(self.command("reload"), "reloaded");
    }

    /// Writes a file in the project, as an outside editor would.
    pub fn write(&self, path: &str, content: &str) {
        write_file(self.project.join(path), content);
    }

    /// Compiles what has changed, and reloads.
    pub fn recompile(&mut self) {
        assert_eq!(self.command("refresh"), "refreshed");
        self.reload();
    }

    /// A project file's text, or nothing.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.project.join(path)).unwrap_or_default()
    }

    pub fn log(&self) -> String {
        self.read("Logs/Editor.log")
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn record(&self) -> Value {
        let files = fs::read_dir(&self.registry).unwrap().filter_map(|entry| fs::read(entry.unwrap().path()).ok());
        let found = files
            .filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok())
            .find(|record| record["pid"] == self.pid());
        found.unwrap_or_else(|| panic!("the Editor has no record:\n{}", self.log()))
    }

    pub fn http(&self) -> Http {
        let record = self.record();
        Http::connect(record["port"].as_u64().unwrap() as u16, record["token"].as_str().unwrap())
    }

    /// The resident compiler, if there is one.
    pub fn worker_pid(&self) -> Option<u32> {
        self.http().status()["compiler"].as_str()?.strip_prefix("resident, pid ")?.parse().ok()
    }

    /// What the native library has allocated and not freed. The launch must have been `counting_heap`.
    pub fn native_bytes(&self) -> u64 {
        let bytes = u64::from_ne_bytes(fs::read(self.project.join(HEAP_COUNT)).unwrap().try_into().unwrap());
        assert!(bytes > 0, "the library's allocations are not being counted");
        bytes
    }

    pub fn quit(&mut self) {
        signal(self.pid(), "TERM");
        assert!(self.process.wait().unwrap().success(), "{}", self.log());
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // The log goes with the sandbox, and only it tells why an Editor ended.
        if thread::panicking()
            && let Ok(Some(status)) = self.process.try_wait()
        {
            let log = self.log();
            let last = Vec::from_iter(log.lines().rev().take(LOG_LINES_SHOWN));
            eprintln!("The Editor had ended ({status}):\n{}", Vec::from_iter(last.into_iter().rev()).join("\n"));
        }
        self.kill();
        copy_workers(&self.project.join(WORKER_FOLDER), &shared_workers());
    }
}

fn shared_workers() -> PathBuf {
    repository().join("target/simulator/workers")
}

/// A worker's name is a digest of all that went into it, so a copy cannot be stale.
fn copy_workers(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).into_iter().flatten().flatten() {
        let copy = to.join(entry.file_name());
        if copy.extension().is_some_and(|end| end == "dll") && !copy.exists() {
            fs::create_dir_all(to).unwrap();
            let draft = tempfile::NamedTempFile::new_in(to).unwrap();
            fs::copy(entry.path(), draft.path()).unwrap();
            draft.persist(copy).unwrap();
        }
    }
}
