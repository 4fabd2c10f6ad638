//! The user's own trash, from which a deleted file can be fetched back.

use std::io;
use std::path::Path;

#[cfg(not(target_os = "macos"))]
pub fn send(path: &Path) -> io::Result<()> {
    trash::delete(path).map_err(io::Error::other)
}

/// The `trash` crate needs Foundation here, which a build without Apple's SDK cannot link.
#[cfg(target_os = "macos")]
pub fn send(path: &Path) -> io::Result<()> {
    let trash = dirs::home_dir().ok_or_else(|| io::Error::other("there is no home folder"))?.join(".Trash");
    // A folder of its own keeps the file's name, and cannot replace a namesake. `mv` also crosses volumes.
    let folder = tempfile::Builder::new().prefix("UnityMCP ").tempdir_in(trash)?.keep();
    let moved = std::process::Command::new("/bin/mv").arg(path).arg(folder).output()?;
    if moved.status.success() { Ok(()) } else { Err(io::Error::other(String::from_utf8_lossy(&moved.stderr).trim())) }
}
