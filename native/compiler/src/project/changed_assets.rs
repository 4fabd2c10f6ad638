//! The files other than scripts that have changed, for when Unity must not refresh.

use super::survey::{File, MAX_DEPTH, editable_folders, is_folder, is_hidden, read_json};
use super::{COARSEST_CLOCK, Project};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// By the paths that Unity knows them under.
#[derive(Default)]
pub struct AssetChanges {
    /// It may name some that changed shortly before.
    pub changed: BTreeSet<String>,
    /// One of those that are gone.
    pub deleted: Option<String>,
}

impl Project {
    /// `imported` has the path of each asset that Unity knows. This follows a patch, which has already refused a
    /// project whose folders cannot be read or link in a circle.
    pub fn assets_changed_since(&self, time: SystemTime, imported: &[String]) -> AssetChanges {
        let unmet = imported.iter().map(String::as_str).collect();
        let mut walk = Walk { since: time, unmet, changes: AssetChanges::default() };
        for (index, folder) in editable_folders(&self.root).iter().enumerate() {
            let Some(top) = (if index == 0 { Some("Assets".to_owned()) } else { package_path(folder) }) else {
                continue;
            };
            walk.folder(folder, &top, false, 0);
            // Unity may spell a name otherwise than the disk does.
            let is_gone = |path: &&&str| {
                let inside = path.strip_prefix(&top).and_then(|rest| rest.strip_prefix('/'));
                inside.is_some_and(|inside| !folder.join(inside).exists())
            };
            let gone = walk.unmet.iter().filter(is_gone).min().map(|path| (*path).to_owned());
            walk.changes.deleted = walk.changes.deleted.or(gone);
        }
        walk.changes
    }
}

struct Walk<'a> {
    since: SystemTime,
    /// What Unity knows, and the walk has not come to.
    unmet: HashSet<&'a str>,
    changes: AssetChanges,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path, path: &str, is_in_changed_folder: bool, depth: usize) {
        let since = self.since;
        let is_recent = |place: &Path| File::at(place.into()).is_some_and(|it| it.changed + COARSEST_CLOCK > since);
        let is_in_changed_folder = is_in_changed_folder || is_recent(folder);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (name, place) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if is_hidden(&name) || name.ends_with(".tmp") {
                continue;
            }
            let (stem, is_meta) = name.strip_suffix(".meta").map_or((&*name, false), |stem| (stem, true));
            let asset = format!("{path}/{stem}");
            // The files in a folder that was moved here keep their times.
            let has_come = !is_meta && !self.unmet.remove(&*asset) && is_in_changed_folder;
            if is_folder(&entry) {
                self.changes.changed.extend(has_come.then(|| asset.clone()));
                if depth < MAX_DEPTH {
                    self.folder(&place, &asset, is_in_changed_folder, depth + 1);
                }
            } else if !is_script(&asset) && (has_come || is_recent(&place)) && folder.join(stem).is_file() {
                self.changes.changed.insert(asset);
            }
        }
    }
}

fn is_script(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    path.ends_with(".cs") && !path.starts_with("assets/streamingassets/")
}

fn package_path(folder: &Path) -> Option<String> {
    Some(format!("Packages/{}", read_json(&folder.join("package.json"))?["name"].as_str()?))
}
