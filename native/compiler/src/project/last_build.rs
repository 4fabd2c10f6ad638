//! What Unity's build system, Bee, has left in `Library/Bee`.

use super::network_paths::unsafe_option;
use super::survey::{File, Owner, read_json};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const NEVER_BUILT: &str = "Unity has not built this project's scripts yet";

pub struct LastBuild {
    /// The folder of the response files.
    pub artifacts: PathBuf,
    /// Bee's plan, which it writes anew at the start of a build whose files or options are not the last one's.
    pub plan: File,
    /// Bee's log, which each build replaces.
    pub log: File,
    /// Those in the plan. The folder also keeps the response files of assemblies that are gone.
    pub assemblies: BTreeSet<String>,
    pub failed: bool,
    /// It failed for a reason that the model cannot see, such as an analyzer's or a weaver's error.
    pub failed_unseen: bool,
}

impl LastBuild {
    /// `known` is returned if Bee has not run since.
    pub fn read(root: &Path, known: Option<Self>) -> Result<Self, String> {
        if root.join("ProjectSettings/enablemsbuild.config").exists() {
            return Err("this project is built with MSBuild".into());
        }
        let bee = root.join("Library/Bee");
        let log = File::at(bee.join("tundra.log.json")).ok_or(NEVER_BUILT)?;
        let is_current =
            |known: &Self| known.log == log && File::at(known.plan.path.clone()).as_ref() == Some(&known.plan);
        if let Some(known) = known.filter(is_current) {
            return Ok(known);
        }
        let events = fs::read_to_string(&log.path).unwrap_or_default();
        let events: Vec<Value> = events.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let logged = events.first().and_then(|first| first["dagFile"].as_str()?.rsplit(['/', '\\']).next());
        let dag = logged.filter(|dag| is_for_editor(dag)).map(str::to_owned).or_else(|| newest_editor_dag(&bee));
        let dag = dag.ok_or(NEVER_BUILT)?;
        let plan = File::at(bee.join(format!("{dag}.json"))).ok_or(NEVER_BUILT)?;
        let assemblies = assemblies_in(&fs::read_to_string(&plan.path).unwrap_or_default(), &dag);
        if assemblies.is_empty() {
            return Err(NEVER_BUILT.into());
        }
        let failures =
            events.iter().filter(|event| logged == Some(&dag) && event["exitcode"].as_i64().unwrap_or(0) != 0);
        let outputs: Vec<&str> = failures.map(|event| event["stdout"].as_str().unwrap_or_default()).collect();
        let (failed, failed_unseen) = (!outputs.is_empty(), outputs.iter().any(|output| !output.contains("error CS")));
        Ok(Self { artifacts: bee.join("artifacts").join(dag), plan, log, assemblies, failed, failed_unseen })
    }

    /// The folder of Unity's that holds `Managed`.
    pub fn installation(&self) -> Option<PathBuf> {
        let options = self.response_file(self.assemblies.first()?);
        let mut references = options.lines().filter_map(|line| line.strip_prefix("-r:\""));
        references.find_map(|path| {
            Some(PathBuf::from(path.split_once("/Managed/Unity")?.0)).filter(|path| path.is_absolute())
        })
    }

    /// What in the response files could have the compiler open a network path.
    pub fn unsafe_option(&self) -> Option<String> {
        self.assemblies.iter().find_map(|assembly| match self.response_file(assembly) {
            // The compiler would also read one that is not UTF-8.
            options if options.is_empty() => Some(format!("the unreadable {assembly}.rsp")),
            options => unsafe_option(&options),
        })
    }

    /// None for scripts that Unity has seen and leaves out, such as those for another platform.
    pub fn assembly_of(&self, owner: &Owner, scripts: &[File]) -> Result<Option<String>, String> {
        let name = match owner {
            Owner::Predefined { is_editor, is_first_pass } => Some(format!(
                "Assembly-CSharp{}{}",
                if *is_editor { "-Editor" } else { "" },
                if *is_first_pass { "-firstpass" } else { "" }
            )),
            Owner::Definition(path) => match read_json(path).as_ref().and_then(|json| json["name"].as_str()) {
                Some(name) => Some(name.to_owned()),
                None => self.assembly_with_sources_beside(path),
            },
        };
        if let Some(name) = name.filter(|name| self.assemblies.contains(name)) {
            return Ok(Some(name));
        }
        match scripts.iter().find(|script| script.changed >= self.log.changed) {
            Some(new) => Err(format!("{} is in an assembly that Unity has not built", new.path.display())),
            None => Ok(None),
        }
    }

    fn response_file(&self, assembly: &str) -> String {
        fs::read_to_string(self.artifacts.join(format!("{assembly}.rsp"))).unwrap_or_default()
    }

    /// An .asmref can name a package's assembly by a GUID, so this goes by where Unity put the scripts beside it.
    fn assembly_with_sources_beside(&self, reference: &Path) -> Option<String> {
        let root = self.artifacts.ancestors().nth(4)?;
        let folder = reference.parent()?;
        let is_owned = |source: &PathBuf| {
            let source = root.join(source);
            source.starts_with(folder)
                && !source.ancestors().skip(1).take_while(|inner| *inner != folder).any(has_definition)
        };
        self.assemblies.iter().find(|assembly| self.sources_of(assembly).iter().any(is_owned)).cloned()
    }

    pub fn sources(&self) -> Vec<PathBuf> {
        self.assemblies.iter().flat_map(|assembly| self.sources_of(assembly)).collect()
    }

    fn sources_of(&self, assembly: &str) -> Vec<PathBuf> {
        let options = self.response_file(assembly);
        options.lines().filter_map(|line| line.strip_prefix('"')?.strip_suffix('"')).map(PathBuf::from).collect()
    }
}

fn has_definition(folder: &Path) -> bool {
    let mut paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.any(|path| path.extension().is_some_and(|extension| extension == "asmdef" || extension == "asmref"))
}

/// A dag's name is a build target's number, a hash, `E` or `P` for a player, and then words such as `Dbg`.
fn is_for_editor(dag: &str) -> bool {
    dag.ends_with(".dag") && dag.trim_start_matches(|letter| matches!(letter, '0'..='9' | 'a'..='f')).starts_with('E')
}

fn newest_editor_dag(bee: &Path) -> Option<String> {
    let names =
        fs::read_dir(bee.join("artifacts")).ok()?.flatten().filter_map(|dag| dag.file_name().into_string().ok());
    names
        .filter(|dag| is_for_editor(dag))
        .max_by_key(|dag| File::at(bee.join(format!("{dag}.json"))).map(|plan| plan.changed))
}

fn assemblies_in(plan: &str, dag: &str) -> BTreeSet<String> {
    let folder = format!("/{dag}/");
    let names = plan.split(&folder).skip(1).filter_map(|rest| rest.split(['"', '\\']).next()?.strip_suffix(".rsp"));
    names.filter(|name| !name.ends_with(".mvfrm") && !name.contains('/')).map(str::to_owned).collect()
}
