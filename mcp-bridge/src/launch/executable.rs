//! Which Unity opens a project: the version that saved it and no other, since any other would convert it.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};
use unitymcp_project_files::{executable_at, installed_editors, is_unity_version, unity_version};
use unitymcp_protocol::arguments::brief;

const OVERRIDE: &str = "UNITYMCP_EDITOR";
const TIME_TO_TELL_VERSION: Duration = Duration::from_secs(20);

pub fn executable_for(project: &Path) -> Result<PathBuf, String> {
    let wanted = unity_version(project).map(|version| brief(&version));
    if let Some(named) = named_by_override() {
        return checked_override(&named, wanted);
    }
    let wanted = wanted.ok_or_else(|| {
        format!(
            "ProjectSettings/ProjectVersion.txt does not say which Unity this project is for. Restore that file, or \
             set {OVERRIDE} to Unity's executable."
        )
    })?;
    let installs = installed_editors();
    if let Some(install) = installs.iter().find(|install| install.version == wanted) {
        return Ok(install.executable.clone());
    }
    let mut others = Vec::from_iter(installs.iter().map(|install| install.version.as_str()));
    others.dedup();
    let others = if others.is_empty() { "none".to_owned() } else { others.join(", ") };
    Err(format!(
        "Unity {wanted} is not installed, and another version would convert the project. Installed: {others}. Ask the \
         user to install it in Unity Hub, or to set {OVERRIDE} to its executable."
    ))
}

/// The versions that a new project could be opened in, newest first.
pub fn versions_at_hand() -> Result<Vec<String>, String> {
    let Some(named) = named_by_override() else {
        return Ok(installed_editors().into_iter().map(|install| install.version).collect());
    };
    let version = version_of(&checked_override(&named, None)?);
    let silent = || format!("{OVERRIDE} is {}, which does not tell its version. Is it Unity?", named.display());
    Ok(vec![version.ok_or_else(silent)?])
}

/// Where each Unity that this computer lists keeps its compiler and libraries.
pub fn data_folders() -> Vec<PathBuf> {
    let named = named_by_override().and_then(|named| executable_at(&std::path::absolute(named).ok()?));
    let data_folder = |executable: PathBuf| match executable.parent()? {
        in_bundle if in_bundle.ends_with("Contents/MacOS") => in_bundle.parent().map(Path::to_owned),
        folder => Some(folder.join("Data")),
    };
    let listed = installed_editors().into_iter().map(|install| install.executable);
    named.into_iter().chain(listed).filter_map(data_folder).collect()
}

fn named_by_override() -> Option<PathBuf> {
    env::var_os(OVERRIDE).filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// A project that records no version has never been opened, and any Unity may.
fn checked_override(named: &Path, wanted: Option<String>) -> Result<PathBuf, String> {
    let shown = named.display();
    let executable = std::path::absolute(named).ok().and_then(|path| executable_at(&path));
    let executable =
        executable.ok_or_else(|| format!("{OVERRIDE} is {shown}, which is no file. Set it to Unity's executable."))?;
    let Some(wanted) = wanted else { return Ok(executable) };
    let found = match version_of(&executable) {
        Some(version) if version == wanted => return Ok(executable),
        Some(version) => format!("is Unity {version}"),
        None => "does not answer `-version`".to_owned(),
    };
    Err(format!(
        "{OVERRIDE} is {shown}, which {found}. The project is for {wanted}, and another version would convert it. \
         Set it to that one, or unset it."
    ))
}

/// Unity prints it and exits, with no window and no licence.
fn version_of(executable: &Path) -> Option<String> {
    // A file, since a process that Unity leaves behind would keep a pipe open.
    let mut printed = tempfile::tempfile().ok()?;
    let mut command = Command::new(executable);
    command.arg("-version").stdin(Stdio::null()).stdout(printed.try_clone().ok()?).stderr(Stdio::null());
    let (mut child, asked) = (command.spawn().ok()?, Instant::now());
    while matches!(child.try_wait(), Ok(None)) && asked.elapsed() < TIME_TO_TELL_VERSION {
        thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).ok()?;
    let mut bytes = Vec::new();
    printed.rewind().and_then(|()| printed.read_to_end(&mut bytes)).ok()?;
    String::from_utf8_lossy(&bytes).split_whitespace().find(|word| is_unity_version(word)).map(str::to_owned)
}
