use std::path::{Component, Path, PathBuf};

use crate::Error;

/// A place inside a project, which need not exist yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProjectPath {
    /// Free of links and `..`. Open this, never the path that was asked for.
    pub absolute: PathBuf,
    /// From the project's root, with `/` on every system. Empty for the root itself.
    pub relative: String,
}

/// Finds where `path` leads, and refuses it unless that is inside the project at `root`.
///
/// `path` is relative to the root or absolute, with either kind of slash. Links are followed, so a link to a place
/// inside the project resolves to that place.
pub fn resolve(root: &Path, path: &str) -> Result<ProjectPath, Error> {
    let outside = || Error::Outside(path.to_owned());
    let root = root.canonicalize().map_err(|source| Error::io(&root.to_string_lossy(), source))?;
    let wanted = without_dots(&dunce::simplified(&root).join(path.replace('\\', "/")));
    if is_on_another_host(&wanted, &root) {
        return Err(outside());
    }

    // A broken link counts as existing: writing through it would create its target, wherever that is.
    let existing = wanted.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok()).ok_or_else(outside)?;
    let mut absolute = existing.canonicalize().map_err(|source| match existing.is_symlink() {
        true => Error::BrokenLink(path.to_owned()),
        false => Error::io(path, source),
    })?;
    absolute.extend(wanted.components().skip(existing.components().count()));

    let relative = with_forward_slashes(absolute.strip_prefix(&root).map_err(|_| outside())?);
    Ok(ProjectPath { absolute: dunce::simplified(&absolute).to_owned(), relative })
}

pub(crate) fn with_forward_slashes(relative: &Path) -> String {
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    plain
}

/// Merely looking at `\\host\share` makes Windows log in to that host, so this is decided from the text alone.
fn is_on_another_host(path: &Path, root: &Path) -> bool {
    use std::path::Prefix::{Disk, UNC, VerbatimDisk, VerbatimUNC};
    fn host(path: &Path) -> Option<std::ffi::OsString> {
        let Component::Prefix(prefix) = path.components().next()? else { return None };
        match prefix.kind() {
            Disk(_) | VerbatimDisk(_) => None,
            UNC(host, _) | VerbatimUNC(host, _) => Some(host.to_ascii_lowercase()),
            _ => Some(prefix.as_os_str().to_owned()),
        }
    }
    host(path).is_some_and(|named| Some(named) != host(root))
}
