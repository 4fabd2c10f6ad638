use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Use, guids_by_line};
use crate::assembly::{self, Target};
use crate::index::{Content, File, Index};
use crate::objects::{Loader, Scope};
use crate::sites::visit_sites;
use crate::{Error, Guid, Place, Unreadable};

/// What `asset` refers to, itself and in its import settings.
pub(super) fn find(loader: &Loader, asset: &Arc<File>) -> Result<Vec<Use>, Error> {
    let index = loader.index;
    let own = if assembly::is_assembly_file(asset) {
        Ok(dependencies(index, asset))
    } else if asset.content == Content::Serialized || asset.should_be_serialized() {
        sites(loader, asset)
    } else {
        mentions(index, asset)
    };
    let mut uses = own.map_err(|reason| reason.in_file(&asset.path))?;
    if let Some(meta) = index.meta_of(asset).filter(|meta| !meta.mentions.is_empty()) {
        uses.extend(sites(loader, meta).map_err(|reason| reason.in_file(&meta.path))?);
    }
    uses.sort_by(|a, b| a.file.cmp(&b.file));
    Ok(uses)
}

fn sites(loader: &Loader, file: &Arc<File>) -> Result<Vec<Use>, Unreadable> {
    let index = loader.index;
    let scope = Scope::top(loader, loader.open(file)?);
    let mut uses = Vec::new();
    for document in scope.asset.yaml.documents() {
        visit_sites(&scope, document, &mut |site| {
            // Text has many other 32-digit ids, so there a GUID counts only if an asset has it.
            let counts = |&guid: &Guid| site.value.as_reference().is_some() || index.asset(guid).is_some();
            let guids = site.guids().filter(counts).filter(|&guid| Some(guid) != file.declares);
            let script = site.callee().and_then(|callee| callee.script());
            uses.extend(guids.chain(script).map(|guid| use_of(index, guid, site.place())));
        })?;
    }
    Ok(uses)
}

fn mentions(index: &Index, file: &File) -> Result<Vec<Use>, Unreadable> {
    if file.mentions.is_empty() {
        return Ok(Vec::new());
    }
    let text = file.read_text()?;
    let of_assets = guids_by_line(&text).filter(|&(guid, _)| index.asset(guid).is_some());
    Ok(of_assets.map(|(guid, place)| use_of(index, guid, place)).collect())
}

fn dependencies(index: &Index, file: &File) -> Vec<Use> {
    let definitions: BTreeMap<_, _> = assembly::definitions(index).collect();
    let uses = assembly::dependencies(file).into_iter().map(|dependency| {
        let place = Place::of_property(dependency.property);
        match dependency.target {
            Target::Guid(guid) => use_of(index, guid, place),
            Target::Name(name) => match definitions.get(&name) {
                Some(definition) => Use::new(&definition.path, place),
                None => Use { problem: Some("unresolved".to_owned()), ..Use::new(&name, place) },
            },
        }
    });
    uses.collect()
}

fn use_of(index: &Index, guid: Guid, place: Place) -> Use {
    match index.path_of(guid) {
        Some(path) => Use::new(path, place),
        None => Use { problem: Some(index.absence(guid).to_owned()), ..Use::new(&guid.to_string(), place) },
    }
}
