use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::is_project;

/// Hub keeps a JSON object for each project: in a JSON file, or in newer releases in the rows of an SQLite database,
/// whose latest writes are in its log.
const PROJECT_LISTS: [&str; 3] = ["projects-v1.json", "hub.db", "hub.db-wal"];
const PATH_KEY: &[u8] = br#""path":"#;

/// Where Unity Hub keeps its settings: `UnityHub` under `%APPDATA%`, `~/Library/Application Support` or `~/.config`.
pub fn hub_folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("UnityHub"))
}

/// The roots of the projects that the Hub in `hub_folder` knows and that still exist, sorted, with links resolved.
///
/// Paths are picked out of the files' bytes, which spares the bridge an SQLite engine. The price is that a project
/// removed from Hub's list, but not from the disk, may still be returned.
pub fn hub_projects(hub_folder: &Path) -> Vec<PathBuf> {
    let lists = PROJECT_LISTS.iter().filter_map(|name| fs::read(hub_folder.join(name)).ok());
    let named: BTreeSet<PathBuf> = lists.flat_map(|bytes| paths_named_in(&bytes)).collect();
    let projects = named.iter().filter(|path| path.is_absolute() && is_project(path));
    let roots: BTreeSet<PathBuf> = projects.filter_map(|path| dunce::canonicalize(path).ok()).collect();
    roots.into_iter().collect()
}

fn paths_named_in(bytes: &[u8]) -> Vec<PathBuf> {
    memchr::memmem::find_iter(bytes, PATH_KEY)
        .filter_map(|at| serde_json::Deserializer::from_slice(&bytes[at + PATH_KEY.len()..]).into_iter().next()?.ok())
        .collect()
}
