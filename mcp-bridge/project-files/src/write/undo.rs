//! Takes back a plan that was carried out up to some unknown step.
//!
//! It goes by what is on disk, so it can itself be cut off and run again. It renames and removes, which a full disk
//! still allows. What someone has changed since is left as it is.

use super::copies;
use super::plan::{Move, Plan, Swap};
use crate::{ProjectPath, fingerprint};
use std::path::Path;
use std::{fs, io};
use unitymcp_protocol::held_files;

/// `folder` is the write's in the store. Returns the paths that were left because they have changed since.
pub fn undo(plan: &Plan, folder: &Path) -> Result<Vec<String>, String> {
    let has_moved = |step: &&Move| step.to.exists() && !step.from.exists();
    // These are named as they are after every move, and none is removed before then.
    for emptied in plan.emptied.iter().rev().filter(|_| plan.moves.iter().all(|step| has_moved(&step))) {
        fs::create_dir_all(&emptied.absolute).map_err(at(emptied))?;
    }
    for step in plan.moves.iter().rev().filter(has_moved) {
        held_files::rename(&step.to.absolute, &step.from.absolute).map_err(at(&step.from))?;
    }
    let mut unlike = Vec::new();
    for (number, swap) in plan.swaps.iter().enumerate().rev() {
        if !put_back(swap, &copies::kept(folder, number)).map_err(at(&swap.place))? {
            unlike.push(&swap.place);
        }
    }
    let remove_meta = |place: &ProjectPath| match place.exists() {
        true => Ok(()),
        false => copies::remove(&place.meta().absolute).map_err(at(place)),
    };
    plan.bare.iter().try_for_each(remove_meta)?;
    for made in plan.folders.iter().rev() {
        if fs::read_dir(&made.absolute).is_ok_and(|mut entries| entries.next().is_none()) {
            fs::remove_dir(&made.absolute).map_err(at(made))?;
        }
        plan.bare.iter().filter(|bare| *bare == made).try_for_each(remove_meta)?;
    }
    // A folder that the plan made, and that is gone now, may have stood in a new file's place.
    unlike.retain(|place| place.exists() || !plan.folders.contains(place));
    let doubled = plan.moves.iter().filter(|step| step.to.exists() && !plan.refills(&step.to)).map(|step| &step.to);
    Ok(unlike.into_iter().chain(doubled).map(|place| place.relative.clone()).collect())
}

/// Whether the place is now as it was before.
fn put_back(swap: &Swap, kept: &Path) -> io::Result<bool> {
    let (path, draft) = (&swap.place.absolute, swap.draft());
    let now = fingerprint::of_path(path)?;
    if now != swap.before && now == swap.after {
        if swap.before.is_none() {
            // Through the draft's name, so that a folder goes in one step.
            held_files::rename(path, &draft)?;
        } else if held_files::rename(kept, path).is_err() {
            // The store is on another volume.
            copies::remove(&draft)?;
            copies::copy(kept, &draft)?;
            held_files::rename(&draft, path)?;
        }
    } else if now != swap.before && swap.after.is_none() && path.is_dir() {
        // A trash on another volume takes a folder file by file.
        copies::share(kept, path)?;
    }
    copies::remove(&draft)?;
    Ok(now == swap.before || now == swap.after || fingerprint::of_path(path)? == swap.before)
}

fn at(place: &ProjectPath) -> impl Fn(io::Error) -> String {
    move |error| format!("{} could not be put back ({error})", place.relative)
}
