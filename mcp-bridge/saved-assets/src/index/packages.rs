use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::file::PACKAGE_CACHE;
use crate::text;

/// Where the project's packages are.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Packages {
    /// The folders to index besides the project's own, each with its path in the index.
    pub folders: Vec<(String, PathBuf)>,
    /// Packages that the project needs and that are not on disk.
    pub absent: Vec<String>,
    /// The path in the index of each package, by name.
    paths: BTreeMap<String, String>,
}

impl Packages {
    pub fn of(root: &Path) -> Self {
        let mut packages = Self::default();
        for (folder, location) in subfolders(&root.join("Packages")) {
            let manifest = read_json(&location.join("package.json")).unwrap_or_default();
            packages
                .paths
                .insert(manifest["name"].as_str().unwrap_or(&folder).to_owned(), format!("Packages/{folder}"));
        }

        let wanted = packages.dependencies(root);
        for (name, version) in &wanted {
            let local =
                version.strip_prefix("file:").and_then(|path| root.join("Packages").join(path).canonicalize().ok());
            if let Some(location) = local.filter(|location| location.join("package.json").is_file()) {
                packages.add(name, format!("Packages/{name}"), location);
            }
        }
        for (folder, location) in subfolders(&root.join(PACKAGE_CACHE)) {
            packages.add(folder.split('@').next().unwrap_or_default(), format!("{PACKAGE_CACHE}/{folder}"), location);
        }

        // Modules hold no assets.
        let has_assets = |name: &String| !name.starts_with("com.unity.modules.");
        let is_absent = |name: &String| !packages.paths.contains_key(name);
        let mut absent: Vec<_> = wanted.into_keys().filter(has_assets).filter(is_absent).collect();
        packages.absent.append(&mut absent);
        packages
    }

    /// Turns Unity's `Packages/<name>/…` into the path of the folder that holds the package.
    pub fn real_path(&self, path: &str) -> String {
        let real = path.strip_prefix("Packages/").and_then(|rest| {
            let (name, inside) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            Some(format!("{}{inside}", self.paths.get(name)?))
        });
        real.unwrap_or_else(|| path.to_owned())
    }

    /// An embedded package hides a local one of the same name, and either hides a cached one.
    fn add(&mut self, name: &str, path: String, location: PathBuf) {
        if self.paths.get(name).is_none_or(|earlier| earlier.starts_with(PACKAGE_CACHE)) {
            self.paths.insert(name.to_owned(), path.clone());
            self.folders.push((path, location));
        }
    }

    /// Names and versions. The lock file adds what the manifest's packages need in turn.
    fn dependencies(&mut self, root: &Path) -> BTreeMap<String, String> {
        let mut dependencies = BTreeMap::new();
        for list in ["Packages/packages-lock.json", "Packages/manifest.json"] {
            let Some(json) = read_json(&root.join(list)) else {
                self.absent
                    .extend(root.join(list).exists().then(|| format!("the packages in {list} (not valid JSON)")));
                continue;
            };
            for (name, entry) in json["dependencies"].as_object().into_iter().flatten() {
                let version = entry.as_str().or(entry["version"].as_str()).unwrap_or_default();
                dependencies.insert(name.clone(), version.to_owned());
            }
        }
        dependencies
    }
}

fn subfolders(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect()
}

fn read_json(path: &Path) -> Option<Value> {
    serde_json::from_str(&text::read(path).ok()?).ok()
}
