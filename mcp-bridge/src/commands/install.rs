//! `unity-mcp install`: puts the plugin that this binary carries into a project.

use crate::plugin_files;
use anyhow::{Context, bail};
use std::fs;
use std::path::Path;

pub fn run(project: &Path) -> anyhow::Result<bool> {
    if !unitymcp_project_files::is_project(project) {
        bail!("{} is not a Unity project. Name the folder that holds Assets and ProjectSettings.", project.display());
    }
    let folder = project.join("Assets/UnityMCPPlugin");
    for (name, content) in plugin_files::all() {
        let path = folder.join(name);
        // An untouched file costs Unity no import and no compile.
        if fs::read(&path).is_ok_and(|existing| existing == *content) {
            continue;
        }
        let write = || fs::create_dir_all(path.parent().unwrap_or(&folder)).and_then(|()| fs::write(&path, &content));
        write().with_context(|| format!("could not write {}", path.display()))?;
    }
    println!(
        "UnityMCP {} is in {}. Open the project in Unity, or click on Unity if it is open.",
        unitymcp_protocol::VERSION,
        folder.display()
    );
    Ok(true)
}
