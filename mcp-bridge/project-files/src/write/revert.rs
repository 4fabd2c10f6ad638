//! Works out the write that takes an earlier one back.

use super::change::{Change, WriteError};
use super::copies;
use super::plan::{Move, Plan, Source, Swap};
use super::store::{State, Store, Stored};
use crate::fingerprint;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};
use unitymcp_protocol::arguments::brief;

const MAX_PATHS_SHOWN: usize = 10;

impl Plan {
    pub fn reverting(store: &Store, log_name: &str) -> Result<Self, WriteError> {
        let Stored { mut plan, folder, .. } = store.revertible(log_name)?;
        plan.locate(store.root()).map_err(|error| WriteError::Refused(error.to_string()))?;
        let unreadable = |error| format!("The files could not be read: {error}. Check their permissions.");
        let obstacle = obstacle(&plan, &folder).unwrap_or_else(|error| Some(unreadable(error)));
        obstacle.map_or_else(|| inverse(&plan, &folder).map_err(unreadable), Err).map_err(WriteError::Refused)
    }
}

impl Store {
    pub fn revertible(&self, log_name: &str) -> Result<Stored, WriteError> {
        let why = match self.find(log_name) {
            Some(stored @ Stored { state: State::Done { .. }, .. }) => return Ok(stored),
            Some(_) => "That write was cut off, so there is nothing to revert.".to_owned(),
            None => format!(
                "No write named `{}` is kept for this project. Only recent calls that wrote files can be reverted; \
                 get_log_by_name with no name lists them. For a change to a scene, use edit_scene's `undo`.",
                brief(log_name)
            ),
        };
        Err(WriteError::Refused(why))
    }
}

/// Why reverting would lose work, or cannot be done.
fn obstacle(done: &Plan, folder: &Path) -> io::Result<Option<String>> {
    let mut changed = Vec::new();
    for (number, swap) in done.swaps.iter().enumerate() {
        let place = done.after_moves(&swap.place);
        // What has come to a deleted file's path is checked with its move.
        if !done.refills(&swap.place) && fingerprint::of_path(&place.absolute)? != swap.after {
            changed.push(place.relative);
        } else if swap.before.is_some() && fingerprint::of_path(&copies::kept(folder, number))? != swap.before {
            return Ok(Some(format!("The copy of {} is gone or altered. Use version control.", swap.place.relative)));
        }
    }
    for step in &done.moves {
        let is_edited = step.fingerprint.is_some() && fingerprint::of_path(&step.to.absolute)? != step.fingerprint;
        changed.extend((is_edited || !step.to.exists()).then(|| step.to.relative.clone()));
        changed.extend(step.from.exists().then(|| step.from.relative.clone()));
    }
    let more = if changed.len() > MAX_PATHS_SHOWN { " and others" } else { "" };
    changed.truncate(MAX_PATHS_SHOWN);
    Ok((!changed.is_empty()).then(|| {
        format!(
            "These have changed since that call, and reverting would lose the change: {}{more}. Revert later calls \
             first, or use write_files.",
            changed.join(", ")
        )
    }))
}

fn inverse(done: &Plan, folder: &Path) -> io::Result<Plan> {
    let mut plan = Plan::default();
    plan.folders.extend(done.emptied.iter().filter(|emptied| !emptied.exists()).cloned());
    for (number, swap) in done.swaps.iter().enumerate() {
        let source = swap.before.as_ref().map_or(Source::Nothing, |_| Source::CopyOf(copies::kept(folder, number)));
        let (place, before) = match done.after_moves(&swap.place) {
            now if done.refills(&now) => (swap.place.clone(), fingerprint::of_path(&swap.place.absolute)?),
            now => (now, swap.after.clone()),
        };
        plan.swaps.push(Swap { place, before, after: swap.before.clone(), source, is_blind: false });
    }
    for bare in done.bare.iter().filter(|bare| !done.folders.contains(bare)) {
        plan.delete(done.after_moves(bare).meta())?;
    }
    for step in &done.moves {
        if done.refills(&step.to) {
            copy_back(step, &mut plan)?;
            continue;
        }
        if plan.swap_at(&step.to).is_none_or(|swap| swap.after.is_some()) {
            plan.add_move(step.to.clone(), step.from.clone())?;
        }
        // Unity has made it since.
        let meta = step.to.meta();
        if meta.exists() && !step.from.meta().exists() && done.moves.iter().all(|other| other.to != meta) {
            plan.add_move(meta, step.from.meta())?;
        }
    }
    remove_folders(done, &mut plan)?;
    plan.changes = changes(&plan);
    Ok(plan.finished())
}

/// Swaps come before moves, so a file cannot move away to make room for the one that it replaced. It is copied.
fn copy_back(Move { from, to, .. }: &Move, plan: &mut Plan) -> io::Result<()> {
    if plan.swap_at(from).is_none() {
        let (after, source) = (fingerprint::of_path(&to.absolute)?, Source::CopyOf(to.absolute.clone()));
        plan.swaps.push(Swap { place: from.clone(), before: None, after, source, is_blind: false });
    }
    if plan.swap_at(to).is_none() { plan.delete(to.clone()) } else { Ok(()) }
}

/// A folder that the write made stays if anything else has been put in it.
fn remove_folders(done: &Plan, plan: &mut Plan) -> io::Result<()> {
    let deleted = plan.swaps.iter().filter(|swap| swap.after.is_none()).map(|swap| &swap.place);
    let moved = plan.moves.iter().map(|step| &step.from);
    let mut leaving: HashSet<PathBuf> = deleted.chain(moved).map(|place| place.absolute.clone()).collect();
    for made in done.folders.iter().rev() {
        let now = done.after_moves(made);
        let Ok(entries) = fs::read_dir(&now.absolute) else { continue };
        if entries.flatten().all(|entry| leaving.contains(&entry.path())) {
            if done.bare.contains(made) {
                leaving.insert(now.meta().absolute);
                plan.delete(now.meta())?;
            }
            leaving.insert(now.absolute);
            plan.emptied.push(made.clone());
        }
    }
    Ok(())
}

/// A .meta file that comes or goes is not listed, as in any other write.
fn changes(plan: &Plan) -> Vec<Change> {
    let swapped = plan.swaps.iter().filter_map(|Swap { place, before, after, .. }| {
        let change = match (before, after) {
            (Some(_), Some(_)) => "edited",
            _ if place.is_meta() => return None,
            (_, None) => "trashed",
            (None, _) => "restored",
        };
        Some(Change::new(&place.relative, change))
    });
    let moves = plan.moves.iter().filter(|step| !step.from.is_meta());
    swapped.chain(moves.map(|step| Change::moved(&step.from.relative, &step.to.relative))).collect()
}
