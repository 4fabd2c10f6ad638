//! The folder where running Editors say how to reach them.

use crate::owner_only;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub instance_id: String,
    pub name: String,
    pub project_path: PathBuf,
    pub port: u16,
    pub pid: u32,
    pub unity_version: String,
    pub token: String,
    /// The Unix socket or Windows pipe, when one could be opened.
    pub socket: Option<PathBuf>,
    pub os: String,
    pub plugin_version: String,
    pub protocol: u32,
}

pub struct Registry {
    pub folder: PathBuf,
}

impl Registry {
    pub fn of_user() -> io::Result<Self> {
        let folder = match env::var_os("UNITYMCP_REGISTRY_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => std::path::absolute(folder)?,
            None => user_folder()?.join("instances"),
        };
        Ok(Self { folder })
    }

    /// Every record that can be read, by name. An Editor that crashed leaves its record behind.
    pub fn records(&self) -> io::Result<Vec<Record>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let paths = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "json"));
        let mut records: Vec<Record> = paths.filter_map(|path| read(&path)).collect();
        records.sort_by(|a, b| (&a.name, &a.instance_id).cmp(&(&b.name, &b.instance_id)));
        Ok(records)
    }

    pub fn publish(&self, record: &Record) -> io::Result<()> {
        owner_only::write_atomically(&self.path(record), &serde_json::to_vec_pretty(record)?)
    }

    /// Removes a record and its socket, unless a later run of that Editor has replaced it.
    pub fn withdraw(&self, record: &Record) -> io::Result<()> {
        let path = self.path(record);
        if read(&path).is_none_or(|current| current.token != record.token) {
            return Ok(());
        }
        fs::remove_file(&path)?;
        self.clear_socket(&record.instance_id)
    }

    /// Where an Editor is to listen, cleared of what a crashed run left there.
    pub fn fresh_socket(&self, instance_id: &str) -> io::Result<PathBuf> {
        if cfg!(windows) {
            // Pipe names are machine-wide; one that cannot be guessed cannot be taken first.
            return Ok(format!(r"\\.\pipe\unitymcp-{instance_id}-{}", crate::random_hex::<8>()).into());
        }
        self.clear_socket(instance_id)?;
        Ok(self.socket_file(instance_id))
    }

    fn clear_socket(&self, instance_id: &str) -> io::Result<()> {
        match fs::remove_file(self.socket_file(instance_id)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn socket_file(&self, instance_id: &str) -> PathBuf {
        self.folder.join(format!("{instance_id}.sock"))
    }

    fn path(&self, record: &Record) -> PathBuf {
        self.folder.join(format!("{}.json", record.instance_id))
    }
}

/// The folder for this user's UnityMCP files.
pub fn user_folder() -> io::Result<PathBuf> {
    // XDG_STATE_HOME is not consulted: MCP clients strip it from the bridge's environment, and the Editor keeps it.
    let base = if cfg!(any(windows, target_os = "macos")) {
        dirs::data_local_dir()
    } else {
        dirs::home_dir().map(|home| home.join(".local/state"))
    };
    base.map(|base| base.join("UnityMCP"))
        .ok_or_else(|| io::Error::other("there is no home folder; set UNITYMCP_REGISTRY_DIR"))
}

/// The one spelling of a project's path, whichever links lead to it.
pub fn canonical(project: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(project)
}

pub fn instance_id(canonical_project: &Path) -> String {
    crate::digest(canonical_project.to_string_lossy().as_bytes(), 6)
}

fn read(path: &Path) -> Option<Record> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
