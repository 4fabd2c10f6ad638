//! Where a project has the plugin. With two copies, none of the project's scripts would compile.

use anyhow::{Context, bail};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{fs, io};
use unitymcp_protocol::registry::canonical;
use walkdir::WalkDir;

pub const PACKAGE_NAME: &str = "com.unitymcp.plugin";
const DEFINITION: &str = "Editor/UnityMCP.Editor.asmdef";

pub struct Copies {
    pub project: PathBuf,
    /// Users move folders, so these may be anywhere under Assets.
    pub in_assets: Vec<PathBuf>,
    /// The file that makes it a package of this project.
    pub as_package: Option<PathBuf>,
}

impl Copies {
    pub fn find(project: &Path) -> anyhow::Result<Self> {
        if !unitymcp_project_files::is_project(project) {
            bail!(
                "{} is not a Unity project. Name the folder that holds Assets and ProjectSettings.",
                project.display()
            );
        }
        let project = canonical(project)?;
        let is_imported = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && !name.ends_with('~')
        };
        let assets = WalkDir::new(project.join("Assets")).follow_links(true).into_iter().filter_entry(is_imported);
        let definitions = assets.flatten().filter(|entry| entry.path().ends_with(DEFINITION));
        let mut in_assets: Vec<PathBuf> =
            definitions.filter_map(|entry| Some(entry.path().ancestors().nth(2)?.to_owned())).collect();
        in_assets.sort();
        Ok(Self { in_assets, as_package: package_in(&project.join("Packages"))?, project })
    }

    pub fn list(&self) -> String {
        let paths: Vec<String> =
            self.in_assets.iter().chain(&self.as_package).map(|path| path.display().to_string()).collect();
        paths.join(" and ")
    }
}

/// The release in a plugin's folder.
pub fn version_in(folder: &Path) -> Option<String> {
    Some(read_json(&folder.join("package.json")).ok()?["version"].as_str()?.to_owned())
}

fn package_in(packages: &Path) -> anyhow::Result<Option<PathBuf>> {
    // The second is VRChat's, whose packages are not there until its tools have fetched them.
    for manifest in ["manifest.json", "vpm-manifest.json"].map(|name| packages.join(name)) {
        let listed = read_json(&manifest)
            .with_context(|| format!("Mend {}, which says whether the project has the plugin", manifest.display()))?;
        if listed["dependencies"].get(PACKAGE_NAME).is_some() {
            return Ok(Some(manifest));
        }
    }
    let mut embedded =
        fs::read_dir(packages).into_iter().flatten().flatten().map(|entry| entry.path().join("package.json"));
    Ok(embedded.find(|file| read_json(file).is_ok_and(|package| package["name"] == PACKAGE_NAME)))
}

/// Null for a file that is not there.
fn read_json(path: &Path) -> anyhow::Result<Value> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Value::Null),
        text => Ok(serde_json::from_str(text?.trim_start_matches('\u{feff}'))?),
    }
}
