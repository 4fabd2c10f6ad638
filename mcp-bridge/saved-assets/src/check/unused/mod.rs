//! The assets that nothing reachable from the build uses. Wherever there is doubt, an asset counts as used.

mod names;
mod roots;
mod uses;

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use super::area::Area;
use super::{Finding, Kind};
use crate::index::{Content, File, Index};
use crate::{Answer, Error, Guid, Unreadable};
use uses::Uses;

pub(crate) fn unused(index: &Index, path: Option<&str>) -> Result<Answer<Vec<Finding>>, Error> {
    let area = Area::of(index, path)?;
    let is_own = |file: &&File| file.path.starts_with("Assets/") && !file.is_skipped_by_unity();
    let closed =
        Vec::from_iter(index.files().iter().map(|file| &**file).filter(is_own).filter(|it| it.is_closed_folder()));
    if !closed.is_empty() {
        return Ok(unknowable(closed));
    }
    let (roots, scenes) = roots::of(index);
    let used = match reachable(index, roots) {
        Ok(used) => used,
        Err(hidden) => return Ok(unknowable(hidden)),
    };
    let is_unused = |file: &&Arc<File>| roots::can_be_unused(file) && !used.contains(&*file.path);
    let all_unused = index.files().iter().filter(is_unused);
    let with_metas = all_unused.flat_map(|file| [Some(file), index.meta_of(file)]).flatten();
    let named_by_unused: HashSet<Guid> = with_metas.flat_map(|file| file.mentions.iter().copied()).collect();

    let mut sized: Vec<_> = area.files.iter().copied().filter(is_unused).map(|file| (size_of(file), file)).collect();
    sized.sort_by_key(|&(size, _)| Reverse(size));
    let finding = |&(size, file): &(u64, &Arc<File>)| {
        let is_named = index.guid_of(file).is_some_and(|guid| named_by_unused.contains(&guid));
        let users = if is_named { ", used only by unused assets" } else { "" };
        Finding::new(Kind::Unused, &file.path, format!("{}{users}", in_units(size)))
    };
    let total = in_units(sized.iter().map(|(size, _)| size).sum());
    let summary = format!(
        "{} unused asset(s), {total} on disk, going by {scenes}. A name that code puts together as it runs is not \
         followed, so ask before deleting.",
        sized.len()
    );
    Ok(Answer::new(sized.iter().map(finding).collect(), [summary].into_iter().chain(index.unseen_caveat())))
}

/// The paths of all that the roots lead to, or else the files on the way whose references cannot be seen.
fn reachable<'a>(index: &'a Index, mut next: Vec<&'a File>) -> Result<HashSet<&'a str>, Vec<&'a File>> {
    let uses = Uses::new(index);
    let (mut used, mut hidden) = (HashSet::default(), Vec::new());
    while !next.is_empty() {
        next.retain(|&file| used.insert(&*file.path));
        let found: Vec<_> = next.par_iter().map(|&file| uses.of(file).ok_or(file)).collect();
        next.clear();
        for found in found {
            match found {
                Ok(files) => next.extend(files),
                Err(file) => hidden.push(file),
            }
        }
    }
    if hidden.is_empty() { Ok(used) } else { Err(hidden) }
}

fn unknowable(hidden: Vec<&File>) -> Answer<Vec<Finding>> {
    let finding = |file: &File| match &file.content {
        Content::Unreadable(Unreadable::LfsPointer) => Finding::new(Kind::LfsPointer, &file.path, "Not read.".into()),
        Content::NotEntered => {
            let message = "It is a link, or cannot be listed. Ask in a copy of the project that has its files.";
            Finding::new(Kind::Unchecked, &file.path, message.into())
        }
        _ => Finding::new(Kind::Unchecked, &file.path, "It cannot be read. Check its permissions and size.".into()),
    };
    let mut findings: Vec<_> = hidden.into_iter().map(finding).collect();
    findings.sort_by(|a, b| (a.kind, &a.file).cmp(&(b.kind, &b.file)));
    let summary = "No asset can be called unused: the build may need these files, and they could use any asset.";
    let remedy = (findings[0].kind == Kind::LfsPointer).then_some("Run `git lfs pull`, and ask again.");
    Answer::new(findings, [summary].into_iter().chain(remedy).map(str::to_owned))
}

/// A Git LFS pointer gives the size of the file that it stands for.
fn size_of(file: &File) -> u64 {
    let stated = || {
        let pointer = String::from_utf8(file.read_bytes().ok()?).ok()?;
        pointer.lines().find_map(|line| line.strip_prefix("size ")?.parse().ok())
    };
    let is_pointer = file.content == Content::Unreadable(Unreadable::LfsPointer);
    is_pointer.then(stated).flatten().unwrap_or_else(|| file.size())
}

fn in_units(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{} KB", bytes / 1_000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
