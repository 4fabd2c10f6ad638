use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use unitymcp_compiler::project::is_network_path;

use crate::has_user_opened;

pub const PACKAGE_CACHE: &str = "Library/PackageCache";

/// The lock file adds what the manifest's packages need in turn. The Creator Companion keeps VRChat's packages in a
/// list of its own, and leaves their folders out of version control.
const LISTS: [&str; 3] = ["Packages/vpm-manifest.json", "Packages/packages-lock.json", "Packages/manifest.json"];
/// Where those lists, and a package's own package.json, name packages.
const DEPENDENCY_KEYS: [&str; 3] = ["locked", "vpmDependencies", "dependencies"];

/// Where the project's packages are.
#[derive(Default, PartialEq, Eq)]
pub struct Packages {
    /// The packages that are not in the `Packages` folder, each with the path that we know it by.
    pub folders: Vec<(String, PathBuf)>,
    /// Packages and git submodules that the project needs and that are not on disk.
    pub absent: Vec<String>,
    /// The path and the location of each package, by name.
    by_name: BTreeMap<String, (String, PathBuf)>,
}

impl Packages {
    pub fn of(root: &Path) -> Self {
        let mut packages = Self::default();
        let mut needed = Vec::new();
        for (folder, location) in subfolders(&root.join("Packages")) {
            if location.join("package.json").is_file() {
                let manifest = read_json(&location.join("package.json")).unwrap_or_default();
                needed.extend(dependencies(&manifest));
                let name = manifest["name"].as_str().unwrap_or(&folder).to_owned();
                packages.by_name.insert(name, (format!("Packages/{folder}"), location));
            }
        }

        let wanted = packages.listed(root);
        for (name, version) in &wanted {
            let Some(path) = version.strip_prefix("file:") else { continue };
            if is_network_path(path) && !has_user_opened(root) {
                continue;
            }
            let location = root.join("Packages").join(path).canonicalize().ok();
            if let Some(location) = location.filter(|location| location.join("package.json").is_file()) {
                needed.extend(dependencies(&read_json(&location.join("package.json")).unwrap_or_default()));
                packages.add(name, format!("Packages/{name}"), location);
            }
        }
        for (folder, location) in subfolders(&root.join(PACKAGE_CACHE)) {
            packages.add(folder.split('@').next().unwrap_or_default(), format!("{PACKAGE_CACHE}/{folder}"), location);
        }

        // Modules hold no assets.
        let has_assets = |name: &String| !name.starts_with("com.unity.modules.");
        let is_absent = |name: &String| !packages.by_name.contains_key(name);
        let all: BTreeMap<_, _> = needed.into_iter().chain(wanted).collect();
        let absent: Vec<_> = all.into_keys().filter(has_assets).filter(is_absent).collect();
        packages.absent.extend(absent.into_iter().chain(empty_submodules(root)));
        packages
    }

    /// Turns Unity's `Packages/<name>/…` into the path of the folder that holds the package.
    pub fn real_path(&self, path: &str) -> String {
        let real = path.strip_prefix("Packages/").and_then(|rest| {
            let (name, inside) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            Some(format!("{}{inside}", self.by_name.get(name)?.0))
        });
        real.unwrap_or_else(|| path.to_owned())
    }

    /// The path by which Unity knows the file at this canonical location, if a package holds it.
    pub fn unity_path(&self, file: &Path) -> Option<String> {
        self.by_name.iter().find_map(|(name, (_, location))| {
            let parts = file.strip_prefix(location.canonicalize().ok()?).ok()?.iter();
            let inside = parts.map(|part| format!("/{}", part.to_string_lossy()));
            Some(format!("Packages/{name}{}", inside.collect::<String>()))
        })
    }

    pub(crate) fn location(&self, name: &str) -> Option<&Path> {
        self.by_name.get(name).map(|(_, location)| location.as_path())
    }

    /// An embedded package hides a local one of the same name, and either hides a cached one.
    fn add(&mut self, name: &str, path: String, location: PathBuf) {
        if self.by_name.get(name).is_none_or(|(earlier, _)| earlier.starts_with(PACKAGE_CACHE)) {
            self.by_name.insert(name.to_owned(), (path.clone(), location.clone()));
            self.folders.push((path, location));
        }
    }

    /// The names and versions in the project's lists.
    fn listed(&mut self, root: &Path) -> BTreeMap<String, String> {
        let mut listed = BTreeMap::new();
        for list in LISTS {
            match read_json(&root.join(list)) {
                Some(json) => listed.extend(dependencies(&json)),
                None if root.join(list).exists() => {
                    self.absent.push(format!("the packages in {list} (not valid JSON)"))
                }
                None => {}
            }
        }
        listed
    }
}

fn dependencies(json: &Value) -> Vec<(String, String)> {
    let version = |entry: &Value| entry.as_str().or(entry["version"].as_str()).unwrap_or_default().to_owned();
    let entries = DEPENDENCY_KEYS.iter().filter_map(|key| json[key].as_object()).flatten();
    entries.map(|(name, entry)| (name.clone(), version(entry))).collect()
}

/// The submodules under Assets and Packages that a plain `git clone` leaves empty.
fn empty_submodules(root: &Path) -> Vec<String> {
    let Some(repository) = root.ancestors().find(|folder| folder.join(".gitmodules").is_file()) else {
        return Vec::new();
    };
    let list = read(&repository.join(".gitmodules")).unwrap_or_default();
    let paths = list.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == "path");
    let paths = paths.map(|(_, path)| path.trim().trim_matches('"')).filter(|path| !is_network_path(path));
    let folders = paths.map(|path| repository.join(path));
    let empty = folders.filter(|folder| !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()));
    let inside = empty.filter_map(|folder| Some(folder.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/")));
    inside.filter(|path| path.starts_with("Assets/") || path.starts_with("Packages/")).collect()
}

fn subfolders(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect()
}

fn read(path: &Path) -> Option<String> {
    Some(encoding_rs::UTF_8.decode(&fs::read(path).ok()?).0.into_owned())
}

fn read_json(path: &Path) -> Option<Value> {
    serde_json::from_str(&read(path)?).ok()
}
