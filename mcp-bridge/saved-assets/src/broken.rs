//! What a write broke: references to what it deleted, components whose class it removed, and saved values whose field
//! it renamed or gave another type. Unity reports none of these until someone looks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use crate::Guid;
use crate::holders::{holding, saved_files};
use crate::index::Index;
use crate::retyping::keeps_values;
use crate::script::{Class, Field, classes};
use crate::tokens::Tokens;

const MAX_ROWS: usize = 20;
const MAX_USERS_SHOWN: usize = 10;

/// What a write did.
pub struct Rewrite {
    /// Each script that it changed: its path now, and its text before.
    pub scripts: Vec<(String, String)>,
    /// Each asset that it deleted: its path, and its GUID.
    pub deleted: Vec<(String, String)>,
    /// Each script with the name of an open scene that uses it and has unsaved changes.
    pub unsaved_users: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Broken {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub path: String,
    pub problem: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used_by: Vec<String>,
}

/// What a script no longer has.
pub(crate) struct Loss<'a> {
    script: &'a str,
    class: String,
    part: Part,
}

enum Part {
    Class,
    Field(Field),
    /// The field as it was, and the one that now loads its values.
    Type(Box<(Field, Field)>),
}

pub(crate) fn losses<'a>(root: &Path, rewrite: &'a Rewrite) -> Vec<Loss<'a>> {
    let outline = |(path, before): &'a (String, String)| {
        let now = unitymcp_project_files::read_text(root, path, None, None).ok()?;
        Some(((path.as_str(), classes(before)?, classes(&now.text)?), (type_names(before), type_names(&now.text))))
    };
    let (scripts, declared): (Vec<_>, Vec<_>) = rewrite.scripts.iter().filter_map(outline).unzip();
    let is_renamed = |old: &str, new: &str| {
        declared.iter().any(|(before, now)| {
            before.difference(now).any(|name| name == old) && now.difference(before).any(|name| name == new)
        })
    };
    let is_retyped = |old: &Field, new: &Field| {
        let [from, to] = [old, new].map(|field| Vec::from_iter(Tokens::of(&field.element_type)));
        old.is_list != new.is_list
            || from.len() != to.len()
            || from.iter().zip(to).any(|(from, to)| *from != to && !is_renamed(from, to))
    };
    let mut losses = Vec::new();
    for (script, before, now) in &scripts {
        let (old_main, new_main) = (main_class(script, before), main_class(script, now));
        for class in before {
            let is_main = old_main.is_some_and(|main| main.name == class.name);
            let namesake = || now.iter().find(|other| other.name == class.name);
            let loss = |part| Loss { script, class: class.name.clone(), part };
            match if is_main { new_main } else { namesake() } {
                None if is_main => losses.push(loss(Part::Class)),
                Some(heir) if heir.is_serializable || heir.can_be_attached || !heir.bases.is_empty() => {
                    // The field may have moved to a base class, or to another part of this one.
                    let all = scripts.iter().flat_map(|(.., now)| now);
                    let kin: Vec<_> =
                        all.filter(|kin| kin.name == heir.name || heir.bases.contains(&kin.name)).collect();
                    let lost = class.fields.iter().filter_map(|old| {
                        match kin.iter().find_map(|kin| kin.field_loading(&old.name)) {
                            None => Some(Part::Field(old.clone())),
                            Some(new) => is_retyped(old, new).then(|| Part::Type(Box::new((old.clone(), new.clone())))),
                        }
                    });
                    losses.extend(lost.map(|part| Loss { class: heir.name.clone(), ..loss(part) }));
                }
                _ => {}
            }
        }
    }
    losses
}

fn type_names(code: &str) -> BTreeSet<String> {
    let pairs = Tokens::of(code).zip(Tokens::of(code).skip(1));
    let declared = pairs.filter(|(keyword, _)| matches!(*keyword, "class" | "struct" | "enum" | "interface"));
    declared.map(|(_, name)| name.to_owned()).collect()
}

/// The class that Unity takes a script for: the one with the file's name, or else the only one that could be meant.
fn main_class<'c>(path: &str, classes: &'c [Class]) -> Option<&'c Class> {
    let stem = Path::new(path).file_stem()?;
    let candidates: Vec<&Class> = classes.iter().filter(|class| class.can_be_attached).collect();
    let only = candidates.first().filter(|_| candidates.len() == 1);
    candidates.iter().find(|class| stem == class.name.as_str()).or(only).copied()
}

pub(crate) fn find(index: &Index, rewrite: &Rewrite, losses: &[Loss]) -> Vec<Broken> {
    let mut broken = still_used(index, &rewrite.deleted);
    let scripts =
        if losses.iter().any(|loss| !matches!(loss.part, Part::Class)) { outlines(index) } else { Vec::new() };
    for Loss { script, class, part } in losses {
        let (problem, mut users) = match part {
            Part::Class => {
                let guid = index.file(script).and_then(|file| index.guid_of(file));
                let users = saved_files(index).filter(|file| guid.is_some_and(|guid| file.mentions(guid)));
                let problem = format!(
                    "It no longer has the class {class} for Unity to use, so its components have a missing script. \
                     revert_call puts it back."
                );
                (problem, users.map(|file| file.path.to_string()).collect())
            }
            Part::Field(old) => {
                let field = &old.name;
                let problem = format!(
                    "{class} no longer has the serialized field {field}, so its values are lost once these are saved, \
                     and an open scene has lost them already. If it was renamed, add [FormerlySerializedAs(\"{field}\")], \
                     and reopen the scene without saving."
                );
                (problem, holding(index, &carriers(&scripts, class), old))
            }
            Part::Type(fields) => {
                let (old, new) = &**fields;
                let classes = Vec::from_iter(scripts.iter().flat_map(|(_, classes)| classes));
                if keeps_values(old, new, &classes, |name| declares_enum(index, name)) {
                    continue;
                }
                let [from, to] =
                    [old, new].map(|field| format!("{}{}", field.element_type, if field.is_list { "[]" } else { "" }));
                let problem = format!(
                    "The serialized field {class}.{} was {from} and is now {to}. A value that does not fit is lost \
                     once these are saved, and an open scene has lost it already. Set the values again, or use \
                     revert_call and reopen the scene without saving.",
                    new.name
                );
                (problem, holding(index, &carriers(&scripts, class), old))
            }
        };
        let unsaved = rewrite.unsaved_users.iter().filter(|(path, _)| path == script);
        users.extend(unsaved.map(|(_, scene)| format!("{scene} (open, with unsaved changes)")));
        broken.extend((!users.is_empty()).then(|| row(script, problem, users)));
    }
    if broken.len() > MAX_ROWS {
        let more = broken.drain(MAX_ROWS..).count();
        broken.push(row("", format!("And {more} more. check_project lists broken references."), Vec::new()));
    }
    broken
}

fn still_used(index: &Index, deleted: &[(String, String)]) -> Vec<Broken> {
    let by_guid = deleted.iter().filter_map(|(path, guid)| Some((Guid::parse(guid)?, path)));
    let gone: HashMap<Guid, &String> = by_guid.filter(|(guid, _)| index.asset(*guid).is_none()).collect();
    let mut users: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for file in index.files().iter().filter(|file| !file.is_skipped_by_unity()) {
        for path in file.mentions.iter().filter_map(|guid| gone.get(guid)) {
            users.entry(path).or_default().push(file.asset_path().to_owned());
        }
    }
    let problem = "It was deleted, and is still used. revert_call puts it back.";
    users.into_iter().map(|(path, users)| row(path, problem.to_owned(), users)).collect()
}

fn outlines(index: &Index) -> Vec<(Guid, Vec<Class>)> {
    let scripts = index.files().par_iter().filter(|file| file.has_extension("cs") && !file.is_in_package_cache());
    scripts.filter_map(|file| Some((index.guid_of(file)?, classes(&file.read_text().ok()?)?))).collect()
}

fn declares_enum(index: &Index, name: &str) -> bool {
    let declares = |code: String| Tokens::of(&code).zip(Tokens::of(&code).skip(1)).any(|pair| pair == ("enum", name));
    let scripts = index.files().par_iter().filter(|file| file.has_extension("cs") && !file.is_in_package_cache());
    scripts.filter(|file| file.may_declare(name)).any(|file| file.read_text().is_ok_and(declares))
}

/// The scripts whose objects hold the fields of `class`, each with whether they lie inside another field.
fn carriers(scripts: &[(Guid, Vec<Class>)], class: &str) -> BTreeSet<(Guid, bool)> {
    let all = || scripts.iter().flat_map(|(guid, classes)| classes.iter().map(move |class| (*guid, class)));
    let (mut carriers, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![(class, false)]);
    while let Some(next @ (name, is_inside)) = pending.pop() {
        if !seen.insert(next) {
            continue;
        }
        let is_inlined = all().any(|(_, other)| other.name == name && other.is_serializable);
        for (guid, other) in all() {
            if other.name == name && other.can_be_attached {
                carriers.insert((guid, is_inside));
            }
            if other.bases.iter().any(|base| base == name) {
                pending.push((&other.name, is_inside));
            }
            if is_inlined && other.fields.iter().any(|field| field.words.iter().any(|word| word == name)) {
                pending.push((&other.name, true));
            }
        }
    }
    carriers
}

fn row(path: &str, problem: String, mut used_by: Vec<String>) -> Broken {
    if used_by.len() > MAX_USERS_SHOWN {
        let more = used_by.drain(MAX_USERS_SHOWN..).count();
        used_by.push(format!("and {more} more"));
    }
    Broken { path: path.to_owned(), problem, used_by }
}
