//! What the worker's model of a project's scripts needs from the disk: Unity's last build, and the files as they are now.

mod baseline;
mod changed_assets;
mod check;
mod configuration;
mod last_build;
mod network_paths;
mod patch;
mod rehearsal;
mod survey;
mod symbol;

pub use baseline::Baseline;
pub use check::cannot_know;

use last_build::LastBuild;
pub use network_paths::is_network_path;
pub use patch::PlayedScripts;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use survey::{File, Survey};
pub use symbol::unknown_symbol;
use unitymcp_protocol::arguments::brief;
use unitymcp_protocol::registry::canonical;

/// File systems keep times as coarse as this, so a newer file can change again and keep its stamp.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

const NOT_INSTALLED: &str = "the Unity that last built this project is not installed";
const NOT_LISTED: &str = "the Unity that this project's Library names is neither Unity Hub's nor UNITYMCP_EDITOR";
const UNTIL_OPENED: &str = "a project is trusted with that only once you have opened that project in Unity";

pub struct Project {
    root: PathBuf,
    build: Option<LastBuild>,
    /// As of the last description.
    scripts: Vec<File>,
    /// Those among them that are in none of the assemblies, being for another platform, say.
    left_out: Vec<PathBuf>,
    /// Set for a project that may be a download: the only folder whose source generators may run.
    generators_from: Option<PathBuf>,
}

impl Project {
    pub fn new(root: PathBuf) -> Self {
        Self { root, build: None, scripts: Vec::new(), left_out: Vec::new(), generators_from: None }
    }

    /// The folders that may hold the compiler of the Unity that last built a project which the user has opened.
    pub fn scripting_roots(&mut self) -> Result<Vec<PathBuf>, String> {
        let named = self.named_installation()?;
        let is_outside = canonical(&named).is_ok_and(|folder| !folder.starts_with(&self.root));
        is_outside.then(|| scripting_roots_in(named)).ok_or(NOT_INSTALLED.into())
    }

    /// The same for any other project, all of which may have come with a download. Its Unity must have one of the
    /// `installed` data folders. From now on only that Unity's source generators run, and no network path is opened.
    pub fn scripting_roots_among(&mut self, installed: Vec<PathBuf>) -> Result<Vec<PathBuf>, String> {
        // It is only compared, since even a look at it could reach another computer.
        let named = self.named_installation()?;
        let spellings = installed.into_iter().flat_map(|folder| canonical(&folder).into_iter().chain([folder]));
        let mut matching = spellings.filter(|folder| scripting_roots_in(folder.clone()).contains(&named));
        let folder = matching.next().ok_or(format!("{NOT_LISTED}, and {UNTIL_OPENED}"))?;
        self.generators_from = Some(folder.clone());
        Ok(scripting_roots_in(folder))
    }

    fn last_build(&mut self) -> Result<&LastBuild, String> {
        let build = LastBuild::read(&self.root, self.build.take())?;
        Ok(self.build.insert(build))
    }

    fn named_installation(&mut self) -> Result<PathBuf, String> {
        self.last_build()?.installation().ok_or(NOT_INSTALLED.into())
    }

    fn refuse_network_paths(&mut self) -> Result<(), String> {
        let package = survey::named_packages(&self.root).into_iter().find(|path| is_network_path(path));
        match package.or(self.last_build()?.unsafe_option()) {
            Some(word) => Err(format!("{} could lead to another computer, and {UNTIL_OPENED}", brief(&word))),
            None => Ok(()),
        }
    }

    /// The text that `ProjectModel.Use` takes in the worker. An error is a clause that says why the model cannot know.
    ///
    /// Its fields are split by tabs. The lines are: the generators' folder, the root and the dag's folder; the
    /// assemblies; the folders that were searched; and then each script's assembly, stamp and path.
    pub fn describe(&mut self) -> Result<String, String> {
        if self.generators_from.is_some() {
            self.refuse_network_paths()?;
        }
        let survey = Survey::of(&self.root)?;
        let build = LastBuild::read(&self.root, self.build.take())?;
        let build = self.build.insert(build);
        if let Some(path) = configuration::changed_since(build, &self.root, &survey) {
            return Err(format!("{} has changed since Unity's last build", relative(&path, &self.root)));
        }
        self.scripts = survey.scripts.values().flatten().cloned().collect();
        let folders: Vec<_> = survey.folders.iter().map(|folder| folder.to_string_lossy()).collect();
        let assemblies = Vec::from_iter(build.assemblies.iter().map(String::as_str)).join("\t");
        let generators = self.generators_from.as_deref().unwrap_or(Path::new(""));
        let [generators, root, artifacts] = [generators, &self.root, &build.artifacts].map(Path::display);
        let mut text = format!("{generators}\t{root}\t{artifacts}\n{assemblies}\n{}", folders.join("\t"));
        let now = SystemTime::now();
        self.left_out.clear();
        for (owner, scripts) in &survey.scripts {
            let Some(assembly) = build.assembly_of(owner, scripts)? else {
                self.left_out.extend(scripts.iter().map(|script| script.path.clone()));
                continue;
            };
            for script in scripts {
                let time = if script.changed + COARSEST_CLOCK > now { now } else { script.changed };
                let time = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
                let _ = write!(text, "\n{assembly}\t{}:{time}\t{}", script.size, script.path.display());
            }
        }
        Ok(text)
    }
}

fn scripting_roots_in(data_folder: PathBuf) -> Vec<PathBuf> {
    vec![data_folder.join("Resources/Scripting"), data_folder]
}

fn relative(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}
