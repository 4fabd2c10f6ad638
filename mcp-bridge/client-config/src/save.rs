use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Puts `new` in `file` in one step, provided it still holds `old`. Returns the backup of `old`.
pub(crate) fn replace(file: &Path, old: Option<&str>, new: &str) -> io::Result<Option<PathBuf>> {
    // Settings are often links into a repository of dotfiles, and must stay links.
    let file = if file.is_symlink() { dunce::canonicalize(file)? } else { file.to_owned() };
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let Some(old) = old else {
        fs::create_dir_all(folder)?;
        staged(folder, new, None)?.persist_noclobber(&file)?;
        return Ok(None);
    };

    // The file may hold other servers' keys, so neither copy may be easier to read than it is.
    let permissions = file.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is marked read-only"));
    }
    let replacement = staged(folder, new, Some(permissions.clone()))?;
    let copy = staged(folder, old, Some(permissions))?;
    if fs::read(&file)? != old.as_bytes() {
        return Err(io::Error::other("another program has just changed it"));
    }
    let backup = unused_backup_name(&file);
    copy.persist_noclobber(&backup)?;
    replacement.persist(&file)?;
    Ok(Some(backup))
}

fn staged(folder: &Path, text: &str, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut staged = NamedTempFile::new_in(folder)?;
    staged.write_all(text.as_bytes())?;
    if let Some(permissions) = permissions {
        staged.as_file().set_permissions(permissions)?;
    }
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// An earlier backup may be the only copy of an entry as the user wrote it, so none is overwritten.
fn unused_backup_name(file: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = file.as_os_str().to_owned();
        name.push(format!(".unity-mcp-{number}.bak"));
        PathBuf::from(name)
    };
    (1..).map(numbered).find(|name| name.symlink_metadata().is_err()).expect("a folder's names are finite")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_made_since_the_file_was_read_is_kept() {
        for read_earlier in [None, Some("older")] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("mcp.json");
            fs::write(&file, "the client's").unwrap();
            assert!(replace(&file, read_earlier, "ours").is_err());
            assert_eq!(fs::read_to_string(&file).unwrap(), "the client's");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
