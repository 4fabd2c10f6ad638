//! The plugin as this binary carries it: the C# package, and the native library for this platform.

use include_dir::{Dir, DirEntry, include_dir};
use std::borrow::Cow;

static PACKAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../UnityMCPPlugin");
static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bytes"));

const BINARIES: &str = concat!("Editor/Binaries/", env!("UNITYMCP_PLATFORM"));

/// Each file's path within the plugin's folder, and its content.
pub fn all() -> Vec<(String, Cow<'static, [u8]>)> {
    let sources =
        entries(&PACKAGE).into_iter().filter_map(|entry| Some((path_of(entry), entry.as_file()?.contents().into())));
    let library = format!("{BINARIES}/library.bytes");
    let metas = [("Editor/Binaries", true), (BINARIES, true), (&library, false)];
    let metas = metas.map(|(path, is_folder)| (format!("{path}.meta"), meta(path, is_folder).into_bytes().into()));
    sources.chain(metas).chain([(library, LIBRARY.into())]).collect()
}

/// The GUID comes from the path, so that it is the same in every package and on every machine.
fn meta(path: &str, is_folder: bool) -> String {
    let guid = unitymcp_protocol::digest(format!("UnityMCPPlugin/{path}"), 16);
    format!("fileFormatVersion: 2\nguid: {guid}\n{}", if is_folder { "folderAsset: yes\n" } else { "" })
}

fn entries(folder: &'static Dir) -> Vec<&'static DirEntry<'static>> {
    folder
        .entries()
        .iter()
        .flat_map(|entry| [entry].into_iter().chain(entry.as_dir().map(entries).unwrap_or_default()))
        .collect()
}

fn path_of(entry: &DirEntry) -> String {
    entry.path().to_string_lossy().replace('\\', "/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use std::{fs, path::Path};

    /// Unity ignores a file without one in a package, and warns about one without a file.
    #[test]
    fn every_file_and_folder_has_its_meta_file() {
        let visible = || entries(&PACKAGE).into_iter().filter(|entry| !path_of(entry).contains('~'));
        let is_meta = |entry: &&DirEntry| path_of(entry).ends_with(".meta");
        let found: BTreeSet<String> = visible().filter(is_meta).map(path_of).collect();
        let wanted: BTreeSet<String> =
            visible().filter(|entry| !is_meta(entry)).map(|entry| path_of(entry) + ".meta").collect();
        if std::env::var_os("UPDATE_GENERATED").is_none() {
            return assert_eq!(Vec::from_iter(found.symmetric_difference(&wanted)), [""; 0], "run scripts/generate");
        }
        let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("../UnityMCPPlugin");
        found.difference(&wanted).for_each(|orphan| fs::remove_file(package.join(orphan)).unwrap());
        for missing in wanted.difference(&found) {
            let owner = missing.trim_end_matches(".meta");
            fs::write(package.join(missing), meta(owner, package.join(owner).is_dir())).unwrap();
        }
    }
}
