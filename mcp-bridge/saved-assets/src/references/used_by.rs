use std::sync::Arc;

use foldhash::HashSet;
use memchr::memmem::Finder;
use rayon::prelude::*;

use super::{Subject, Use, guids_by_line};
use crate::assembly::{self, Target};
use crate::guid::guids_in;
use crate::index::{Content, File, Index};
use crate::objects::{Loader, Scope};
use crate::sites::{EVENT_KEY, visit_sites};
use crate::{Error, Guid, Place, Unreadable};

pub(super) fn find(loader: &Loader, subject: &Subject) -> Result<Vec<Use>, Error> {
    let index = loader.index;
    let no_guid = || Error::NoGuid(subject.file.map_or_else(String::new, |file| file.path.to_string()));
    let guid = subject.guid.ok_or_else(no_guid)?;
    let is_script = subject.file.is_none_or(|file| file.has_extension("cs") || file.has_extension("dll"));
    let named = subject.file.filter(|_| !subject.is_bare_guid);
    let assembly = named.filter(|file| file.has_extension("asmdef")).and_then(|file| assembly::name(file));
    let carriers = if is_script && named.is_some() { carriers_of(index, guid) } else { HashSet::default() };

    let search = Search { loader, guid, is_script, assembly: assembly.map(Target::Name) };
    let may_use = |file: &&Arc<File>| {
        file.mentions(guid)
            || (file.has_calls && file.mentions.iter().any(|other| carriers.contains(other)))
            || (search.assembly.is_some() && assembly::is_assembly_file(file))
    };
    let files: Vec<_> = index.files().iter().filter(may_use).collect();
    Ok(files.into_par_iter().with_max_len(1).flat_map_iter(|file| search.uses_in(file)).collect())
}

/// The assets that may hold an instance of a script. An event in a file that never names the script can call those.
fn carriers_of(index: &Index, script: Guid) -> HashSet<Guid> {
    let can_carry = |file: &&Arc<File>| file.content == Content::Serialized && !file.has_extension("unity");
    let candidates: Vec<_> = index.files().iter().filter(can_carry).collect();
    let mut carriers = HashSet::default();
    let mut newest = HashSet::from_iter([script]);
    while !newest.is_empty() {
        let users = candidates.iter().filter(|file| file.mentions.iter().any(|guid| newest.contains(guid)));
        // Only a prefab takes on the components of another asset.
        let users = users.filter(|file| newest.contains(&script) || file.has_extension("prefab"));
        newest = users.filter_map(|file| index.guid_of(file)).filter(|&guid| carriers.insert(guid)).collect();
    }
    carriers
}

struct Search<'a> {
    loader: &'a Loader<'a>,
    guid: Guid,
    is_script: bool,
    assembly: Option<Target>,
}

impl Search<'_> {
    fn uses_in(&self, file: &Arc<File>) -> Vec<Use> {
        let places =
            if assembly::is_assembly_file(file) { Ok(self.dependencies_in(file)) } else { self.sites_in(file) };
        let (mut places, problem) = match places {
            Ok(places) => (places, None),
            Err(Unreadable::NotSerialized) => (Vec::new(), None),
            Err(reason) => (Vec::new(), Some(format!("The file {reason}."))),
        };
        if places.is_empty() && file.mentions(self.guid) {
            let text = file.read_text().unwrap_or_default();
            places.extend(guids_by_line(&text).filter(|(guid, _)| *guid == self.guid).map(|(_, place)| place));
            places.dedup();
            if places.is_empty() {
                places.push(Place::default());
            }
        }
        places.into_iter().map(|place| Use { problem: problem.clone(), ..Use::new(&file.path, place) }).collect()
    }

    fn dependencies_in(&self, file: &File) -> Vec<Place> {
        let is_ours = |target: &Target| *target == Target::Guid(self.guid) || Some(target) == self.assembly.as_ref();
        let dependencies = assembly::dependencies(file).into_iter().filter(|dependency| is_ours(&dependency.target));
        dependencies.map(|dependency| Place::of_property(dependency.property)).collect()
    }

    fn sites_in(&self, file: &Arc<File>) -> Result<Vec<Place>, Unreadable> {
        let scope = Scope::top(self.loader, self.loader.open(file)?);
        let calls = (self.is_script && file.has_calls).then(|| Finder::new(EVENT_KEY));
        let mut places = Vec::new();
        for document in scope.asset.yaml.documents() {
            let text = document.text().as_bytes();
            let has_calls = calls.as_ref().is_some_and(|calls| calls.find(text).is_some());
            if has_calls || guids_in(text).any(|(_, guid)| guid == self.guid) {
                visit_sites(&scope, document, &mut |site| {
                    if site.guids().any(|guid| guid == self.guid)
                        || (self.is_script && site.callee().is_some_and(|callee| callee.script() == Some(self.guid)))
                    {
                        places.push(site.place());
                    }
                })?;
            }
        }
        Ok(places)
    }
}
