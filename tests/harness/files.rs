use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Also makes the folders on the way.
pub fn write_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Everything under a folder: each file's content, and None for a folder.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().map(|entry| entry.unwrap().into_path());
    entries.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

/// As `contents`, without the folders.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    contents(folder).into_iter().filter_map(|(path, content)| Some((path, content?))).collect()
}
