//! The files that Unity's build of scripts depends on, sorted by the rules of its `EditorBuildRules.cs`.

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const SETTINGS: [&str; 4] = [
    "Packages/manifest.json",
    "Packages/packages-lock.json",
    "ProjectSettings/ProjectSettings.asset",
    "ProjectSettings/ProjectVersion.txt",
];
const CONFIGURATION_ENDINGS: [&str; 9] =
    [".asmdef", ".asmdef.meta", ".asmref", ".rsp", ".dll", ".dll.meta", ".ruleset", ".globalconfig", ".additionalfile"];
const FIRST_PASS_FOLDERS: [&str; 3] = ["plugins", "standard assets", "pro standard assets"];
/// Only a circle of links goes deeper.
pub const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub struct Survey {
    /// Assets, and each package that can be edited.
    pub folders: Vec<PathBuf>,
    /// Those, and every folder within them.
    pub walked: Vec<PathBuf>,
    pub scripts: BTreeMap<Owner, Vec<File>>,
    pub configuration: Vec<File>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Predefined {
        is_editor: bool,
        is_first_pass: bool,
    },
    /// The path of an .asmdef or .asmref file.
    Definition(PathBuf),
}

#[derive(Clone, PartialEq)]
pub struct File {
    pub path: PathBuf,
    pub size: u64,
    pub changed: SystemTime,
}

impl Survey {
    pub fn of(root: &Path) -> Result<Self, String> {
        let mut survey = Self { folders: editable_folders(root), ..Self::default() };
        let settings = SETTINGS.iter().map(|name| root.join(name));
        let packages = survey.folders[1..].iter().map(|folder| folder.join("package.json"));
        survey.configuration = settings.chain(packages).filter_map(File::at).collect();
        for (index, folder) in survey.folders.clone().iter().enumerate() {
            // A package's scripts are compiled only under a definition.
            let owner = (index == 0).then_some(Owner::Predefined { is_editor: false, is_first_pass: false });
            survey.walk(folder, owner, 0).map_err(|error| format!("{} cannot be read ({error})", folder.display()))?;
        }
        Ok(survey)
    }

    fn walk(&mut self, folder: &Path, mut owner: Option<Owner>, depth: usize) -> io::Result<()> {
        if depth > MAX_DEPTH {
            return Err(io::Error::other("its folders link to one another in a circle"));
        }
        self.walked.push(folder.to_owned());
        let (mut folders, mut scripts) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
            if is_hidden(&name) {
                continue;
            }
            if is_folder(&entry) {
                folders.push((name, entry.path()));
            } else if name.ends_with(".cs") {
                scripts.extend(File::at(entry.path()));
            } else if CONFIGURATION_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
                if name.ends_with(".asmdef") || name.ends_with(".asmref") {
                    owner = Some(Owner::Definition(entry.path()));
                }
                self.configuration.extend(File::at(entry.path()));
            }
        }
        if let Some(owner) = owner.as_ref().filter(|_| !scripts.is_empty()) {
            self.scripts.entry(owner.clone()).or_default().extend(scripts);
        }
        for (name, path) in folders {
            let inner = match owner.clone() {
                Some(Owner::Predefined { .. }) if depth == 0 && name == "streamingassets" => continue,
                Some(Owner::Predefined { is_editor, is_first_pass }) => Some(Owner::Predefined {
                    is_editor: is_editor || name == "editor",
                    is_first_pass: is_first_pass || (depth == 0 && FIRST_PASS_FOLDERS.contains(&&*name)),
                }),
                other => other,
            };
            self.walk(&path, inner, depth + 1)?;
        }
        Ok(())
    }
}

impl File {
    pub fn at(path: PathBuf) -> Option<Self> {
        let facts = fs::metadata(&path).ok()?;
        Some(Self { path, size: facts.len(), changed: last_change(&facts)? })
    }
}

/// Unity imports nothing at or under such a name.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || name.eq_ignore_ascii_case("cvs")
}

/// A copy or a move can keep the time of the last write, so the time at which the file came counts too.
fn last_change(facts: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    let came = {
        use std::os::unix::fs::MetadataExt;
        let since_epoch = std::time::Duration::new(facts.ctime().try_into().ok()?, facts.ctime_nsec().try_into().ok()?);
        Some(SystemTime::UNIX_EPOCH + since_epoch)
    };
    #[cfg(not(unix))]
    let came = facts.created().ok();
    facts.modified().ok().max(came)
}

pub fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()))
}

pub fn read_json(path: &Path) -> Option<Value> {
    serde_json::from_str(fs::read_to_string(path).ok()?.trim_start_matches('\u{feff}')).ok()
}

/// Assets, and then each package that can be edited.
pub fn editable_folders(root: &Path) -> Vec<PathBuf> {
    std::iter::once(root.join("Assets")).chain(local_packages(root)).collect()
}

/// The embedded ones, and those that the manifest names with `file:`.
fn local_packages(root: &Path) -> Vec<PathBuf> {
    let packages = root.join("Packages");
    let named = named_packages(root).into_iter().map(|path| packages.join(path));
    let embedded = fs::read_dir(&packages).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<_> = embedded.chain(named).filter(|folder| folder.join("package.json").is_file()).collect();
    folders.sort();
    folders.dedup();
    folders
}

/// As the manifest spells them.
pub fn named_packages(root: &Path) -> Vec<String> {
    let manifest = read_json(&root.join("Packages/manifest.json")).unwrap_or_default();
    let sources = manifest["dependencies"].as_object().into_iter().flat_map(|listed| listed.values());
    sources.filter_map(|source| Some(source.as_str()?.strip_prefix("file:")?.to_owned())).collect()
}
