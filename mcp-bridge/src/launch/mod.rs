//! Starting Unity's process, and finding it again from any bridge.

mod executable;
mod process;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use executable::{data_folders, executable_for, versions_at_hand};
pub use process::Process;

use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};
use unitymcp_project_files::{is_open_in_unity, project_log};
use unitymcp_protocol::owner_only;
use unitymcp_protocol::registry::Registry;

const NOTE: &str = "Library/UnityMCP/launch.json";
const TURN: &str = "Library/UnityMCP/launch.lock";

/// The last start of a project's Unity by a bridge. It covers the time before Unity has locked the project.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    /// A copy of a project has a copy of this note, which is not about its own Unity.
    project: PathBuf,
    /// None if it ended at once.
    process: Option<Process>,
    pub batch_mode: bool,
    pub warning: Option<String>,
}

impl Launch {
    /// None unless a bridge started this project's Unity, and that still runs.
    pub fn running(project: &Path) -> Option<(Process, Self)> {
        let launch: Self = serde_json::from_slice(&fs::read(project.join(NOTE)).ok()?).ok()?;
        let process = launch.process.filter(|process| launch.project == project && process.is_running())?;
        Some((process, launch))
    }
}

/// Whether Unity has the project open, or is on its way to that.
pub fn has_unity(project: &Path) -> bool {
    Launch::running(project).is_some() || is_open_in_unity(project)
}

pub fn lacks_display() -> bool {
    let is_unset = |name: &&str| env::var_os(name).is_none_or(|value| value.is_empty());
    cfg!(target_os = "linux") && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(is_unset)
}

/// Does nothing if the project has a Unity by now. Bridges take turns at this, so only one of them starts it.
pub fn start_once(project: &Path, executable: &Path, batch_mode: bool) -> io::Result<()> {
    fs::create_dir_all(project.join("Library/UnityMCP"))?;
    let turn = File::options().create(true).truncate(false).write(true).open(project.join(TURN))?;
    turn.lock()?;
    if has_unity(project) {
        return Ok(());
    }
    let log = begin_log(project)?;
    let mut command = Command::new(executable);
    command.arg("-projectPath").arg(project).arg("-logFile").arg(&log).current_dir(project);
    if env::var_os("UNITYMCP_REGISTRY_DIR").is_some() {
        // A relative path would mean another folder to Unity.
        command.env("UNITYMCP_REGISTRY_DIR", Registry::of_user()?.folder);
    }
    let has_no_graphics = batch_mode && lacks_display();
    command.args(batch_mode.then_some("-batchmode")).args(has_no_graphics.then_some("-nographics"));

    let (pid, warning) = system::spawn_detached(command, &log)?;
    let no_graphics = "There is no DISPLAY, so Unity runs with -nographics and can take no screenshot.";
    let warning = warning.or(has_no_graphics.then_some(no_graphics)).map(str::to_owned);
    let launch = Launch { project: project.to_owned(), process: Process::with(pid), batch_mode, warning };
    owner_only::write_atomically(&project.join(NOTE), &serde_json::to_vec(&launch)?)
}

/// It is there before Unity starts, so that the errors of an earlier run are never taken for this one's.
fn begin_log(project: &Path) -> io::Result<PathBuf> {
    let log = project_log(project);
    fs::create_dir_all(project.join("Logs"))?;
    // There may be none, and a program that has it open only costs us the earlier run's log.
    let _ = fs::rename(&log, log.with_file_name("Editor-prev.log"));
    File::create(&log)?;
    Ok(log)
}
