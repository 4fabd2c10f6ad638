//! The saved files that hold a value for a script's field, in an object of their own or in a prefab's override.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crate::Guid;
use crate::index::{Content, File, Index};
use crate::objects::{Loader, Scope};
use crate::script::Field;
use crate::yaml::{Document, Step, steps};

/// `carriers` are the scripts whose objects have the field, each with whether it lies inside another field.
pub(crate) fn holding(index: &Index, carriers: &BTreeSet<(Guid, bool)>, field: &Field) -> Vec<String> {
    let loader = Loader::new(index);
    // A file keeps a former name until it is saved again.
    let keys = || std::iter::once(&field.name).chain(&field.former_names);
    let holds = |file: &Arc<File>| {
        let Ok(asset) = loader.open(file) else { return false };
        let scope = Scope::top(&loader, asset.clone());
        let overrides = |instance: i64, key: &str| {
            let (Some(instance), Some(source)) = (asset.instance(instance), scope.enter(instance)) else {
                return false;
            };
            instance.overrides.keys().any(|(target, path)| {
                let mut places =
                    steps(path).enumerate().filter(|(_, step)| matches!(step, Step::Key(it) if *it == key));
                let script = || source.find(*target)?.script();
                places.any(|(depth, _)| script().is_some_and(|script| carriers.contains(&(script, depth > 0))))
            })
        };
        keys().any(|key| {
            // Other letters may be saved as escapes.
            let mut documents = asset.yaml.documents().filter(|it| !key.is_ascii() || it.text().contains(key));
            documents.any(|document| has_own_value(document, carriers, key) || overrides(document.id(), key))
        })
    };
    let files = leading_to(index, carriers.iter().map(|(script, _)| *script).collect());
    files.into_par_iter().filter(|file| holds(file)).map(|file| file.path.to_string()).collect()
}

pub(crate) fn saved_files(index: &Index) -> impl Iterator<Item = &Arc<File>> {
    index.files().iter().filter(|file| file.content == Content::Serialized && !file.is_skipped_by_unity())
}

fn has_own_value(document: Document, carriers: &BTreeSet<(Guid, bool)>, key: &str) -> bool {
    let Some(script) = document.get("m_Script").and_then(|script| script.as_reference()?.guid) else { return false };
    let is_nested = || [" ", "{"].iter().any(|before| document.text().contains(&format!("{before}{key}:")));
    carriers.contains(&(script, false)) && document.get(key).is_some()
        || carriers.contains(&(script, true)) && is_nested()
}

/// The saved files that name one of these assets, themselves or through any number of prefabs.
fn leading_to(index: &Index, mut assets: BTreeSet<Guid>) -> Vec<&Arc<File>> {
    loop {
        let names_one = |file: &&Arc<File>| file.mentions.iter().any(|guid| assets.contains(guid));
        let files = Vec::from_iter(saved_files(index).filter(names_one));
        let known = assets.len();
        assets.extend(files.iter().filter(|file| file.has_extension("prefab")).filter_map(|file| index.guid_of(file)));
        if assets.len() == known {
            return files;
        }
    }
}
