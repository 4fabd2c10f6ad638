//! What the commands that set things up share.

pub mod clients;
pub mod copies;
pub mod plugin_folder;
pub mod stable_bridge;

use crate::session::Options;
use anyhow::bail;
use semver::Version;
use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};
use tempfile::TempPath;

/// The project given with `--project`, or else the one that holds the working directory.
pub fn chosen_project(options: &Options) -> anyhow::Result<Option<PathBuf>> {
    match &options.projects[..] {
        [] => Ok(unitymcp_project_files::project_containing(&env::current_dir()?)),
        [project] => Ok(Some(project.clone())),
        _ => bail!("This command takes one --project. Run it once for each."),
    }
}

/// How a release compares with this one. What is no version counts as older.
pub fn compare_with_ours(version: &str) -> Ordering {
    Version::parse(version).ok().cmp(&Version::parse(unitymcp_protocol::VERSION).ok())
}

/// A finished file, ready to be renamed to `path`. Its name starts with a dot, so Unity does not import it.
fn draft_for(path: &Path, content: &[u8], #[cfg_attr(windows, expect(unused))] mode: u32) -> io::Result<TempPath> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let mut draft = builder.tempfile_in(folder)?;
    draft.write_all(content)?;
    Ok(draft.into_temp_path())
}
